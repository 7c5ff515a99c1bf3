// The table itself: seats, cards, chips and speech bubbles, drawn from a HUD's view.

import { byId, card, keep, make, styled, write } from "./dom.js";
import { bubblePlaces, places } from "./places.js";
import { brief, called, number, say } from "./words.js";

const FACES = ["#7eb0e2", "#e2acc4", "#b2a6e6", "#84ccc8", "#dec896", "#b0c88c", "#e8b896", "#ecd678", "#96d6aa", "#bec6d4"];
const MOUTHS = { calm: "M14 26q6 3 12 0", confident: "M12 24q8 9 16 0", annoyed: "M14 27h12", tilted: "M13 29q7-7 14 0" };
const BROWS = { calm: "", confident: "M11 12q3-2 6 0M23 12q3-2 6 0", annoyed: "M11 12l6 1M29 12l-6 1", tilted: "M10 10l8 4M30 10l-8 4" };
const CHIPS = ["#ecece8", "#d03438", "#2c6ed6", "#2c2e38", "#8648c0", "#ecb22c"];

export class Felt {
  #seats = new Map();
  #speaking = Promise.resolve();
  #last;

  onPick = () => {};

  constructor() {
    addEventListener("resize", () => [...byId("bubbles").children].forEach((bubble) => this.#placeBubble(bubble, bubble.dataset.seat)));
  }

  /** The seats alone, before there is a game to show. */
  preview(seats) {
    const waiting = seats.map((seat) => ({ ...seat, stack: null, cards: [], bestCards: [], peeked: [], mood: "calm" }));
    const view = { seats: waiting, seatId: "you", phase: "idle", board: [], peekedBoard: [] };
    this.draw({ view, results: [], statuses: {} });
  }

  draw(shown) {
    const [view, myId, pickedId] = [shown.view, shown.view.seatId, shown.thought?.playerId];
    this.#last = shown;
    const first = Math.max(view.seats.findIndex((seat) => seat.id === myId), 0);
    const seats = [...view.seats.slice(first), ...view.seats.slice(0, first)];
    const best = new Set(view.seats.filter((seat) => seat.won).flatMap((seat) => seat.bestCards));
    for (const [id, parts] of this.#seats) {
      if (!seats.some((seat) => seat.id === id)) [parts.place.remove(), this.#seats.delete(id)];
    }
    this.#place(seats);
    seats.forEach((seat) => this.#drawSeat(view, seat, best, seat.id === myId, seat.id === pickedId));
    this.#drawMiddle(view, best);
  }

  /** Lines that come together are spoken in turn. */
  say({ playerId, text }) {
    this.#speaking = this.#speaking.then(async () => {
      if (!this.#seats.has(playerId)) return;
      const seconds = 2.4 + 0.045 * Math.min(text.length, 120);
      const caption = make("span", make("b", `${this.#seats.get(playerId).name.textContent}: `), text); // where a bubble has no room
      for (const each of document.querySelectorAll(".speech")) {
        const copy = caption.cloneNode(true);
        each.replaceChildren(copy);
        setTimeout(() => copy.remove(), 1000 * seconds);
      }
      for (const old of byId("bubbles").children) if (old.dataset.seat === playerId) old.remove();
      const bubble = Object.assign(make("p.bubble", text), { dir: "auto" });
      bubble.dataset.seat = playerId;
      byId("bubbles").append(bubble);
      this.#placeBubble(bubble, playerId);
      setTimeout(() => bubble.remove(), 1000 * seconds);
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

  #drawSeat(view, seat, best, isMine, isPicked) {
    const parts = this.#seats.get(seat.id);
    const gone = view.phase !== "idle" && !seat.inHand;
    const marks = { mine: isMine, picked: isPicked, acting: view.toAct === seat.id, gone, winner: seat.won > 0 };
    for (const [name, on] of Object.entries(marks)) parts.root.classList.toggle(name, on);
    parts.root.dataset.mood = seat.mood;
    parts.root.disabled = isMine || view.phase === "idle";
    parts.mouth.setAttribute("d", `${MOUTHS[seat.mood] ?? MOUTHS.calm}${BROWS[seat.mood] ?? ""}`);
    write(parts.name, called(seat.name));
    write(parts.stack, seat.stack === null ? "" : brief(seat.stack));
    const { text = "", short = "", kind = "" } = this.#last.statuses[seat.id] ?? {};
    write(parts.status, short || text);
    parts.status.classList.toggle("wordless", !short);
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
    const swept = !bet && parts.bet.firstChild?.dataset.key.startsWith(`${view.hand} playing`);
    if (swept) parts.bet.firstChild.classList.add("swept"); // it slides to the pot, and stays unseen
    else {
      keep(parts.bet, bet ? [`${view.hand} ${view.phase} ${view.street} ${brief(bet)}`] : [], () =>
        make(view.phase === "playing" ? "span" : "span.won", chips(bet, view), brief(bet)),
      );
    }
  }

  #makeSeat(id, at) {
    const [face, mouth] = makeFace(FACES[at % FACES.length]);
    const parts = { mouth, cards: make("span.cards"), name: make("span.name"), stack: make("span.stack") };
    Object.assign(parts, { status: make("span.status"), aside: make("span.aside"), dealer: make("span.dealer"), bet: make("p.bet") });
    const plate = make("span.plate", face, make("span.who", parts.name, parts.stack), parts.dealer);
    parts.root = make("button.seat", parts.cards, plate, make("span.notes", parts.status, parts.aside));
    parts.root.onclick = () => this.onPick(id);
    parts.place = make(".place", parts.root, parts.bet);
    byId("seats").append(parts.place);
    this.#seats.set(id, parts);
    return parts;
  }

  #place(seats) {
    const spots = places(seats.length);
    const all = seats.map((seat, at) => {
      const { place } = this.#seats.get(seat.id) ?? this.#makeSeat(seat.id, at);
      place.dataset.side = spots[at].side;
      return styled(place, { wide: spots[at].wide, upright: spots[at].upright });
    });
    const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    const [[x, y], ...centres] = [byId("middle"), ...all].map((each) => centre(each.getBoundingClientRect()));
    all.forEach((place, at) => styled(place, { "to-x": `${x - centres[at][0]}px`, "to-y": `${y - centres[at][1]}px` }));
  }

  /** Of the places round its seat, wide or narrow, the one that hides least. */
  #placeBubble(bubble, id) {
    const stage = byId("stage").getBoundingClientRect();
    if (!this.#seats.has(id)) return bubble.remove();
    const { root, place } = this.#seats.get(id);
    const [plate, notes, whole] = [...root.querySelectorAll(".plate, .notes"), place].map((each) => each.getBoundingClientRect());
    const boxes = (selector) => [...byId("stage").querySelectorAll(selector)].filter((each) => each !== bubble).map((each) => each.getBoundingClientRect());
    const toRead = boxes(".card:not(.slot, .back), .plate, #result, .bubble");
    const busy = [...boxes(".seat, .bet, #board, #pot"), ...Array(5).fill(toRead).flat()]; // the room for cards and bets to come counts for less
    const choices = [false, true].flatMap((narrow) => {
      bubble.classList.toggle("narrow", narrow);
      const beside = (around) => bubblePlaces(bubble.offsetWidth, bubble.offsetHeight, plate, around, stage, busy);
      return [whole, { top: root.getBoundingClientRect().top, bottom: notes.bottom }].flatMap(beside).map((each) => ({ ...each, narrow }));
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
