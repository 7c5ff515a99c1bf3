// The hand so far, and the coach's review of it, in whole sentences.

import { spell } from "./dom.js";
import { called, capital, counting, does, line, number, percent, say } from "./words.js";

const DEALT = [
  ["preflop", 0],
  ["flop", 3, line("Flop: {cards}")],
  ["turn", 4, line("Turn: {cards}")],
  ["river", 5, line("River: {cards}")],
];
const MOVES = {
  fold: [line("{name} folds"), line("You fold")],
  check: [line("{name} checks"), line("You check")],
  call: [line("{name} calls {amount}"), line("You call {amount}")],
  bet: [line("{name} bets {amount}"), line("You bet {amount}")],
  raise: [line("{name} raises to {amount}"), line("You raise to {amount}")],
  lastCall: [line("{name} calls all-in for {amount}"), line("You call all-in for {amount}")],
  allIn: [line("{name} goes all-in for {amount}"), line("You go all-in for {amount}")],
};
const WON = {
  main: [line("{names} split {amount}"), line("{name} wins {amount}"), line("You win {amount}")],
  side: [line("{names} split {amount} on the side"), line("{name} wins {amount} on the side"), line("You win {amount} on the side")],
};
const STREETS = {
  preflop: line("before the flop"),
  flop: line("flop {board}"),
  turn: line("turn {board}"),
  river: line("river {board}"),
};
const DID = {
  fold: line("You folded."),
  check: line("You checked."),
  call: line("You called."),
  bet: line("You bet {amount}."),
  raise: line("You raised to {amount}."),
};
const TO_DO = {
  fold: line("advice|fold"),
  check: line("advice|check"),
  call: line("advice|call"),
  bet: line("advice|bet {amount}"),
  raise: line("advice|raise to {amount}"),
};

/** Each line as its kind and its text. */
export function story(view, myId) {
  const spoken = ({ name, text }) => ["talk", say('{name}: "{line}"', { name: called(name), line: text })];
  const lines = [];
  for (const [street, size, dealt] of DEALT) {
    if (size && view.board.length >= size) lines.push(["street", say(dealt, { cards: spell(view.board.slice(0, size)) })]);
    const moves = view.actions.map((move, at) => [at, move.street, ["move", told(move, myId)]]);
    const talk = view.talk.filter((said) => !said.afterHand).map((said) => [said.moves - 0.5, said.street, spoken(said)]);
    const asides = view.asides.map((aside) => [aside.moves - 0.6, aside.street, ["talk", aside.text]]);
    const here = [...moves, ...talk, ...asides].filter(([, when]) => when === street).sort(([a], [b]) => a - b);
    lines.push(...here.map(([, , each]) => each));
  }
  for (const seat of view.phase === "over" ? view.seats.filter((each) => each.shown) : []) {
    const shows = does(seat, seat.id === myId, line("{name} shows {cards}"), line("You show {cards}"), { cards: spell(seat.cards) });
    lines.push(["move", seat.holding ? `${shows}: ${seat.holding}` : shows]);
  }
  if (view.phase === "over") lines.push(...results(view, myId).map((text) => ["result", text]));
  return [...lines, ...view.talk.filter((said) => said.afterHand).map(spoken)];
}

/** Who won what, the main pot first. Pots that went the same way are told as one. */
export function results(view, myId) {
  const totals = new Map();
  for (const { winnerIds, amount } of view.pots.filter((pot) => pot.winnerIds.length)) {
    const key = JSON.stringify([...winnerIds].sort());
    totals.set(key, (totals.get(key) ?? 0) + amount);
  }
  return [...totals].map(([key, chips], side) => {
    const winners = JSON.parse(key).map((id) => view.seats.find((seat) => seat.id === id) ?? { id, name: id });
    const [[first], names, amount] = [winners, winners.map((seat) => called(seat.name)), number(chips)];
    const listed = say("{others} and {last}", { others: names.slice(0, -1).join(", "), last: names.at(-1) });
    const [split, ...wins] = WON[side ? "side" : "main"];
    const text = names.length > 1 ? say(split, { names: listed, amount }) : does(first, first.id === myId, ...wins, { amount });
    return first.bestCards?.length ? `${text}: ${first.holding}` : text;
  });
}

/** One choice of a review: the spot, the verdict, and the coach's reason if it would have done otherwise. */
export function verdict(review) {
  const spot = say(review.costToCall ? line("{where}, with {cards}: pot {pot}, {cost} to call") : line("{where}, with {cards}: pot {pot}"), {
    where: capital(say(STREETS[review.street], { board: spell(review.board) })),
    cards: spell(review.holeCards),
    pot: number(review.pot),
    cost: number(review.costToCall),
  });
  const opens = !review.costToCall && review.street !== "preflop";
  const word = (forms, action, size) => say(forms[opens && size ? "bet" : action], { amount: number(size ?? 0) });
  const [kind, judged] = judge(review, word(TO_DO, review.best, review.bestRaiseTo));
  const why = kind === "sound" ? "" : review.reasoning.summary;
  return { kind, spot, words: `${word(DID, review.action, review.raiseTo)} ${judged}`, why };
}

function judge({ isMistake, loss, best, action, reasoning }, move) {
  const often = reasoning.probabilities?.[action] ?? 0;
  if (isMistake) {
    const blinds = Math.round(10 * loss) / 10;
    const values = { loss: number(blinds), move };
    const words = reasoning.valuesEstimated
      ? counting("That cost about {loss} big blind: better to {move}.", "That cost about {loss} big blinds: better to {move}.", blinds, values)
      : counting("That cost {loss} big blind: better to {move}.", "That cost {loss} big blinds: better to {move}.", blinds, values);
    return ["mistake", words];
  }
  if (loss !== null) {
    return ["sound", loss < 0.05 ? say("Nothing was better.") : say("That is close to the best, which was to {move}.", { move })];
  }
  if (best === action) return ["sound", say("A pro would too.")];
  if (often < 0.1) return ["doubtful", say("A pro would {move}.", { move })];
  return ["sound", say("A pro does so {often} of the time, and would sooner {move}.", { often: percent(often), move })];
}

function told(move, myId) {
  const kind = move.allIn ? (move.action === "call" ? "lastCall" : "allIn") : move.action;
  const text = does(move, move.playerId === myId, ...MOVES[kind], { amount: number(move.amount) });
  return move.timedOut ? `${text} (${say("out of time")})` : text;
}
