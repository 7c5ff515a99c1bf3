// Passes time and input to the presenter, which is in Python, and draws what it answers.

import { Controls } from "./controls.js";
import { byId, keep, make, notice, write } from "./dom.js";
import { Panel, standingsTable } from "./panel.js";
import { capital, say } from "./words.js";

const LONGEST_FRAME = 0.1; // a page that was hidden does not jump ahead
const DOUBLE_CLICK = 400; // milliseconds after a press in which another cannot be meant for what follows
const LAST_LOOK = 2000; // milliseconds to see how the game ended, before the report covers it
const BUTTONS = { deal: "next", show: "show", top_up: "rebuy", leave: "leave", sit_out_or_in: "back" };

export class Game {
  pace = 1;
  openCards = false;
  #shown;
  #page = null;
  #pickedId = null;
  #busy = 0;
  #holding;
  #unsaved = false;
  #kept = true;
  #felt;
  #panel = new Panel();
  #controls = new Controls((move) => this.#press(() => this.poker.send("poker.turnAction", move).then(() => this.#present())));

  constructor(poker, felt, keepSave) {
    Object.assign(this, { poker, keepSave });
    this.#felt = Object.assign(felt, { onPick: (id) => this.#pick(id) });
    poker.on("*", () => (this.#unsaved = true));
    poker.on("poker.say", (said) => this.#felt.say(said));
    poker.on("poker.handStarted", () => (this.#pickedId = null));
    poker.on("poker.error", ({ source, message }) => console.warn(`${source}: ${message}`));
    for (const [request, id] of Object.entries(BUTTONS)) byId(id).onclick = () => this.#press(() => this.#present({ request }));
    byId("hint").onclick = () => [this.#controls.tidy(), this.#present({ hint: true })];
    byId("get-up").onclick = () => this.#leave();
    for (const button of document.querySelectorAll("[data-page]")) button.onclick = () => this.#open(button.dataset.page);
    byId("sheet").onclose = () => (this.#page = byId("sheet").open ? this.#page : null);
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
      this.#kept = this.keepSave(...(await Promise.all([this.poker.save(), this.poker.call("coach_notes")])));
    }
    if (shown) this.#draw(shown);
  }

  async #press(act) {
    if (this.#busy) return;
    this.#holdTheMoves();
    this.#busy++;
    try {
      await act();
    } finally {
      this.#busy--;
    }
  }

  /** Switch them off for a moment, since they may appear under a pointer that is aimed at something else. */
  #holdTheMoves() {
    byId("turn").disabled = true;
    clearTimeout(this.#holding);
    this.#holding = setTimeout(() => (byId("turn").disabled = false), DOUBLE_CLICK);
  }

  async #leave() {
    byId("settings").close();
    const answer = await notice(say("Leave the table with your chips?"), [say("button|Back to the table"), say("button|Leave")]);
    if (answer === 1) await this.#present({ request: "leave" });
  }

  async #pick(id) {
    if (!this.#shown.view.seats.find((seat) => seat.id === id)?.reasoning) return this.#open("impressions");
    this.#pickedId = id;
    await this.#present();
    byId("thought").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  #open(page) {
    this.#page = page;
    byId("settings").close();
    this.#drawSheet({ title: say("The coach is thinking…"), entries: [] });
    if (!byId("sheet").open) byId("sheet").showModal();
    this.#present({ ifChanged: false });
  }

  #draw(shown) {
    const { view, stage, buttons } = shown;
    const me = view.seats.find((seat) => seat.id === view.seatId);
    if (this.#shown?.stage === "between" && stage !== "between") this.#holdTheMoves(); // "Next hand" was there
    this.#panel.draw(shown, me);
    this.#felt.draw(shown);
    this.#controls.draw(shown);
    if (shown.advisedSize && !this.#shown?.advisedSize && !this.#controls.isTyping) this.#controls.setSize(shown.advisedSize);
    write(byId("advice"), shown.advice || capital(me?.holding ?? ""));
    write(byId("stakes"), shown.stakes);
    for (const [request, id] of Object.entries(BUTTONS)) {
      const button = buttons.find((each) => each.request === request);
      byId(id).hidden = !button;
      if (button) write(byId(id).firstChild, button.label);
    }
    byId("get-up").hidden = !shown.mayLeave;
    byId("again").hidden = stage !== "finished";
    write(byId("message"), stage === "between" && !this.#kept ? say("This browser will not keep the game.") : shown.message);
    const hasJustEnded = stage === "finished" && this.#shown?.stage !== "finished";
    this.#shown = shown;
    if (shown.sheet) this.#drawSheet(shown.sheet);
    else if (hasJustEnded) setTimeout(() => this.#open("report"), LAST_LOOK);
  }

  #drawSheet({ title, entries, footnote }) {
    const { standings, view } = this.#shown;
    const entry = ({ kind, heading, lines }) => [
      make(`.choice.${kind}`, make("h3", heading), lines.map((text) => make("p", text))),
      kind === "ending" && standings && standingsTable(standings, view.seatId),
    ];
    keep(byId("sheet-body"), [JSON.stringify([title, entries])], () =>
      make("", make("h2", title), entries.flatMap(entry), footnote && make("p.note", footnote)),
    );
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const onNothing = !event.target.closest("button, input, a");
    const isLatin = /^[ -~]+$/.test(event.key); // on any other keyboard, a key counts by its place
    const letter = (isLatin ? event.key : event.code.replace(/^Key/, "")).toLowerCase();
    const key = letter === "enter" && onNothing ? "n" : letter.replace(/^b$/, "r");
    const button = [...document.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.offsetParent && each.getAttribute("aria-keyshortcuts") === key);
    if (button && !event.repeat) [event.preventDefault(), button.click()];
    else if (key === "a") [event.preventDefault(), this.#controls.setSize(Infinity)];
    else if (/^\d$/.test(key) && !byId("turn").hidden) byId("size").focus();
    else if (!event.target.closest("input, #log, #panel")) this.#controls.nudge(event);
  }
}
