// Why a move was made: its reasons, its figures, and the range that it put an opponent on.

import { byId, card, keep, make, styled } from "./dom.js";
import { story } from "./story.js";
import { called, capital, given, line, number, percent, say } from "./words.js";

const RANKS = "AKQJT98765432";
const ACTIONS = {
  fold: line("action|fold"),
  check: line("action|check"),
  call: line("action|call"),
  bet: line("action|bet"),
  raise: line("action|raise"),
  all_in: line("action|all-in"),
};
const WHEN = {
  preflop: line("{move} before the flop"),
  flop: line("{move} on the flop"),
  turn: line("{move} on the turn"),
  river: line("{move} on the river"),
};

export class Panel {
  #opponent = 0;

  /** The coach's thought, else the picked seat's, else that of the last to act whose reasoning is open. */
  draw(view, myId, advice, pickedId) {
    const me = view.seats.find((seat) => seat.id === myId);
    const thought = advice ? advised(view, me, advice) : latest(view, pickedId);
    const key = JSON.stringify([thought?.reasoning, thought?.title, me?.holding, me?.cards, me?.inHand, this.#opponent, document.documentElement.lang]);
    const redraw = () => [this.#opponent++, this.draw(view, myId, advice, pickedId), byId("thought").querySelector("button")?.focus()];
    keep(byId("thought"), [key], () => (thought ? explain(view, myId, thought, this.#opponent, redraw) : ownHand(me)));

    const lines = story(view, myId);
    const log = byId("log");
    keep(log, lines.map(([, text]) => text), (text, at) => make(`li.${lines[at][0]}`, text));
    if (document.activeElement !== log) log.scrollTop = log.scrollHeight;
    return thought?.seat.id;
  }
}

export function adviceLabel(view, { action, raiseTo }) {
  if (!raiseTo) return view.buttons.find((button) => button.action === action)?.label ?? "";
  return wagerLabel(view, raiseTo);
}

export function wagerLabel(view, size) {
  const opens = view.board.length && !view.context?.costToCall;
  return say(opens ? line("action|bet {amount}") : line("action|raise to {amount}"), { amount: number(size) });
}

function advised(view, seat, advice) {
  const { action, reasoning } = advice;
  return { seat, reasoning, action, street: view.street, title: say("A pro would"), move: adviceLabel(view, advice) };
}

function latest(view, pickedId) {
  const open = (move) => view.seats.find((seat) => seat.id === move.playerId && seat.reasoning);
  const move = view.actions.findLast((each) => each.playerId === pickedId && open(each)) ?? view.actions.findLast(open);
  if (!move) return null;
  const seat = open(move);
  const { action, street } = move;
  return { seat, reasoning: seat.reasoning, action, street, title: called(seat.name), move: say(WHEN[street], { move: move.label }) };
}

function ownHand(me) {
  const held = me?.inHand && me.cards.length > 0;
  return make(
    "",
    held && heading(me.cards, say("You have"), capital(me.holding ?? "")),
    make("p.note", say("A player's reasoning opens after the hand, if his cards were shown.")),
  );
}

function heading(cards, title, subtitle, action = "") {
  const words = make("", make("h3", title), make("p.move", subtitle));
  words.lastChild.dataset.kind = action;
  return make(".heading", make("span.pair", cards.map(card)), words);
}

function explain(view, myId, { seat, reasoning, action, street, title, move }, opponent, next) {
  return make(
    "",
    heading(seat.cards, title, capital(move), action),
    make("blockquote", reasoning.summary),
    reasoning.equity != null && equity(reasoning),
    reasoning.probabilities && chances(reasoning, street),
    reasoning.ranges && range(view, myId, reasoning.ranges, opponent, next),
  );
}

function bar(share, kind, mark) {
  const element = styled(make("span.bar", make("i"), mark && make("b")), { share, mark: mark ?? 0 });
  element.dataset.kind = kind;
  return element;
}

// The equity that a choice turned on, if it did. This is `bar_to_clear` in views/wording.py.
function barToClear({ equity: wins, needed, potOdds, args }) {
  if (needed || !potOdds || !args) return needed || potOdds;
  return Math.round(100 * wins) < Math.round(100 * potOdds) === (args.move === "fold") ? potOdds : null;
}

function equity(reasoning) {
  const { equity: wins, potOdds } = reasoning;
  const price = barToClear(reasoning);
  const needs = price ? say("Needs {needed} to call", { needed: percent(price) }) : potOdds ? "" : say("Nothing to call");
  return make(
    ".figures",
    make("h2", say("Equity against price")),
    bar(wins, !price || wins >= price ? "win" : "all_in", price),
    make("p.ends", make("span", say("Wins {equity}", { equity: percent(wins) })), make("span", needs)),
  );
}

function chances({ probabilities, values, valuesEstimated }, street) {
  const opens = "check" in probabilities && street !== "preflop";
  const worth = (chips) => (chips == null ? "" : `${valuesEstimated ? "~" : ""}${chips > 0 ? "+" : ""}${number(chips, 1)}`);
  const rows = Object.entries(probabilities).flatMap(([word, chance]) => {
    const name = ACTIONS[opens && word === "raise" ? "bet" : word];
    const cells = [capital(name ? say(name) : word), bar(chance, word), percent(chance), worth(values?.[word])];
    return cells.map((cell) => make("span", cell));
  });
  const title = make("h2.ends", make("span", say("Chance of each action")), values && make("span", say("Worth")));
  return make(".figures", title, make(".chances", rows));
}

function range(view, myId, ranges, opponent, next) {
  const lastWager = (id) => view.actions.findLastIndex((move) => move.playerId === id && move.amount);
  const ids = Object.keys(ranges).sort((a, b) => lastWager(b) - lastWager(a));
  if (!ids.length) return null;
  const id = ids[opponent % ids.length];
  const name = called(view.seats.find((seat) => seat.id === id)?.name ?? id);
  const other = ids.length > 1 && make("button.link", say("{number} of {total} · next", { number: (opponent % ids.length) + 1, total: ids.length }));
  if (other) other.onclick = next;
  const cells = ranges[id].weights.map((weight, at) => {
    const [row, column] = [Math.floor(at / 13), at % 13];
    const hand = RANKS[Math.min(row, column)] + RANKS[Math.max(row, column)] + (row < column ? "s" : row > column ? "o" : "");
    return styled(make(weight > 0.45 ? "span.likely" : "span", hand), { weight });
  });
  const grid = make(".grid", cells);
  grid.ariaHidden = true;
  const likely = Object.entries(ranges[id].likely).map(([kind, chance]) => `${given(kind, "range")} ${percent(chance)}`);
  const title = id === myId ? say("Puts you on") : say("Puts {name} on", { name });
  return make(".figures", make("h2.ends", make("span", title), other), grid, make("p", capital(likely.join(", "))));
}
