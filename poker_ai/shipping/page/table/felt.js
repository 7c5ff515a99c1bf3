// The table itself: seats, cards, chips and speech bubbles, drawn from a HUD's view.

import { byId, card, keep, make, styled, write } from "./dom.js";
import { betPlace, bubblePlaces, places } from "./places.js";
import { brief, called, number, say } from "./words.js";

const FACES = ["#7eb0e2", "#e2acc4", "#b2a6e6", "#84ccc8", "#dec896", "#b0c88c", "#e8b896", "#ecd678", "#96d6aa", "#bec6d4"];
const MOUTHS = { calm: "M14 26q6 3 12 0", confident: "M12 24q8 9 16 0", annoyed: "M14 27h12", tilted: "M13 29q7-7 14 0" };
const BROWS = { calm: "", confident: "M11 12q3-2 6 0M23 12q3-2 6 0", annoyed: "M11 12l6 1M29 12l-6 1", tilted: "M10 10l8 4M30 10l-8 4" };
const CHIPS = ["#ecece8", "#d03438", "#2c6ed6", "#2c2e38", "#8648c0", "#ecb22c"];

export class Felt {
  #seats = new Map();
  #spots = new Map();
  #speaking = Promise.resolve();
  #last;

  constructor(onPick) {
    this.onPick = onPick;
    new ResizeObserver(() => this.#last && this.draw(this.#last)).observe(byId("stage"));
  }

  draw(shown) {
    const [view, myId, pickedId] = [shown.view, shown.view.seatId, shown.thought?.playerId];
    this.#last = shown;
    const first = Math.max(view.seats.findIndex((seat) => seat.id === myId), 0);
    const seats = [...view.seats.slice(first), ...view.seats.slice(0, first)];
    const best = new Set(view.seats.filter((seat) => seat.won).flatMap((seat) => seat.bestCards));
    byId("stage").classList.toggle("crowded", seats.length > 6);
    for (const [id, parts] of this.#seats) {
      if (!seats.some((seat) => seat.id === id)) [parts.root.remove(), parts.bet.remove(), this.#seats.delete(id)];
    }
    seats.forEach((seat, at) => this.#drawSeat(view, seat, at, best, seat.id === myId, seat.id === pickedId));
    this.#drawMiddle(view, best);
    this.#place(seats);
  }

  /** Lines that come together are spoken in turn. */
  say({ playerId, text }) {
    this.#speaking = this.#speaking.then(async () => {
      if (!this.#spots.has(playerId)) return;
      for (const old of byId("bubbles").children) if (old.dataset.seat === playerId) old.remove();
      const bubble = make("p.bubble", text);
      bubble.dataset.seat = playerId;
      byId("bubbles").append(bubble);
      this.#placeBubble(bubble, playerId);
      setTimeout(() => bubble.remove(), 2400 + 45 * Math.min(text.length, 120));
      await new Promise((done) => setTimeout(done, 1100));
    });
  }

  #drawMiddle(view, best) {
    const inTheMiddle = view.phase === "playing" ? view.pot : 0;
    keep(byId("pot"), inTheMiddle ? [`${inTheMiddle} ${document.documentElement.lang}`] : [], () =>
      make("span", chips(inTheMiddle, view), say("Pot {amount}", { amount: number(inTheMiddle) })),
    );
    const slots = [0, 1, 2, 3, 4].map((at) => [...view.board, ...view.peekedBoard][at] ?? "");
    keep(byId("board"), slots, (id, at) => (id ? styled(card(id), { at: at < 3 ? at : 0 }) : make("span.card.slot")));
    dim(byId("board"), slots, best);
    slots.forEach((id, at) => byId("board").children[at].classList.toggle("peeked", Boolean(id) && at >= view.board.length));
    write(byId("result"), this.#last.results.slice(0, 2).join("\n")); // the log has any more
  }

  #drawSeat(view, seat, at, best, isMine, isPicked) {
    const parts = this.#seats.get(seat.id) ?? this.#makeSeat(seat.id, at);
    const gone = view.phase !== "idle" && !seat.inHand;
    const marks = { mine: isMine, picked: isPicked, acting: view.toAct === seat.id, gone, winner: seat.won > 0 };
    for (const [name, on] of Object.entries(marks)) parts.root.classList.toggle(name, on);
    parts.root.dataset.mood = seat.mood;
    parts.root.disabled = !seat.reasoning;
    parts.mouth.setAttribute("d", `${MOUTHS[seat.mood] ?? MOUTHS.calm}${BROWS[seat.mood] ?? ""}`);
    write(parts.name, called(seat.name));
    write(parts.stack, brief(seat.stack ?? 0));
    const { text, kind } = this.#last.statuses[seat.id];
    write(parts.status, text);
    parts.status.dataset.kind = kind;
    write(parts.aside, (view.phase === "playing" && seat.inHand && seat.tellLabel) || (seat.mood === "calm" ? "" : seat.moodLabel));
    parts.dealer.hidden = view.buttonId !== seat.id;
    write(parts.dealer, say("dealer button|D"));

    const faceDown = seat.inHand && !seat.mucked && view.phase !== "idle" ? [`${view.hand}a`, `${view.hand}b`] : [];
    const held = seat.cards.length && (seat.inHand || seat.shown || isMine) ? seat.cards : faceDown.map((back, place) => seat.peeked[place] ?? back);
    keep(parts.cards, held, (id, place) => styled(card(id), { at: place }));
    parts.cards.classList.toggle("open", held === seat.cards || seat.peeked.length > 0);
    held.forEach((id, place) => parts.cards.children[place].classList.toggle("peeked", held !== seat.cards && seat.peeked.includes(id)));
    dim(parts.cards, held, best);
    const bet = view.phase === "playing" ? seat.bet : seat.won;
    keep(parts.bet, bet ? [`${bet} ${view.phase}`] : [], () =>
      make(view.phase === "playing" ? "span" : "span.won", chips(bet, view), brief(bet)),
    );
  }

  #makeSeat(id, at) {
    const [face, mouth] = makeFace(FACES[at % FACES.length]);
    const parts = { mouth, cards: make("span.cards"), name: make("span.name"), stack: make("span.stack") };
    Object.assign(parts, { status: make("span.status"), aside: make("span.aside"), dealer: make("span.dealer"), bet: make("p.bet") });
    const plate = make("span.plate", face, make("span.who", parts.name, parts.stack), parts.dealer);
    parts.root = make("button.seat", parts.cards, plate, make("span.notes", parts.status, parts.aside));
    parts.root.onclick = () => this.onPick(id);
    byId("seats").append(parts.root, parts.bet);
    this.#seats.set(id, parts);
    return parts;
  }

