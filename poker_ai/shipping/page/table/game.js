// One sitting: keeps the world moving at a person's pace, and the page in step with it.

import { Controls } from "./controls.js";
import { byId, make, write } from "./dom.js";
import { Felt } from "./felt.js";
import { MINE, OPEN } from "./house.js";
import { Panel, adviceLabel } from "./panel.js";
import { verdict } from "./story.js";
import { called, capital, given, line, number, say } from "./words.js";

const BEAT = 0.7; // seconds before a street, the showdown or the payout
const REST = 2.8; // between hands. After a showdown the next waits for the player
const HURRY = 2.5; // how much faster a hand goes once he has folded
const READING = 0.4; // and how much slower when there are thoughts to read
const LONGEST_FRAME = 0.1; // a page that was hidden does not jump ahead
const DOUBLE_CLICK = 300; // milliseconds after a move in which a click cannot be meant for the next turn

export class Game {
  pace = 1;
  openCards = false;
  #view;
  #myId;
  #advice = null;
  #pickedId = null;
  #idle = 0; // seconds since anything happened
  #movedAt = 0;
  #busy = 0;
  #kept = true;
  #felt = new Felt((id) => this.#pick(id));
  #panel = new Panel();
  #controls = new Controls((move) => this.#move(move));

  constructor(poker, name, keepSave) {
    Object.assign(this, { poker, name, keepSave });
    poker.on("poker.say", (said) => this.#felt.say(said));
    poker.on("poker.error", ({ source, message }) => console.warn(`${source}: ${message}`));
    byId("next").onclick = () => this.#busy || this.#send("poker.dealRequest");
    byId("show").onclick = () => this.#send("poker.show", { playerId: this.#myId });
    byId("hint").onclick = () => this.#hint();
    byId("review").onclick = () => this.#review();
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  async run() {
    await this.poker.update(0); // after a load, this asks an open turn again
    await this.refresh();
    document.body.classList.remove("loading");
    for (let before = performance.now(); ; ) {
      await new Promise(requestAnimationFrame);
      const seconds = Math.min((performance.now() - before) / 1000, LONGEST_FRAME);
      before = performance.now();
      if (!this.#busy && !document.querySelector("dialog[open]")) await this.#step(seconds);
    }
  }

  /** Draw the game as it now is, and keep it. */
  async refresh(changed = true) {
    const [mine, open, save] = await Promise.all([
      this.poker.get(MINE, "PokerHUD"),
      this.openCards && this.poker.get(OPEN, "PokerHUD"),
      changed && this.poker.save(),
    ]);
    if (save) this.#kept = this.keepSave(save);
    if (changed) [this.#idle, this.#advice] = [0, null];
    if (mine.view.hand !== this.#view?.hand) this.#pickedId = null;
    [this.#myId, this.#view] = [mine.seatId, { ...mine.view, seats: (open || mine).view.seats }];
    this.#draw();
  }

  get #me() {
    return this.#view.seats.find((seat) => seat.id === this.#myId);
  }

  get #finished() {
    return this.#view.phase === "over" && (this.#view.standings.length > 0 || this.#me?.place != null);
  }

  async #step(seconds) {
    const view = this.#view;
    const myTurn = view.buttons.length > 0;
    const watching = this.openCards ? READING : this.#me?.inHand || view.phase !== "playing" ? 1 : HURRY;
    const dt = myTurn ? seconds : seconds * this.pace * watching;
    const before = this.#idle;
    this.#idle += dt;
    const lingers = view.seats.some((seat) => seat.shown);
    if (this.#finished) return;
    if (view.waiting && this.#idle >= BEAT) return this.#send("poker.continue");
    if (view.phase === "idle" || (view.phase === "over" && !lingers && this.#idle >= REST)) return this.#send("poker.dealRequest");
    const timed = view.turnSecondsLeft || view.levelSecondsLeft;
    if (!timed && (myTurn || view.phase !== "playing" || view.waiting)) return;
    const events = await this.poker.update(dt);
    if (events.length || (timed && Math.floor(this.#idle) > Math.floor(before))) await this.refresh(events.length > 0);
  }

  async #send(event, data) {
    this.#busy++;
    try {
      await this.poker.send(event, data);
      await this.refresh();
    } finally {
      this.#busy--;
    }
  }

  #move(move) {
    if (this.#busy || performance.now() - this.#movedAt < DOUBLE_CLICK) return;
    this.#movedAt = performance.now();
    this.#send("poker.turnAction", move);
  }

  #pick(id) {
    this.#pickedId = id;
    this.#draw();
    byId("thought").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  async #hint() {
    const { turnId } = this.#view.buttons[0];
    const advice = await this.poker.call("coach", { hud: MINE });
    if (this.#view.buttons[0]?.turnId !== turnId) return;
    this.#advice = advice;
    if (advice.raiseTo) this.#controls.setSize(advice.raiseTo);
    this.#draw();
  }

  async #review() {
    const body = byId("sheet-body");
    body.replaceChildren(make("h2", say("The coach is thinking…")));
    byId("sheet").showModal();
    const reviews = await this.poker.call("review_hand", { player: this.#myId });
    const title = reviews.length
      ? say("{hand}, as the coach saw it", { hand: reviews[0].hand })
      : say("There is no hand of yours to review yet.");
    const choices = reviews.map(verdict).map(({ kind, spot, words, why }) =>
      make(`.choice.${kind}`, make("h3", spot), make("p", words), why && make("blockquote", why)),
    );
    body.replaceChildren(make("h2", title), ...choices);
  }

  #draw() {
    const [view, me] = [this.#view, this.#me];
    const thinker = this.#panel.draw(view, this.#myId, this.#advice, this.#pickedId);
    this.#felt.draw(view, this.#myId, thinker);
    this.#controls.draw(view, view.buttons.length > 0);
    write(byId("advice"), this.#advice ? say("Hint: a pro would {move}", { move: adviceLabel(view, this.#advice) }) : capital(me?.holding ?? ""));
    write(byId("title"), (document.title = given(this.name) || say("Poker")));
    write(byId("stakes"), stakes(view));
    const between = view.phase === "over" && !this.#finished;
    byId("next").hidden = !between;
    byId("show").hidden = !(between && me?.cards.length && me.inHand && !me.shown);
    byId("again").hidden = !this.#finished;
    write(byId("message"), this.#message(view, me));
  }

  #message(view, me) {
    if (this.#finished) {
      const ending = me.place === 1 ? say("You win the tournament!") : say("You finish in place {place} of {players}.", { place: me.place, players: view.seats.length });
      return me.prize ? `${ending} ${say("Your prize is {amount}.", { amount: number(me.prize) })}` : ending;
    }
    const thinker = view.seats.find((seat) => seat.id === view.toAct);
    if (view.phase === "playing") return thinker ? say("{name} is thinking…", { name: called(thinker.name) }) : "";
    if (!this.#kept) return say("This browser will not keep the game.");
    if (!me?.net || view.payouts.length) return "";
    const form = me.net > 0 ? line("You are up {amount} at this table.") : line("You are down {amount} at this table.");
    return say(form, { amount: number(Math.abs(me.net)) });
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const onNothing = !event.target.closest("button, input, ol");
    const key = event.key === "Enter" && onNothing ? "n" : event.key.toLowerCase().replace(/^b$/, "r");
    const button = /^[a-z]$/.test(key) && document.querySelector(`[aria-keyshortcuts="${key}"]`);
    if (button?.offsetParent && !event.repeat) [event.preventDefault(), button.click()];
    else if (key === "a") this.#controls.setSize(Infinity);
    else if (/^\d$/.test(key) && !byId("turn").hidden) byId("size").focus();
    else if (!event.target.closest("input, ol")) this.#controls.nudge(event);
  }
}

function stakes(view) {
  const ante = view.ante || view.bigBlindAnte;
  const seconds = Math.ceil(view.levelSecondsLeft ?? 0);
  const parts = [
    view.hand && say("Hand {hand}", { hand: view.hand }),
    view.bigBlind && say("Blinds {small}/{big}", { small: number(view.smallBlind), big: number(view.bigBlind) }),
    ante && say("ante {amount}", { amount: number(ante) }),
    view.structure !== "no-limit" && say(view.structure === "pot-limit" ? line("pot-limit") : line("fixed-limit")),
    seconds && say("up in {time}", { time: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` }),
    view.levelHandsLeft === 1 && say("up next hand"),
  ];
  return parts.filter(Boolean).join(" · ");
}
