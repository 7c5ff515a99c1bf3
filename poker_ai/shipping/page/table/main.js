// Loads the game, or the one that was left here, and looks after the options.
// The address may have ?seed=, ?level=, ?language= and ?pace=.

import { startPoker } from "../poker.js";
import { byId, make, write } from "./dom.js";
import { Game } from "./game.js";
import { Locker, having, setLevel, sitDown } from "./house.js";
import { given, languages, number, say, speak } from "./words.js";

const asked = Object.fromEntries(new URLSearchParams(location.search));

async function main() {
  const about = await (await fetch(new URL("../runtime/about.json", import.meta.url), { cache: "no-cache" })).json();
  const options = new Locker("options");
  const slot = new Locker(`game ${about.scene} ${asked.seed ?? ""}`);
  const chosen = { ...asked, ...options.read() };
  const liked = navigator.languages.flatMap((each) => [each, each.split("-")[0]]);
  const language = [chosen.language, ...(about.chosenLanguage ? [] : liked), languages[0]].find((code) => languages.includes(code));
  speak(language);
  write(byId("splash-title"), given(about.name) || say("Poker"));

  const poker = await startPoker({ seed: asked.seed, language, onProgress: (share) => (byId("progress").value = share) });
  if (await resume(poker, slot)) await poker.setLanguage(language);
  else await sitDown(poker);
  const levels = [...byId("level").options].map((option) => option.value);
  if (levels.includes(chosen.level)) await setLevel(poker, chosen.level);

  let leaving = false;
  const game = new Game(poker, about.name, (save) => leaving || slot.write({ save }));
  Object.assign(game, { pace: Number(chosen.pace) > 0 ? Number(chosen.pace) : 1, openCards: chosen.openCards === true });
  await offerOptions(poker, game, options, language);
  byId("again").onclick = byId("new-game").onclick = ({ currentTarget }) => {
    if (currentTarget.id === "new-game" && !confirm(say("Give up this game, and start a new one?"))) return;
    leaving = true;
    slot.write({ save: null });
    location.reload();
  };
  await game.run();
}

/** A save that will not load is set aside, and not written over. */
async function resume(poker, slot) {
  const { save } = slot.read();
  try {
    if (save) await poker.load(save);
    return Boolean(save);
  } catch (failure) {
    console.warn(`The kept game could not be loaded: ${failure.message}`);
    slot.write({ unreadable: save });
    return false;
  }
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
    const name = new Intl.DisplayNames([code], { type: "language" }).of(code);
    return name.charAt(0).toUpperCase() + name.slice(1);
  } catch {
    return code;
  }
}

main().catch((failure) => {
  document.body.className = "loading failed";
  byId("splash-words").replaceChildren(say("The game cannot go on. Reload the page to try again."), make("small", failure.message));
});
