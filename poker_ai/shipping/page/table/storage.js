// What the browser keeps between visits. A key names the game and not its address, which may change with each upload.
// Storage may be full, or forbidden in a frame. The game then goes on, and is only not kept.

// The first release put the page's path in its keys, and players still have games under those.
const GAME_KEY = /^poker-ai (?:(\/\S*) )?game (\w+) (.*)$/s;
const PATH = location.pathname.replace(/index\.html$/, "");

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

const read = (key) => attempt(() => localStorage.getItem(key), null);
const parsed = (text) => attempt(() => JSON.parse(text), null);
const write = (key, text) => attempt(() => (localStorage.setItem(key, text), true), false);

export class Options {
  constructor(name, oldPath = PATH) {
    this.key = `poker-ai options ${name}`;
    const old = read(`poker-ai ${oldPath} options`);
    if (old && !read(this.key)) write(this.key, old);
  }

  read() {
    return parsed(read(this.key)) ?? {};
  }

  write(changes) {
    write(this.key, JSON.stringify({ ...this.read(), ...changes }));
  }
}

/** The place of one saved game. Only the tab that opened it last may write there. */
export class Slot {
  #owner; // what named this tab, once it has claimed the slot
  #taken = false;
  #locked = false;

  constructor({ name, scene }, seed, onTaken) {
    Object.assign(this, { name, scene, seed, onTaken, key: `poker-ai game ${scene} ${seed}`, tabKey: `poker-ai tab ${scene} ${seed}` });
    addEventListener("storage", () => this.#isOurs());
  }

  /** If the slot is empty, the likeliest game under another key: an old key, or that of a scene with this name. */
  elsewhere() {
    if (read(this.key) !== null) return undefined;
    const games = attempt(() => Object.keys(localStorage), []).flatMap((key) => {
      const [, path, scene, seed] = key.match(GAME_KEY) ?? [];
      const { save, time = 0 } = (seed === this.seed && parsed(read(key))) || {};
      const sameScene = scene === this.scene;
      return save && (sameScene || parsed(save)?.save?.name === this.name) ? [{ key, path, save, time, sameScene }] : [];
    });
    const later = (a, b) => b.time - a.time || (b.path === PATH) - (a.path === PATH) || b.key.localeCompare(a.key, "en", { numeric: true });
    return games.sort((a, b) => b.sameScene - a.sameScene || later(a, b))[0];
  }

  /** Take the slot from any other tab, and give its save. It throws if that is damaged. */
  claim() {
    write(this.tabKey, String(Math.random()));
    this.#owner = read(this.tabKey);
    const { save, notes } = JSON.parse(read(this.key) ?? '{"save": null}');
    if (save === undefined) throw new Error("What is kept is not a saved game.");
    this.notes = notes;
    return save;
  }

  /** `notes` are the coach's. */
  keep(save, notes) {
    return this.#isOurs() && !this.#locked && write(this.key, JSON.stringify({ save, notes, time: Date.now() }));
  }

  /** Copy a save that will not load to a key of its own. If there is no room for that, it stays where it is. */
  setAside() {
    const text = read(this.key);
    this.#locked = text !== null && !write(`poker-ai unreadable ${this.scene} ${Date.now()}`, text);
  }

  #isOurs() {
    if (!this.#taken && this.#owner !== undefined && (read(this.tabKey) ?? this.#owner) !== this.#owner) {
      this.#taken = true;
      this.onTaken();
    }
    return !this.#taken;
  }
}
