// Starts Python, and then answers each of the bridge's lines.

const DOWNLOADING = 0.8; // of the progress
const START = `
import json, sys
from pathlib import Path
sys.path.insert(0, "/game")
from poker_ai.shipping.spares import keep_spares
keep_spares(lambda: fetch_spares().to_bytes())
from poker_ai import PokerError, kernel
from poker_ai.shipping.unloading import open_bridge

def start(options):
    global bridge
    try:
        bridge = open_bridge(Path("/game/cargo"), *map(json.loads(options).get, ("scene", "seed", "seat", "language")))
    except PokerError as mistake:
        return json.dumps({"failure": str(mistake)})
    return json.dumps({"answer": kernel.path()})

def answer(line):
    return bridge.answer(line.encode(errors="surrogatepass")).decode()
`;

const fromTheNetwork = fetch.bind(globalThis); // `fetch` itself is replaced below
let answer;

onmessage = async ({ data }) => {
  try {
    postMessage(data.start ? await start(data.start) : { answer: answer(data.line) });
  } catch (failure) {
    fail(failure);
  }
};

function fail(failure) {
  postMessage({ failure: `The poker engine has stopped: ${failure.message ?? failure}` });
}

async function start(options) {
  const about = await (await fetchWell("about.json", { cache: "no-cache" })).json();
  const downloads = await download(about);

  // Pyodide asks for its files by name, and would only log a failure. It is given the downloads, and no network.
  globalThis.fetch = (url) => downloads[String(url).split("/").at(-1)] ?? Promise.reject(new Error(`No ${url}`));
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail);

  const [{ loadPyodide }, module] = await Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => moduleOf(downloads[name])));
  const pyodide = await loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule: module.default,
    lockFileContents: { info: about.pyodide, packages: {} },
    stderr: console.warn,
  });
  for (const name of ["game.zip", "cargo.zip"]) {
    pyodide.unpackArchive(await (await downloads[name]).arrayBuffer(), "zip", { extractDir: "/game" });
  }
  pyodide.globals.set("fetch_spares", () => fetchAtOnce(about.spares));
  postMessage({ progress: (1 + DOWNLOADING) / 2 });
  pyodide.runPython(START);
  answer = pyodide.globals.get("answer");
  const started = JSON.parse(pyodide.globals.get("start")(JSON.stringify(options)));
  postMessage({ progress: 1 });
  return started;
}

/** A response for each file: from the browser's cache, or else downloaded side by side, counted, and kept. */
async function download({ files, name: game }) {
  const cache = await globalThis.caches?.open(`poker-ai ${game}`).catch(() => null); // not in every frame
  const keyOf = (name) => new URL(`/poker-ai/${files[name].digest}`, import.meta.url).href; // the same at any path
  const total = Object.values(files).reduce((sum, { size }) => sum + size, 0);
  let got = 0;

  async function count(stream) {
    const parts = [];
    for (let part, reader = stream.getReader(); !(part = await reader.read()).done; ) {
      parts.push(part.value);
      got += part.value.length;
      postMessage({ progress: DOWNLOADING * Math.min(got / total, 1) });
    }
    return new Blob(parts);
  }

  /** Only a sound file is kept, or a host's error page would break the game for good. */
  async function keep(name, blob) {
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
    const digest = [...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    if (digest.startsWith(files[name].digest)) await cache.put(keyOf(name), new Response(blob));
  }

  async function one(name) {
    const kept = await cache?.match(keyOf(name)).catch(() => null);
    const [counted, body] = (kept ?? (await fetchWell(`${name}?${files[name].digest}`))).body.tee();
    count(counted).then((blob) => cache && !kept && keep(name, blob).catch(() => {}), fail); // storage may be full
    return new Response(body, { headers: { "Content-Type": "application/wasm" } }); // which a host may not say
  }

  const wanted = Object.keys(files).map(keyOf);
  cache?.keys().then((keys) => keys.filter(({ url }) => !wanted.includes(url)).forEach((old) => cache.delete(old)));
  const started = Object.keys(files).map((name) => [name, one(name)]);
  for (const [, response] of started) response.catch(fail);
  return Object.fromEntries(started);
}

async function moduleOf(response) {
  return import(URL.createObjectURL(new Blob([await (await response).arrayBuffer()], { type: "text/javascript" })));
}

/** An import in Python cannot wait for a promise. */
function fetchAtOnce(name) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", new URL(name, import.meta.url), false);
  request.send();
  if (request.status !== 200) throw new Error(`${name.split("?")[0]} could not be fetched (${request.status}).`);
  return new Uint8Array(request.response);
}

async function fetchWell(name, options) {
  const response = await fromTheNetwork(new URL(name, import.meta.url), options);
  if (!response.ok) throw new Error(`${name.split("?")[0]} could not be fetched (${response.status}).`);
  return response;
}
