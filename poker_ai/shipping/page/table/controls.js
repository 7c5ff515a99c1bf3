// The player's buttons and slider. No single slip may put in chips that he did not mean to.

import { byId, keep, make, notice, write } from "./dom.js";
import { capital, number, say } from "./words.js";

const NOTCHES = 200; // on the slider, which is finer at its low end

export class Controls {
  #view;
  #sizes;
  #wager;
  #size = 0;
  #typed = null; // the number in the field, while that is where the size came from
  #beganTyped = false; // it stays so when the number is tidied or nudged
  #turnId;

  constructor(onMove) {
    this.onMove = onMove;
    byId("fold").onclick = (event) => event.detail < 2 && this.#press("fold"); // the second click of two is not meant for it
    byId("stay").onclick = (event) => event.detail < 2 && this.#press("check", "call");
    byId("wager").onclick = (event) => event.detail < 2 && this.#raise();
    byId("slider").max = NOTCHES;
    byId("slider").oninput = ({ target }) => this.setSize(this.#between((target.value / NOTCHES) ** 2), target);
    byId("slider").onkeydown = (event) => this.nudge(event);
    byId("size").oninput = ({ target }) => this.setSize(target.valueAsNumber || 0, target);
    byId("size").onfocus = ({ target }) => target.select();
    byId("size").onkeydown = (event) => {
      if (event.key !== "Enter" || event.repeat) return this.nudge(event);
      event.preventDefault(); // or it would also answer the question that a large size brings up
      this.#raise();
    };
  }

  get isTyping() {
    return this.#typed !== null;
  }

  draw({ view, sizes, stage }) {
    const myTurn = stage === "turn";
    [this.#view, this.#sizes] = [view, sizes];
    byId("turn").hidden = !myTurn;
    byId("between").hidden = myTurn;
    if (!myTurn) return;
    for (const [id, button] of [["fold", this.#find("fold")], ["stay", this.#find("check", "call")]]) {
      byId(id).disabled = !button;
      write(byId(id).firstChild, capital(button?.label ?? say("action|fold")));
    }
    this.#wager = this.#find("raise");
    byId("wager").disabled = !this.#wager;
    byId("sizer").inert = !this.#wager || this.#wager.minRaiseTo === this.#wager.maxRaiseTo;
    const presets = sizes?.presets ?? [];
    keep(byId("presets"), presets.map((each) => JSON.stringify(each)), (_, at) =>
      Object.assign(make("button.quiet", presets[at].label), { onclick: () => this.setSize(presets[at].raiseTo) }),
    );
    const isNew = this.#turnId !== `${view.hand} ${view.buttons[0].turnId}`;
    this.#turnId = `${view.hand} ${view.buttons[0].turnId}`;
    if (!this.#wager) write(byId("wager").firstChild, capital(say("action|raise")));
    else if (isNew) this.setSize(sizes.start);
    else this.#label();
  }

  /** Put the size in the field, within its limits, so that the next digit starts a new number. */
  tidy() {
    this.setSize(this.#size, this);
  }

  /** `from` is the input that is being used, which is left as it is, or `this` for a change to the present size. */
  setSize(wanted, from = null) {
    if (!this.#wager || !this.#sizes) return;
    const [field, { minRaiseTo: least, maxRaiseTo: most }] = [byId("size"), this.#wager];
    const size = (this.#size = Math.max(least, Math.min(Math.round(wanted), most)));
    this.#typed = from === field ? wanted : null;
    this.#beganTyped = from === field || (from === this && this.#beganTyped);
    this.#label();
    if (from !== field) field.value = size;
    if (from !== field && document.activeElement === field) field.select(); // so that the next digit starts a new number
    if (from !== byId("slider")) byId("slider").value = NOTCHES * Math.sqrt((size - least) / (most - least || 1));
    byId("slider").ariaValueText = number(size);
  }

  /** The arrows move it by a big blind. */
  nudge(event) {
    const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    const movesTheCaret = event.target === byId("size") && /Left|Right/.test(event.key);
    if (!way || movesTheCaret || byId("turn").hidden) return;
    event.preventDefault();
    event.stopPropagation();
    this.setSize(this.#size + way * this.#view.bigBlind, this);
  }

  #label() {
    const allIn = this.#size >= this.#sizes.allInAt;
    write(byId("wager").firstChild, (allIn ? this.#sizes.allInLabel : this.#sizes.label).replace("{amount}", number(this.#size)));
    byId("wager").classList.toggle("all-in", allIn);
  }

  /** A typed size that is too small is put right and not yet made. A very large one is asked about. */
  async #raise() {
    const [typed, turnId, label] = [this.#beganTyped ? (this.#typed ?? this.#size) : null, this.#turnId, byId("wager").firstChild.textContent];
    if (!this.#wager || byId("turn").disabled) return;
    if (typed !== null && typed < this.#wager.minRaiseTo) return this.tidy();
    if (typed !== null && typed >= this.#sizes.largeFrom) {
      const answer = await notice(say("You typed {amount}, which is a very large bet.", { amount: number(typed) }), [say("button|Change it"), label]);
      if (answer === 0) return byId("size").select();
    }
    if (turnId === this.#turnId) this.#press("raise");
  }

  #press(...actions) {
    const button = this.#find(...actions);
    if (!button || byId("turn").hidden) return;
    document.activeElement.blur(); // or an Enter that is meant for the next hand would press it again
    const raiseTo = button === this.#wager ? this.#size : null;
    this.onMove({ playerId: button.playerId, action: button.action, turnId: button.turnId, raiseTo });
  }

  #find(...actions) {
    return this.#view.buttons.find((button) => actions.includes(button.action));
  }

  #between(share) {
    return this.#wager.minRaiseTo + share * (this.#wager.maxRaiseTo - this.#wager.minRaiseTo);
  }
}
