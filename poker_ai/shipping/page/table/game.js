// Passes time and input to the presenter, which is in Python, and draws what it answers.

import { Controls } from "./controls.js";
import { byId, keep, make, write } from "./dom.js";
import { Felt } from "./felt.js";
import { Panel } from "./panel.js";
import { capital, given, say } from "./words.js";

const LONGEST_FRAME = 0.1; // a page that was hidden does not jump ahead
const DOUBLE_CLICK = 300; // milliseconds after a press in which a click cannot be meant for what follows
const BUTTONS = { deal: "next", show: "show", top_up: "rebuy", leave: "leave", sit_out_or_in: "back" };

export class Game {
  pace = 1;
  openCards = false;
  #shown;
  #page = null;
  #pickedId = null;
  #pressedAt = 0;
  #busy = 0;
  #unsaved = false;
  #kept = true;
  #felt = new Felt((id) => this.#pick(id));
  #panel = new Panel();
  #controls = new Controls((move) => this.#press(() => this.poker.send("poker.turnAction", move).then(() => this.#present())));

  constructor(poker, name, keepSave) {
    Object.assign(this, { poker, name, keepSave });
    poker.on("*", () => (this.#unsaved = true));
    poker.on("poker.say", (said) => this.#felt.say(said));
    poker.on("poker.handStarted", () => (this.#pickedId = null));
    poker.on("poker.error", ({ source, message }) => console.warn(`${source}: ${message}`));
    for (const [request, id] of Object.entries(BUTTONS)) byId(id).onclick = () => this.#press(() => this.#present({ request }));
    byId("hint").onclick = () => this.#present({ hint: true });
    for (const page of ["review", "report"]) byId(page).onclick = () => this.#open(page);
    byId("sheet").onclose = () => (this.#page = null);
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  async run() {
    await this.refresh();
    document.body.classList.remove("loading");
    for (let before = performance.now(); ; ) {
      await new Promise(requestAnimationFrame);
      const seconds = Math.min((performance.now() - before) / 1000, LONGEST_FRAME);
      before = performance.now();
      if (!this.#busy && (this.#page || !document.querySelector("dialog[open]"))) await this.#present({ seconds });
    }
  }

  /** Draw the game as it now is, and keep it. */
  async refresh() {
    this.#unsaved = true;
    await this.#present({ ifChanged: false });
  }

  async #present(more) {
    const options = { speed: this.pace, revealAll: this.openCards, page: this.#page, pickedId: this.#pickedId };
    const shown = await this.poker.call("present", { ...options, ifChanged: true, ...more });
    if (this.#unsaved) {
      this.#unsaved = false;
      this.#kept = this.keepSave(await this.poker.save());
    }
    if (shown) this.#draw(shown);
  }

  async #press(act) {
    if (this.#busy || performance.now() - this.#pressedAt < DOUBLE_CLICK) return;
    this.#pressedAt = performance.now();
    this.#busy++;
    try {
      await act();
    } finally {
      this.#busy--;
    }
  }

  async #pick(id) {
    this.#pickedId = id;
    await this.#present();
    byId("thought").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  #open(page) {
    this.#page = page;
    this.#drawSheet({ title: say("The coach is thinking…"), entries: [] });
    if (!byId("sheet").open) byId("sheet").showModal();
    this.#present({ ifChanged: false });
  }

  #draw(shown) {
    const { view, stage, buttons } = shown;
    const me = view.seats.find((seat) => seat.id === view.seatId);
    this.#panel.draw(shown, me);
    this.#felt.draw(shown);
    this.#controls.draw(shown);
    if (shown.advisedSize && !this.#shown?.advisedSize) this.#controls.setSize(shown.advisedSize);
    write(byId("advice"), shown.advice || capital(me?.holding ?? ""));
    write(byId("title"), (document.title = given(this.name) || say("Poker")));
    write(byId("stakes"), shown.stakes);
    for (const [request, id] of Object.entries(BUTTONS)) {
      const button = buttons.find((each) => each.request === request);
      byId(id).hidden = !button;
      if (button) write(byId(id).firstChild, button.label);
    }
    byId("again").hidden = stage !== "finished";
    write(byId("message"), stage === "between" && !this.#kept ? say("This browser will not keep the game.") : shown.message);
    if (shown.sheet) this.#drawSheet(shown.sheet);
    this.#shown = shown;
  }

  #drawSheet({ title, entries, footnote }) {
    const entry = ({ kind, heading, lines }) => make(`.choice.${kind}`, make("h3", heading), lines.map((text) => make("p", text)));
    keep(byId("sheet-body"), [JSON.stringify([title, entries])], () =>
      make("", make("h2", title), entries.map(entry), footnote && make("p.note", footnote)),
    );
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const onNothing = !event.target.closest("button, input, ol");
    const key = event.key === "Enter" && onNothing ? "n" : event.key.toLowerCase().replace(/^b$/, "r");
    const button = [...document.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.offsetParent && each.getAttribute("aria-keyshortcuts") === key);
    if (button && !event.repeat) [event.preventDefault(), button.click()];
    else if (key === "a") this.#controls.setSize(Infinity);
    else if (/^\d$/.test(key) && !byId("turn").hidden) byId("size").focus();
    else if (!event.target.closest("input, ol")) this.#controls.nudge(event);
  }
}