  #place(seats) {
    const { clientWidth: width, clientHeight: height } = byId("stage");
    if (!seats.length || !width) return;
    const { offsetWidth, offsetHeight } = this.#seats.get(seats.at(-1).id).root;
    const size = { width: offsetWidth, height: offsetHeight };
    const spots = places(seats.length, width, height, size);
    const board = { width: byId("board").offsetWidth, height: byId("middle").offsetHeight, reach: spots[0].y };
    const across = height > width * 0.9 ? (width - size.width) / 2 : Math.min((width - size.width) / 2, spots[0].y * 2.1);
    styled(byId("felt"), { width: `${2 * across}px`, height: `${2 * spots[0].y}px` });
    seats.forEach((seat, at) => {
      const parts = this.#seats.get(seat.id);
      const bet = betPlace(spots[at], size, board);
      styled(parts.root, { x: `${spots[at].x}px`, y: `${spots[at].y}px` });
      styled(parts.bet, { x: `${bet.x}px`, y: `${bet.y}px`, "from-x": `${spots[at].x - bet.x}px`, "from-y": `${spots[at].y - bet.y}px` });
      this.#spots.set(seat.id, spots[at]);
    });
  }

  /** Of the places round its seat, wide or narrow, the one that hides least. */
  #placeBubble(bubble, id) {
    const stage = byId("stage").getBoundingClientRect();
    const plate = this.#seats.get(id).root.querySelector(".plate").getBoundingClientRect();
    const seen = byId("stage").querySelectorAll(".plate, .cards, .notes, .bet, #board, #pot, #result, .bubble");
    const busy = [...seen].filter((each) => each !== bubble).map((each) => each.getBoundingClientRect());
    const choices = [false, true].flatMap((narrow) => {
      bubble.classList.toggle("narrow", narrow);
      return bubblePlaces(bubble.offsetWidth, bubble.offsetHeight, plate, stage, busy).map((each) => ({ ...each, narrow }));
    });
    const { side, left, top, narrow } = choices.reduce((least, each) => (each.hidden < least.hidden ? each : least));
    bubble.className = `bubble ${side}${narrow ? " narrow" : ""}`;
    styled(bubble, { left: `${left - stage.left}px`, top: `${top - stage.top}px`, tail: `${plate.left + plate.width / 2 - left}px` });
  }
}

function dim(parent, cards, best) {
  cards.forEach((id, at) => parent.children[at].classList.toggle("dim", best.size > 0 && !best.has(id)));
}

/** A pile whose height and colour go by the big blinds in it. */
function chips(amount, view) {
  const blinds = Math.max(amount / (view.bigBlind || 1), 1);
  const count = Math.min(1 + Math.floor(Math.log2(blinds)), CHIPS.length);
  return make("span.chips", CHIPS.slice(0, count).map((colour, at) => styled(make("i"), { colour, at })));
}

function makeFace(colour) {
  const shape = (tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const face = shape("svg", { viewBox: "0 0 40 40", class: "face", "aria-hidden": true });
  const mouth = shape("path", {});
  const eyes = [14, 26].map((cx) => shape("circle", { cx, cy: 17.5, r: 2 }));
  face.append(shape("circle", { cx: 20, cy: 20, r: 19, fill: colour }), ...eyes, mouth);
  return [face, mouth];
}
