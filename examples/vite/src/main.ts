// A duel with a boss. Python runs the table and writes its words, and this file only draws them and takes clicks.

import { type Presentation, startPoker } from "poker-ai";

const byId = (id: string) => document.getElementById(id)!;
const write = (id: string, lines: string[]) => (byId(id).textContent = lines.join("\n"));
const cards = (ids: string[]) => ids.join(", ").replaceAll("_", " ");

const poker = startPoker({
  baseUrl: `${import.meta.env.BASE_URL}poker/`, // where Vite serves public/poker
  seed: new URLSearchParams(location.search).get("seed") ?? undefined,
  onProgress: (share) => write("seats", [`Loading… ${Math.round(100 * share)}%`]),
});

function button(label: string, press: () => unknown) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick: press });
}

async function draw({ view, buttons, sizes, message, thought, log }: Presentation) {
  const game = await poker;
  write("seats", [...view.seats.map((seat) => `${seat.name}: ${seat.stack} chips. ${cards(seat.cards)}`), `Pot: ${view.pot}`]);
  write("message", [message]);
  write("thought", thought ? [`${thought.title} thought: ${thought.summary}`] : []);
  write("log", log.map((line) => line.text));

  const moves = view.buttons.map(({ action, label, playerId, turnId }) => {
    const raiseTo = action === "raise" ? sizes?.start : undefined;
    return button(raiseTo ? sizes!.label.replace("{amount}", String(raiseTo)) : label, () =>
      game.send("poker.turnAction", { playerId, turnId, action, raiseTo }),
    );
  });
  const others = buttons.map(({ label, request }) => button(label, () => game.call("present", { request }).then((shown) => draw(shown!))));
  byId("buttons").replaceChildren(...moves, ...others);
}

async function play() {
  const game = await poker;
  await game.call("sit");
  for (let before = await new Promise(requestAnimationFrame); ; ) {
    const now = await new Promise(requestAnimationFrame);
    const shown = await game.call("present", { seconds: Math.min((now - before) / 1000, 0.1), ifChanged: true });
    if (shown) await draw(shown);
    before = now;
  }
}

play().catch((failure) => write("message", [failure.message]));
