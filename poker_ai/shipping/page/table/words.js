// The page's lines, from the game's own catalogues. `say` marks them for the template.

const fetched = await fetch(new URL("words.json", import.meta.url), { cache: "no-cache" });
if (!fetched.ok) throw new Error(`words.json could not be fetched (${fetched.status}).`);
const all = await fetched.json();
let current = Object.values(all)[0];

const RIGHT_TO_LEFT = /^(ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)\b(?!-Latn)|-(Arab|Hebr)/;

export const languages = Object.keys(all);

/** A browser's tag for a gettext code: `sr@latin` is `sr-Latn`. */
export const tag = (code) => code.replace("@latin", "-Latn").replace("@cyrillic", "-Cyrl").replace("@", "-");

export function speak(code) {
  current = all[code];
  Object.assign(document.documentElement, { lang: tag(code), dir: RIGHT_TO_LEFT.test(tag(code)) ? "rtl" : "ltr" });
  for (const each of document.querySelectorAll("[data-say]")) each.textContent = say(each.dataset.say);
  for (const each of document.querySelectorAll("[data-say-label]")) each.ariaLabel = say(each.dataset.sayLabel);
}

/** The bundle's language for a code, however that is spelt. Failing that, a wider one or another region's. */
export function closest(code = "") {
  const parts = (each) => tag(each.replace(/\.[^@]*/, "")).toLowerCase().split(/[-_]/);
  const wanted = parts(code);
  const shared = (each) => parts(each).filter((part) => wanted.includes(part)).length;
  const fit = (each) => shared(each) + 10 * (shared(each) === parts(each).length);
  return languages.filter((each) => parts(each)[0] === wanted[0]).sort((a, b) => fit(b) - fit(a))[0];
}

export const say = (message, values = {}) => fill(translated(message) ?? message.split("|").at(-1), values);

const fill = (text, values) => text.replace(/\{\{|\}\}|\{(\w+)\}/g, (braces, name) => (name ? values[name] : braces[0]));

/** Text that the game gave, such as a name. Nothing in it is a placeholder. */
export const given = (text, context) => translated(context ? `${context}|${text}` : text) ?? text;
export const called = (name) => given(name, "name");

export function number(amount, decimals = 2) {
  const [thousands, point] = current.separators;
  const english = amount.toLocaleString("en-US", { maximumFractionDigits: decimals });
  return english.replace(/[,.]/g, (mark) => (mark === "," ? thousands : point));
}

/** Where room is short. */
export function brief(amount) {
  const [size, letter] = [[1e12, "T"], [1e9, "B"], [1e6, "M"], [1e3, "k"]].find(([each]) => amount >= each) ?? [];
  return amount < 1e5 ? number(amount) : number(amount / size, 1) + letter;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function translated(key) {
  return (Object.hasOwn(current.lines, key) && current.lines[key]) || undefined;
}
