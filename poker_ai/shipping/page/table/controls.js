// The player's buttons and slider.

import { byId, make, write } from "./dom.js";
import { wagerLabel } from "./panel.js";
import { capital, line, number, say } from "./words.js";

const PRESETS = [
  [line("size|Min"), 0],
  [line("size|Half"), 0.5],
  [line("size|Pot"), 1],
  [line("size|Max"), Infinity],
];
const NOTCHES = 200; // on the slider, which is finer at its low end

export class Controls {
  #view;
  #wager;
  #size = 0;
  #turnId;

  constructor(onMove) {
    const press = (...actions) => {
      const button = this.#view.buttons.find((each) => actions.includes(each.action));
      const raiseTo = button === this.#wager ? this.#size : null;
      if (button && !byId("turn").hidden) onMove({ playerId: button.playerId, action: button.action, turnId: button.turnId, raiseTo });
    };
    byId("fold").onclick = () => press("fold");
    byId("stay").onclick = () => press("check", "call");
    byId("turn").onsubmit = (event) => [event.preventDefault(), press("raise")];
    byId("slider").max = NOTCHES;
    byId("slider").oninput = ({ target }) => this.setSize(this.#between((target.value / NOTCHES) ** 2), target);
    byId("slider").onkeydown = (event) => this.nudge(event);
    byId("size").oninput = ({ target }) => this.setSize(target.valueAsNumber || 0, target);
    byId("size").onchange = () => this.setSize(this.#size);
    byId("size").onfocus = ({ target }) => target.select();
    for (const [name, pots] of PRESETS) {
      const button = Object.assign(make("button.quiet"), { type: "button", onclick: () => this.setSize(this.#potSized(pots)) });
      button.dataset.say = name;
      write(button, say(name));
      byId("presets").append(button);
    }
  }

  draw(view, myTurn) {
    this.#view = view;
    byId("turn").hidden = !myTurn;
    byId("between").hidden = myTurn;
    if (!myTurn) return;
    const find = (...actions) => view.buttons.find((button) => actions.includes(button.action));
    for (const [id, button] of [["fold", find("fold")], ["stay", find("check", "call")]]) {
      byId(id).disabled = !button;
      write(byId(id).firstChild, capital(button?.label ?? say("action|fold")));
    }
    this.#wager = find("raise");
    byId("wager").disabled = !this.#wager;
    byId("sizer").inert = !this.#wager || this.#wager.minRaiseTo === this.#wager.maxRaiseTo;
    const isNew = this.#turnId !== `${view.hand} ${view.buttons[0].turnId}`;
    this.#turnId = `${view.hand} ${view.buttons[0].turnId}`;
    if (!this.#wager) write(byId("wager").firstChild, capital(say("action|raise")));
    else this.setSize(isNew ? this.#potSized(view.board.length ? 0.5 : 0.4) : this.#size, isNew ? null : document.activeElement);
  }

  /** `from` is the input that is being used, and so is left as it is. */
  setSize(wanted, from) {
    if (!this.#wager) return;
    const { minRaiseTo: least, maxRaiseTo: most, playerId } = this.#wager;
    const size = (this.#size = Math.max(least, Math.min(Math.round(wanted), most)));
    const me = this.#view.seats.find((seat) => seat.id === playerId);
    const allIn = size >= me.stack + me.bet;
    write(byId("wager").firstChild, capital(allIn ? say("action|all-in {amount}", { amount: number(size) }) : wagerLabel(this.#view, size)));
    byId("wager").classList.toggle("all-in", allIn);
    Object.assign(byId("size"), { min: least, max: most });
    if (from !== byId("size")) byId("size").value = size;
    if (from !== byId("slider")) byId("slider").value = NOTCHES * Math.sqrt((size - least) / (most - least || 1));
    byId("slider").ariaValueText = number(size);
  }

  /** The arrows move it by a big blind. */
  nudge(event) {
    const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!way || byId("turn").hidden) return;
    event.preventDefault();
    event.stopPropagation();
    this.setSize(this.#size + way * this.#view.bigBlind);
  }

  #between(share) {
    return this.#wager.minRaiseTo + share * (this.#wager.maxRaiseTo - this.#wager.minRaiseTo);
  }

  /** A raise by that share of the pot, after calling. */
  #potSized(pots) {
    const { seats, pot, context } = this.#view;
    return Math.max(...seats.map((seat) => seat.bet)) + pots * (pot + context.costToCall);
  }
}
