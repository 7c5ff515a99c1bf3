"""Parsing what a player types into a legal move, or an error that says why it is not one."""

import re

from poker_ai.errors import IllegalAction, quote
from poker_ai.game.hud.labels import action_label
from poker_ai.game.hud.view import HudButton, HudView
from poker_ai.language import Words, line
from poker_ai.presenter.sizing import is_all_in, pot_sized, price, rounded, wager_label
from poker_ai.protocol.events import TurnAction

SIZE_EXAMPLES = line("20, 3x, 2/3, 75%, pot, min or max")
KEYS = {"fold": "f", "check": "c", "call": "c", "bet": "b", "raise": "r", "all_in": "a"}
# A player may type these in his own language too.
_TYPED = (
    line("typed|fold"),
    line("typed|check"),
    line("typed|call"),
    line("typed|bet"),
    line("typed|raise"),
    line("typed|all-in"),
    line("typed|pot"),
    line("typed|half"),
    line("typed|min"),
    line("typed|max"),
    line("typed|quit"),
    line("typed|leave"),
    line("typed|hint"),
    line("typed|help"),
    line("typed|review"),
    line("typed|report"),
    line("typed|show"),
    line("typed|yes"),
    line("typed|no"),
)

_OUT_OF_BOUNDS = {  # by whether it is a bet, and whether there is a choice of size
    (True, True): line("You cannot bet {amount}: the least is {least} and the most is {most}."),
    (True, False): line("You cannot bet {amount}: it is {least}."),
    (False, True): line("You cannot raise to {amount}: the least is {least} and the most is {most}."),
    (False, False): line("You cannot raise to {amount}: it is {least}."),
}
_NUMBER = r"(\d{1,18}(?:\.\d{1,6})?)"
_WAGER = re.compile(r"(raise|bet|r|b)?\s*(?:to)?\s*(.*)")
_ALL_IN = ("a", "all", "allin", "all in", "all-in", "all_in", "shove")
_IN_POTS = {"p": 1.0, "pot": 1.0, "h": 0.5, "half": 0.5, "half pot": 0.5}


def as_commands(say: Words, text: str) -> str:
    """Return the typed text in lower case, with translated command words turned back into English."""
    ours = {say(word).lower(): word.partition("|")[2] for word in _TYPED}
    return " ".join([ours.get(word, word) for word in text.lower().split()])[:80]


def read_move(text: str, view: HudView) -> TurnAction:
    """Return the move that `text` asks for on the player's turn.

    Raises `IllegalAction` if it is not legal.
    """
    say, words = view.words, as_commands(view.words, text)
    stay, wager = view.button("check", "call"), view.button("raise", "bet")
    if stay and words in ("c", "call"):
        return stay.press()
    if words in ("k", "x", "check", "f", "fold"):
        button = view.button("check") or (view.button("fold") if words[0] == "f" else None)
        if button is None:
            cost = say.number(stay.cost if stay else 0)
            raise IllegalAction(
                say("You cannot check: it costs {amount} to call. c calls, and f folds.", amount=cost)
            )
        # Folding when a check is free counts as a check.
        return button.press()
    if words in _ALL_IN and (button := wager or stay):
        return button.press(button.max_raise_to)
    verb, size = _WAGER.fullmatch(words).groups()  # type: ignore[union-attr]
    sized = size[:1].isdigit() or size in (*_IN_POTS, *_ALL_IN, "min", "max")
    if not (sized or (verb and not words.removeprefix(verb)[:1].isalpha())):
        raise IllegalAction(
            say(
                "{typed} is not a move. Choose from: {moves}.",
                typed=quote(text.strip(), 20),
                moves=choices(view),
            )
        )
    if wager is None:
        raise IllegalAction(say("You cannot raise now. Choose from: {moves}.", moves=choices(view)))
    return wager.press(_read_size(size, wager, view))


def choices(view: HudView) -> str:
    return ", ".join(f"{key} {label}" for key, label in keyed(view))


def keyed(view: HudView) -> list[tuple[str, str]]:
    """Each legal move's key and words."""
    say, keys = view.words, []
    for button in view.buttons:
        least, most = button.min_raise_to, button.max_raise_to
        action = "bet" if button.action == "raise" and view.opens_the_betting else button.action
        if least is None or most is None:
            keys.append((KEYS[action], button.label))
            continue
        keys.append((KEYS[action], wager_label(view, bounds_of(say, least, most))))
        if most > least:
            keys.append(("a", action_label(say, "all_in") if is_all_in(view, most) else say("key|the most")))
    return keys


def bounds_of(say: Words, least: float, most: float) -> str:
    return "-".join(dict.fromkeys([say.number(least, ","), say.number(most, ",")]))


def _read_size(size: str, wager: HudButton, view: HudView) -> float | None:
    say, least, most = view.words, wager.min_raise_to, wager.max_raise_to
    size = size.translate(
        {ord(theirs): ours for theirs, ours in zip(say.separators, ",.", strict=True) if theirs}
    )
    if size in ("", "min"):
        return least
    if size == "max" or size in _ALL_IN:
        return most
    if size in _IN_POTS:
        return pot_sized(view, wager, _IN_POTS[size])
    if found := re.fullmatch(rf"{_NUMBER} ?(?:/ ?([1-9]\d?)|(%)|pot)(?: pot)?", size):
        return pot_sized(view, wager, float(found[1]) / int(found[2] or (100 if found[3] else 1)))
    if found := re.fullmatch(rf"{_NUMBER} ?(x|bb)", size):
        chips = rounded(view, float(found[1]) * ((found[2] == "x" and price(view)) or view.big_blind))
    elif re.fullmatch(r"\d{1,18}|\d{1,3}(,\d{3}){1,5}", size):
        chips = int(size.replace(",", ""))
    else:
        raise IllegalAction(
            say(
                "{typed} is not a size. Type whole chips or a share: {sizes}.",
                typed=quote(size, 12),
                sizes=say(SIZE_EXAMPLES),
            )
        )
    if least is not None and most is not None and not least <= chips <= most:
        amounts = {
            name: say.number(each, ",") for name, each in dict(amount=chips, least=least, most=most).items()
        }
        raise IllegalAction(say(_OUT_OF_BOUNDS[view.opens_the_betting, most > least], **amounts))
    return chips
