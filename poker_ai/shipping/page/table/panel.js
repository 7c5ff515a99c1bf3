// The side panel: why a move was made, and the story of the hand.

import { byId, card, keep, make, styled } from "./dom.js";
import { capital, say } from "./words.js";

const RANKS = "AKQJT98765432";

export class Panel {
  #opponent = 0;

  draw(shown, me) {
    const { thought, log: lines } = shown;
    const key = JSON.stringify([thought, me?.holding, me?.cards, me?.inHand, this.#opponent, document.documentElement.lang]);
    const redraw = () => [this.#opponent++, this.draw(shown, me), byId("thought").querySelector("button")?.focus()];
    keep(byId("thought"), [key], () => (thought ? explain(thought, this.#opponent, redraw) : ownHand(me)));

    keep(byId("standings"), shown.standings ? [JSON.stringify(shown.standings)] : [], () => standingsTable(shown.standings, me?.id));

    const log = byId("log");
    keep(log, lines.map(({ text }) => text), (text, at) => make(`p.${lines[at].kind}`, text));
    if (document.activeElement !== log) log.scrollTop = log.scrollHeight;
  }
}

export function standingsTable({ title, headings, rows }, myId) {
  const row = ({ playerId, place, name, chips, prize }) =>
    make(playerId === myId ? "tr.mine" : "tr", [place, name, chips, prize].map((text) => make("td", text)));
  return make("table", make("caption", title), make("thead", make("tr", headings.map((text) => make("th", text)))), make("tbody", rows.map(row)));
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

function bar(share, kind, mark) {
  const element = styled(make("span.bar", make("i"), mark && make("b")), { share, mark: mark ?? 0 });
  element.dataset.kind = kind;
  return element;
}

function explain(thought, opponent, next) {
  return make(
    "",
    heading(thought.cards, thought.title, capital(thought.move), thought.action),
    thought.about.length > 0 && make("p.note", capital(thought.about.join("; "))),
    make("blockquote", thought.summary),
    thought.moves.length > 0 && moves(thought),
    thought.odds && odds(thought.odds),
    thought.ranges.length > 0 && range(thought, opponent % thought.ranges.length, next),
  );
}

function odds({ equity, equityText, price, priceText }) {
  return make(
    ".figures",
    equity !== null && bar(equity, !price || equity >= price ? "win" : "all_in", price),
    make("p", [equityText, priceText].filter(Boolean).join(" · ")),
  );
}

function moves({ moves: rows, chanceHeading, worthHeading }) {
  const cells = rows.flatMap(({ action, label, chance, chanceText, worth }) => [label, chance !== null && bar(chance, action), chanceText, worth]);
  const title = make("h2.ends", make("span", chanceHeading), make("span", worthHeading));
  return make(".figures", title, make(".chances", cells.map((cell) => make("span", cell))));
}

function range({ ranges, legend }, at, next) {
  const { title, likely, weights } = ranges[at];
  const other = ranges.length > 1 && make("button.link", say("{number} of {total} · next", { number: at + 1, total: ranges.length }));
  if (other) other.onclick = next;
  const cells = weights.map((weight, place) => {
    const [row, column] = [Math.floor(place / 13), place % 13];
    const hand = RANKS[Math.min(row, column)] + RANKS[Math.max(row, column)];
    return styled(make(weight > 0.45 ? "span.likely" : "span", hand), { weight });
  });
  const grid = make(".grid", cells);
  grid.ariaHidden = true;
  return make(".figures", make("h2.ends", make("span", title), other), make("p", capital(likely.join(", "))), grid, make("p.legend", legend));
}
