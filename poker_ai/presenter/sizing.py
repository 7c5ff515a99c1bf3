"""The sizes that a player is offered for a bet or a raise."""

from poker_ai.game.hud.labels import action_label
from poker_ai.game.hud.view import HudButton, HudView
from poker_ai.language import line
from poker_ai.presenter.wording import capital

PRESETS = {  # in pots
    line("size|Min"): 0.0,
    line("size|Half"): 0.5,
    "3/4": 0.75,
    line("size|Pot"): 1.0,
    line("size|Max"): 1e18,
}


def presets(view: HudView, wager: HudButton) -> list[tuple[str, float]]:
    """Return each preset's label and the total that it raises to."""
    sizes = [(view.words(name), pot_sized(view, wager, pots)) for name, pots in PRESETS.items()]
    if wager.max_raise_to is None:  # a game's own director may give no maximum
        return sizes[:-1]
    if is_all_in(view, most := sizes[-1][1]):
        sizes[-1] = capital(action_label(view.words, "all_in")), most
    return sizes


def wager_label(view: HudView, amount: str) -> str:
    form = line("action|bet {amount}") if view.opens_the_betting else line("action|raise to {amount}")
    return view.words(form, amount=amount)


def is_all_in(view: HudView, raise_to: float) -> bool:
    seat = view.seat(view.to_act)
    return seat is not None and seat.stack is not None and raise_to >= seat.stack + seat.bet


def pot_sized(view: HudView, wager: HudButton, pots: float) -> float:
    """The total of a raise by this share of the pot after calling, kept within the bounds."""
    call = view.button("call")
    return clamp(view, wager, price(view) + pots * (view.pot + (call.cost if call else 0)))


def clamp(view: HudView, wager: HudButton, size: float) -> float:
    size = max(rounded(view, size), wager.min_raise_to or 1)
    return min(size, wager.max_raise_to or size)


def rounded(view: HudView, size: float) -> float:
    decimals = view.context.decimals() if view.context else 0
    return round(size, decimals or None)


def price(view: HudView) -> float:
    return max([seat.bet for seat in view.seats], default=0)
