// The scene's brains, whose level the player may choose.

/** Each entity that has the component, and its props. */
export async function having(poker, component) {
  const names = Object.entries(await poker.list()).filter(([, kinds]) => kinds.includes(component));
  return Promise.all(names.map(async ([name]) => [name, await poker.get(name, component)]));
}

export async function setLevel(poker, difficulty) {
  for (const [name] of await having(poker, "PokerAI")) await poker.set(name, "PokerAI", { difficulty, skill: null });
}
