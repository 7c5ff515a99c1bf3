"""From what a player types to a legal move, or to the reason that it is none."""

import re

from poker_ai.errors import IllegalAction, quote
from poker_ai.game.hud.view import HudButton, HudView, format_chips
from poker_ai.protocol.events import TurnAction

SIZE_EXAMPLES = "20, 3x, 2/3, 75%, pot, min or max"

_NUMBER = r"(\d{1,18}(?:\.\d{1,6})?)"
_WAGER = re.compile(r"(raise|bet|r|b)?\s*(?:to)?\s*(.*)")
_ALL_IN = ("a", "all", "allin", "all in", "all-in", "all_in", "shove")
_IN_POTS = {"p": 1.0, "pot": 1.0, "h": 0.5, "half": 0.5, "half pot": 0.5}


def read_move(text: str, view: HudView) -> TurnAction:
    """The move that `text` asks for, at a turn of the view's seat. `IllegalAction` says why it is none."""
    words = " ".join(text.lower().split())[:80]
    stay, wager = view.button("check", "call"), view.button("raise", "bet")
    if stay and words in ("c", "call"):
        return stay.press()
    if words in ("k", "x", "check", "f", "fold"):
        button = view.button("check") or (view.button("fold") if words[0] == "f" else None)
        if button is None:
            cost = format_chips(stay.cost if stay else 0)
            raise IllegalAction(f"You cannot check: it costs {cost} to call. c calls, and f folds.")
        return button.press()  # a fold that would cost nothing to avoid is a check, as in any card room
    if words in _ALL_IN and (button := wager or stay):
        return button.press(button.max_raise_to)
    verb, size = _WAGER.fullmatch(words).groups()  # type: ignore[union-attr]
    sized = size[:1].isdigit() or size in (*_IN_POTS, *_ALL_IN, "min", "max")
    if not (sized or (verb and not words.removeprefix(verb)[:1].isalpha())):
        raise IllegalAction(f"{quote(text.strip(), 20)} is not a move. Choose from: {choices(view)}.")
    if wager is None:
        raise IllegalAction(f"You cannot raise now. Choose from: {choices(view)}.")
    return wager.press(_read_size(size, wager, view))


def choices(view: HudView) -> str:
    return ", ".join(f"{key} {label}" for key, label in keyed(view))


def keyed(view: HudView) -> list[tuple[str, str]]:
    """Each legal move's key and words."""
    keys = []
    for button in view.buttons:
        least, most = button.min_raise_to, button.max_raise_to
        if least is None or most is None:
            keys.append((button.label[0], button.label))
            continue
        word = wager_word(button)
        keys.append((word[0], f"{word} {least:,}" + (f"-{most:,}" if most > least else "")))
        if most > least:
            keys.append(("a", "all-in" if is_all_in(view, most) else "the most"))
    return keys


def wager_word(button: HudButton) -> str:
    return "bet" if button.label == "bet" else "raise to"


def is_all_in(view: HudView, raise_to: float) -> bool:
    seat = view.seat(view.to_act)
    return seat is not None and seat.stack is not None and raise_to >= seat.stack + seat.bet


def pot_sized(view: HudView, wager: HudButton, pots: float) -> float:
    """The total of a raise by this share of the pot after calling, kept within the bounds."""
    call = view.button("call")
    return clamp(view, wager, _price(view) + pots * (view.pot + (call.cost if call else 0)))


def clamp(view: HudView, wager: HudButton, size: float) -> float:
    size = max(_rounded(view, size), wager.min_raise_to or 1)
    return min(size, wager.max_raise_to or size)


def _rounded(view: HudView, size: float) -> float:
    decimals = view.context.decimals() if view.context else 0
    return round(size, decimals or None)


def _price(view: HudView) -> float:
    return max([seat.bet for seat in view.seats], default=0)


def _read_size(size: str, wager: HudButton, view: HudView) -> float | None:
    least, most = wager.min_raise_to, wager.max_raise_to
    if size in ("", "min"):
        return least
    if size == "max" or size in _ALL_IN:
        return most
    if size in _IN_POTS:
        return pot_sized(view, wager, _IN_POTS[size])
    if found := re.fullmatch(rf"{_NUMBER} ?(?:/ ?([1-9]\d?)|(%)|pot)(?: pot)?", size):
        return pot_sized(view, wager, float(found[1]) / int(found[2] or (100 if found[3] else 1)))
    if found := re.fullmatch(rf"{_NUMBER} ?(x|bb)", size):
        chips = _rounded(view, float(found[1]) * ((found[2] == "x" and _price(view)) or view.big_blind))
    elif re.fullmatch(r"\d{1,18}|\d{1,3}(,\d{3}){1,5}", size):
        chips = int(size.replace(",", ""))
    else:
        raise IllegalAction(f"{quote(size, 12)} is not a size. Type whole chips or a share: {SIZE_EXAMPLES}.")
    if least is not None and most is not None and not least <= chips <= most:
        bounds = f"the least is {least:,} and the most is {most:,}" if most > least else f"it is {least:,}"
        raise IllegalAction(f"You cannot {wager_word(wager)} {chips:,}: {bounds}.")
    return chips
