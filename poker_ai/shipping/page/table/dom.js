// Building the page. Whatever is given as a string goes in as text, and never as markup.

export const byId = (id) => document.getElementById(id);

/** `make("p.note", "words", child)`. Children that are false or empty are left out. */
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, value);
  return element;
}

/** Stop the game to say something. It gives the index of the answer, and Escape gives the first. */
export function notice(text, answers, detail) {
  const dialog = byId("notice");
  const buttons = answers.map((label, at) => Object.assign(make(at ? "button.quiet" : "button", label), { onclick: () => dialog.close(at) }));
  dialog.replaceChildren(make(".body", make("p", text, detail && make("small", detail))), make("p.row", buttons));
  Object.assign(dialog, { returnValue: "", ariaLabel: text });
  if (!dialog.open) dialog.showModal();
  return new Promise((answered) => (dialog.onclose = () => answered(Number(dialog.returnValue))));
}

/** Changing only what differs keeps a screen reader from saying it again. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Give a parent one child for each key. A child that stays is not made again, and so is not animated again. */
export function keep(parent, keys, makeOne) {
  keys.forEach((key, at) => {
    const old = parent.children[at];
    if (old?.dataset.key === key) return;
    const child = makeOne(key, at);
    child.dataset.key = key;
    old ? old.replaceWith(child) : parent.append(child);
  });
  while (parent.children.length > keys.length) parent.lastChild.remove();
}

const SUITS = { spades: "♠", hearts: "♥", diamonds: "♦", clubs: "♣" };

function partsOf(deckId) {
  const [rank, suit] = deckId.split("_of_");
  return [rank === "10" ? rank : rank[0].toUpperCase(), `${SUITS[suit]}\ufe0e`, suit]; // and not as an emoji
}

export function card(deckId) {
  if (!deckId.includes("_of_")) return make("span.card.back");
  const [rank, glyph, suit] = partsOf(deckId);
  return make(`span.card.${suit}`, make("b", rank), make("i", glyph));
}
