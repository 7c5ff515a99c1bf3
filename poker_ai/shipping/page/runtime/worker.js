// Starts Python, and then answers each of the bridge's lines.

const DOWNLOADING = 0.8; // of the progress
const START = `
import json, sys
from pathlib import Path
sys.path.insert(0, "/game")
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
  const downloads = download(about.files);

  // Pyodide asks for its files by name, and would only log a failure. It is given the downloads, and no network.
  globalThis.fetch = (url) => downloads[String(url).split("/").at(-1)] ?? Promise.reject(new Error(`No ${url}`));
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail);

  const [{ loadPyodide }, module] = await Promise.all([import("./pyodide.js"), import("./pyodide.asm.js")]);
  const pyodide = await loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule: module.default,
    lockFileContents: { info: about.pyodide, packages: {} },
    stderr: console.warn,
  });
  pyodide.unpackArchive(await (await downloads["game.zip"]).arrayBuffer(), "zip", { extractDir: "/game" });
  postMessage({ progress: (1 + DOWNLOADING) / 2 });
  pyodide.runPython(START);
  answer = pyodide.globals.get("answer");
  const started = JSON.parse(pyodide.globals.get("start")(JSON.stringify(options)));
  postMessage({ progress: 1 });
  return started;
}

/** A response for each file. They come side by side, and are counted as they come. */
function download(files) {
  const total = Object.values(files).reduce((sum, { size }) => sum + size, 0);
  let got = 0;

  async function count(stream) {
    const reader = stream.getReader();
    for (let part; !(part = await reader.read()).done; ) {
      got += part.value.length;
      postMessage({ progress: DOWNLOADING * Math.min(got / total, 1) });
    }
  }

  async function one(name, digest) {
    const [counted, body] = (await fetchWell(`${name}?${digest}`)).body.tee();
    count(counted).catch(fail);
    return new Response(body, { headers: { "Content-Type": "application/wasm" } }); // which a host may not say
  }

  const started = Object.entries(files).map(([name, { digest }]) => [name, one(name, digest)]);
  for (const [, response] of started) response.catch(fail);
  return Object.fromEntries(started);
}

async function fetchWell(name, options) {
  const response = await fetch(new URL(name, import.meta.url), options);
  if (!response.ok) throw new Error(`${name.split("?")[0]} could not be fetched (${response.status}).`);
  return response;
}
