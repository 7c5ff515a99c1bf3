// Loads the game, or the one that was left here, and looks after the options.
// The address may have ?seed=, ?level=, ?language= and ?pace=.

import { startPoker } from "../poker.js";
import { byId, make, notice, write } from "./dom.js";
import { Game } from "./game.js";
import { having, setLevel } from "./house.js";
import { Options, Slot } from "./storage.js";
import { closest, given, languages, number, say, speak, tag } from "./words.js";

const asked = Object.fromEntries(new URLSearchParams(location.search));

async function main() {
  const fetched = await fetch(new URL("../runtime/about.json", import.meta.url), { cache: "no-cache" });
  if (!fetched.ok) throw new Error(`about.json could not be fetched (${fetched.status}).`);
  const about = await fetched.json();
  const slot = new Slot(about, asked.seed ?? "", stepAside);
  const options = new Options(about.name, slot.elsewhere()?.path);
  const chosen = { ...asked, ...options.read() };
  const language = [chosen.language, ...(about.chosenLanguage ? [] : navigator.languages)].map((code) => closest(code)).find(Boolean) ?? languages[0];
  speak(language);
  write(byId("splash-title"), given(about.name) || say("Poker"));

  const poker = await startPoker({ seed: asked.seed, language, onProgress: (share) => (byId("progress").value = share) });
  if (await resume(poker, slot)) await poker.setLanguage(language);
  await poker.call("sit");
  if (poker.kernel === "numpy") byId("level").querySelector("[value=expert]").remove(); // it would play as hard
  const levels = [...byId("level").options].map((option) => option.value);
  if (levels.includes(chosen.level)) await setLevel(poker, chosen.level);

  let leaving = false;
  const game = new Game(poker, about.name, (save) => leaving || slot.keep(save));
  Object.assign(game, { pace: Number(chosen.pace) > 0 ? Number(chosen.pace) : 1, openCards: chosen.openCards === true });
  await offerOptions(poker, game, options, language);
  byId("again").onclick = byId("new-game").onclick = ({ currentTarget }) => {
    if (currentTarget.id === "new-game" && !confirm(say("Give up this game, and start a new one?"))) return;
    leaving = true;
    slot.keep(null);
    location.reload();
  };
  await game.run();
}

/** Load the kept game, if there is one. Whatever the player answers, no kept game is lost. */
async function resume(poker, slot) {
  const other = slot.elsewhere();
  const question = say("This browser has a saved game from another version of this table.");
  const goOn = [say("button|Go on with it"), say("button|New game")];
  const wanted = other && (other.sameScene || (await notice(question, goOn)) === 0);
  try {
    const save = slot.claim() ?? (wanted && other.save);
    if (save) await poker.load(save);
    return Boolean(save);
  } catch (failure) {
    const text = say("Your saved game could not be loaded. It stays in this browser, even if you start a new one.");
    const answer = await notice(text, [say("button|Try again"), say("button|New game")], failure.message);
    if (answer === 0) await new Promise(() => location.reload());
    slot.setAside();
    return false;
  }
}

async function stepAside() {
  await notice(say("This game is open in another tab, so it has stopped here."), [say("button|Play here")]);
  location.reload();
}

async function offerOptions(poker, game, options, language) {
  const namePaces = () => {
    for (const option of byId("pace").options) write(option, say("Speed {speed}x", { speed: number(Number(option.value)) }));
  };
  const changes = {
    level: (level) => setLevel(poker, level),
    language: (code) => [speak(code), namePaces(), poker.setLanguage(code)].at(-1),
    pace: (pace) => (game.pace = Number(pace)),
    openCards: (on) => (game.openCards = on),
  };
  for (const [name, change] of Object.entries(changes)) {
    const input = byId(name.replace("C", "-c"));
    input.onchange = async () => {
      const value = input.type === "checkbox" ? input.checked : input.value;
      options.write({ [name]: value });
      await change(value);
      await game.refresh();
    };
  }
  byId("language").append(...languages.map((code) => Object.assign(make("option", nameOf(code)), { value: code })));
  namePaces();
  const [[, brain] = []] = await having(poker, "PokerAI");
  [byId("level").value, byId("language").value] = [brain?.difficulty, language];
  [byId("pace").value, byId("open-cards").checked] = [game.pace, game.openCards];
  byId("open-settings").onclick = () => byId("settings").showModal();
}

function nameOf(code) {
  try {
    const name = new Intl.DisplayNames([tag(code)], { type: "language" }).of(tag(code));
    return name.charAt(0).toUpperCase() + name.slice(1);
  } catch {
    return code;
  }
}

main().catch((failure) => {
  document.body.className = "loading failed";
  byId("splash-words").replaceChildren(say("The game cannot go on. Reload the page to try again."), make("small", failure.message));
});
