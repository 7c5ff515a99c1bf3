// poker_ai for a page: the bridge's events and calls, answered by Python in a Web Worker.
// poker.d.ts describes each of them.

export class PokerError extends Error {
  name = "PokerError";
}

const SAVED = '{"event":"world.saved","data":';

export async function startPoker({ onProgress, seed, seat, language, scene, baseUrl } = {}) {
  const here = import.meta.url; // a bundler would rewrite `new URL("…", import.meta.url)`, and lose the runtime
  const base = baseUrl === undefined ? here : new URL(String(baseUrl).replace(/([^/])$/, "$1/"), document.baseURI);
  const poker = new Poker(new URL("runtime/worker.js", base), onProgress);
  try {
    poker.kernel = await poker._ask({ start: { scene, seed: seed?.toString(), seat, language } });
  } catch (failure) {
    poker.close();
    throw failure;
  }
  return poker;
}

class Poker {
  #worker;
  #waiting = []; // the worker answers in order
  #listeners = new Map();
  #stopped = null;
  #updating = false;
  #unspent = 0;

  constructor(worker, onProgress) {
    this.#worker = new Worker(worker, { type: "module" });
    this.#worker.onmessage = ({ data }) => {
      if ("progress" in data) onProgress?.(data.progress);
      else if ("failure" in data) this.#stop(data.failure);
      else this.#waiting.shift().resolve(data.answer);
    };
    this.#worker.onerror = (event) => this.#stop(event.message ?? `${worker} could not be loaded. Is baseUrl the folder that holds runtime/?`);
  }

  on(event, listener) {
    this.#listeners.set(event, [...(this.#listeners.get(event) ?? []), listener]);
    return () => this.off(event, listener);
  }

  off(event, listener) {
    this.#listeners.set(event, this.#listeners.get(event)?.filter((each) => each !== listener) ?? []);
  }

  async send(event, data = {}) {
    return (await this.#exchange(JSON.stringify({ event, data }))).events;
  }

  async update(dt) {
    this.#unspent += dt;
    if (this.#updating) return []; // its time goes with the next, so a slow thought builds no queue
    [dt, this.#unspent, this.#updating] = [this.#unspent, 0, true];
    try {
      return await this.send("world.update", { dt });
    } finally {
      this.#updating = false;
    }
  }

  async get(entity, component) {
    return (await this.#request("world.get", { entity, component })).props;
  }

  async set(entity, component, props = {}) {
    await this.#request("world.set", { entity, component, props });
  }

  async list() {
    return (await this.#request("world.list")).entities;
  }

  async call(name, args = {}) {
    return (await this.#request("world.call", { function: name, args })).value;
  }

  policy(actions, context, personality) {
    return this.call("policy", { actions, context, personality });
  }

  async setLanguage(language) {
    await this.#request("world.setLanguage", { language });
  }

  async save() {
    const { lines, events } = await this.#exchange('{"event":"world.save"}');
    refuse(events);
    return lines.find((line) => line.startsWith(SAVED)).slice(SAVED.length, -1);
  }

  async load(save) {
    refuse((await this.#exchange(`{"event":"world.load","data":${save}}`)).events);
  }

  close() {
    this.#stop("The game has been closed.");
  }

  _ask(message) {
    if (this.#stopped) return Promise.reject(this.#stopped);
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #stop(message) {
    this.#worker.terminate();
    this.#stopped ??= new PokerError(message);
    for (const { reject } of this.#waiting.splice(0)) reject(this.#stopped);
  }

  async #request(event, data) {
    const events = await this.send(event, data);
    refuse(events);
    return events.at(-1)?.data;
  }

  async #exchange(line) {
    const lines = (await this._ask({ line })).split("\n").slice(0, -2); // less `world.idle`
    const events = lines.map((each) => JSON.parse(each));
    for (const { event, data } of events) {
      if (event.startsWith("world.")) continue;
      this.#tell(event, data);
      this.#tell("*", event, data);
    }
    return { lines, events };
  }

  #tell(event, ...what) {
    for (const listener of this.#listeners.get(event) ?? []) {
      try {
        listener(...what);
      } catch (failure) {
        reportError(failure); // as on the bus, it costs the other listeners nothing
      }
    }
  }
}

function refuse(events) {
  for (const { event, data } of events) {
    if (event === "poker.rejected") throw new PokerError(data.reason);
    if (event === "poker.error" && data.source === "bridge") throw new PokerError(data.message);
  }
}
