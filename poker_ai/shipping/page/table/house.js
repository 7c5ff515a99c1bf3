// Making any scene's table fit for a person.

export const MINE = "Web player";
export const OPEN = "Web onlooker"; // a HUD with no seat, which sees all
const THINK_TIME = 0.9; // seconds: about as fast as a move can be read

/** Each entity that has the component, and its props. */
export async function having(poker, component) {
  const names = Object.entries(await poker.list()).filter(([, kinds]) => kinds.includes(component));
  return Promise.all(names.map(async ([name]) => [name, await poker.get(name, component)]));
}

/** Take a seat, leave a brain in every other, and slow the table to a person's pace. */
export async function sitDown(poker) {
  const [[table, props] = []] = await having(poker, "PokerBetting");
  if (!table) throw new Error("This scene has no table to play at. Give an entity a PokerBetting.");
  const brains = await having(poker, "PokerAI");
  const ids = props.seats.map((seat) => seat.id);
  const free = ids.filter((id) => !brains.some(([, brain]) => (brain.seatIds ?? ids).includes(id)));
  const seatId = ids.includes("you") ? "you" : (free[0] ?? ids.at(-1));
  const others = (held) => held.filter((id) => id !== seatId);

  for (const [name, brain] of brains) {
    await poker.set(name, "PokerAI", { seatIds: others(brain.seatIds ?? ids), thinkTime: brain.thinkTime || THINK_TIME });
  }
  if (others(free).length) {
    await poker.set("Web stand-in", "PokerAI", { seatIds: others(free), personality: "pro", thinkTime: THINK_TIME });
  }
  const isCash = !(props.payouts || props.blindSchedule) && props.lateEntry;
  const rebuy = props.rebuy ?? (isCash ? { stack: props.seats.find((seat) => seat.id === seatId).stack } : null);
  await poker.set(table, "PokerBetting", { pacing: "manual", autoDeal: false, rebuy });
  await poker.set(MINE, "PokerHUD", { seatId });
  await poker.set(OPEN, "PokerHUD", { revealAll: true });
}

export async function setLevel(poker, difficulty) {
  for (const [name] of await having(poker, "PokerAI")) await poker.set(name, "PokerAI", { difficulty, skill: null });
}
