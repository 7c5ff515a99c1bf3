// The player's buttons and slider.

import { byId, keep, make, write } from "./dom.js";
import { capital, number, say } from "./words.js";

const NOTCHES = 200; // on the slider, which is finer at its low end

export class Controls {
  #view;
  #sizes;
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
  }

  draw({ view, sizes, stage }) {
    const myTurn = stage === "turn";
    [this.#view, this.#sizes] = [view, sizes];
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
    const presets = sizes?.presets ?? [];
    keep(byId("presets"), presets.map((each) => JSON.stringify(each)), (_, at) =>
      Object.assign(make("button.quiet", presets[at].label), { type: "button", onclick: () => this.setSize(presets[at].raiseTo) }),
    );
    const isNew = this.#turnId !== `${view.hand} ${view.buttons[0].turnId}`;
    this.#turnId = `${view.hand} ${view.buttons[0].turnId}`;
    if (!this.#wager) write(byId("wager").firstChild, capital(say("action|raise")));
    else this.setSize(isNew ? sizes.start : this.#size, isNew ? null : document.activeElement);
  }

  /** `from` is the input that is being used, and so is left as it is. */
  setSize(wanted, from) {
    if (!this.#wager || !this.#sizes) return;
    const { minRaiseTo: least, maxRaiseTo: most } = this.#wager;
    const size = (this.#size = Math.max(least, Math.min(Math.round(wanted), most)));
    const allIn = size >= this.#sizes.allInAt;
    write(byId("wager").firstChild, (allIn ? this.#sizes.allInLabel : this.#sizes.label).replace("{amount}", number(size)));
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
}
