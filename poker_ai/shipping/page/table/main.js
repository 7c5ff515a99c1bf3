// Loads the game, or the one that was left here, and looks after the options.
// The address may have ?game=, ?seed=, ?level=, ?language= and ?pace=.

import { startPoker } from "../poker.js";
import { byId, make, notice, write } from "./dom.js";
import { Felt } from "./felt.js";
import { Game } from "./game.js";
import { having, setLevel } from "./house.js";
import { Options, Slot } from "./storage.js";
import { closest, given, languages, number, say, speak, tag } from "./words.js";

const asked = Object.fromEntries(new URLSearchParams(location.search));

async function main() {
  const fetched = await fetch(new URL("../runtime/about.json", import.meta.url), { cache: "no-cache" });
  if (!fetched.ok) throw new Error(`about.json could not be fetched (${fetched.status}).`);
  const about = await fetched.json();
  const options = new Options(about.name, new Slot(about, asked.seed ?? "").elsewhere()?.path);
  const chosen = { ...options.read(), ...asked };
  const played = about.games.find((game) => game.id === chosen.game) ?? about.games[0];
  const scene = played === about.games[0] ? undefined : played.id;
  const slot = new Slot({ name: played.name, scene: scene ?? about.scene }, asked.seed ?? "", stepAside);
  const language = [chosen.language, ...(about.chosenLanguage ? [] : navigator.languages)].map((code) => closest(code)).find(Boolean) ?? languages[0];
  speak(language);
  const felt = new Felt();
  const label = () => labelThePage(about.games, played, options);
  label();
  felt.preview(played.seats);

  const poker = await startPoker({ seed: asked.seed, scene, language, onProgress: (share) => (byId("progress").value = share) });
  const resumed = await resume(poker, slot);
  if (resumed) await poker.setLanguage(language);
  await poker.call("sit", { notes: resumed ? slot.notes : null }).catch(() => poker.call("sit")); // damaged notes cost only the report
  if (poker.kernel === "numpy") byId("level").querySelector("[value=expert]").remove(); // it would play as hard
  const levels = [...byId("level").options].map((option) => option.value);
  if (levels.includes(chosen.level)) await setLevel(poker, chosen.level);

  let leaving = false;
  const game = new Game(poker, felt, (save, notes) => leaving || slot.keep(save, notes));
  Object.assign(game, { pace: Number(chosen.pace) > 0 ? Number(chosen.pace) : 1, openCards: chosen.openCards === true });
  await offerOptions(poker, game, options, language, label);
  byId("again").onclick = byId("new-game").onclick = async ({ currentTarget }) => {
    const answers = [say("button|Back to the table"), say("button|New game")];
    if (currentTarget.id === "new-game" && (await notice(say("Give up this game, and start a new one?"), answers)) === 0) return;
    leaving = true;
    slot.keep(null);
    location.reload();
  };
  await game.run();
}

/** The title, and the games on offer. Each is kept apart, so picking another loses nothing. */
function labelThePage(games, played, options) {
  write(byId("title"), (document.title = given(played.name) || say("Poker")));
  const offer = (game) =>
    Object.assign(make("button.quiet", make("b", given(game.name)), make("span", given(game.description))), {
      ariaCurrent: game === played ? "true" : null,
      onclick: () => {
        if (game === played) return byId("games").close();
        options.write({ game: game.id });
        setInTheAddress("game", game.id); // which also serves where nothing can be stored
        location.reload();
      },
    });
  byId("game-list").replaceChildren(...games.map(offer));
  for (const button of document.querySelectorAll("[data-games]")) {
    Object.assign(button, { hidden: games.length < 2, onclick: () => [byId("settings").close(), byId("games").showModal()] });
  }
  for (const button of document.querySelectorAll("[data-close]")) button.onclick = () => button.closest("dialog").close();
}

/** The address wins over what is stored, so it must follow a choice that is made in the page. */
function setInTheAddress(name, value) {
  const address = new URL(location);
  address.searchParams.set(name, value);
  history.replaceState(null, "", address);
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

async function offerOptions(poker, game, options, language, label) {
  const namePaces = () => {
    for (const option of byId("pace").options) write(option, say("Speed {speed}x", { speed: number(Number(option.value)) }));
  };
  const changes = {
    level: (level) => setLevel(poker, level),
    language: (code) => [speak(code), label(), namePaces(), poker.setLanguage(code)].at(-1),
    pace: (pace) => (game.pace = Number(pace)),
    openCards: (on) => (game.openCards = on),
  };
  for (const [name, change] of Object.entries(changes)) {
    const input = byId(name.replace("C", "-c"));
    input.onchange = async () => {
      const value = input.type === "checkbox" ? input.checked : input.value;
      options.write({ [name]: value });
      if (name in asked) setInTheAddress(name, value);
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
