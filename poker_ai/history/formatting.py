"""One hand as PHH text."""

import datetime
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction

from poker_ai.errors import HistoryError, quote
from poker_ai.history.actions import format_action
from poker_ai.history.amounts import UNKNOWN_STACK, format_amount
from poker_ai.history.record import HandHistory
from poker_ai.table import Structure

NO_POT_LIMIT = "PHH has no code for pot-limit hold'em. Only no-limit and fixed-limit hands can be saved."

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def format_history(history: HandHistory) -> str:
    """Format one hand as the text of a `.phh` file.

    Args:
        history: The hand.

    Returns:
        The PHH text, which is TOML.

    Raises:
        HistoryError: The hand is pot-limit, which PHH has no code for, or `details` has a value that TOML
            cannot hold.
    """
    limits, forced = history.limits, history.forced
    if limits.structure is Structure.POT_LIMIT:
        raise HistoryError(f"{history.where}: {NO_POT_LIMIT}")

    def amounts(chips: Iterable[int | Fraction | None]) -> str:
        each = (
            "inf" if n in (None, UNKNOWN_STACK) else format_amount(n or 0, history.decimals) for n in chips
        )
        return ", ".join(each)

    antes = [dues.ante + dues.dead_ante + dues.big_blind_ante for dues in forced]
    blinds = [-dues.blind if place in history.late_posts else dues.blind for place, dues in enumerate(forced)]
    if len(forced) == 2:
        antes, blinds = antes[::-1], blinds[::-1]
    fixed = limits.structure is Structure.FIXED_LIMIT
    fields = {
        "variant": _value("FT" if fixed else "NT"),
        "ante_trimming_status": _value(not any(dues.dead_ante or dues.big_blind_ante for dues in forced)),
        "antes": f"[{amounts(antes)}]",
        "blinds_or_straddles": f"[{amounts(blinds)}]",
        "small_bet" if fixed else "min_bet": amounts([limits.min_bet]),
        "big_bet": fixed and amounts([limits.big_bet]),
        "starting_stacks": f"[{amounts(history.starting_stacks)}]",
        "actions": _value([format_action(action, history.decimals) for action in history.actions]),
        **{_key(name): _value(value) for name, value in history.details.items()},
        "players": history.players and _value(history.players),
        "finishing_stacks": history.finishing_stacks and f"[{amounts(history.finishing_stacks)}]",
        "_rake": history.rake and amounts([history.rake]),
    }
    return "".join([f"{name} = {value}\n" for name, value in fields.items() if value])


def _key(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else _value(name)


def _value(value: object) -> str:
    match value:
        case str() if value.isprintable() and "'" not in value:
            return f"'{value}'"
        case str():
            text = value.encode(errors="replace").decode()  # TOML has no lone surrogates
            return '"' + "".join(c if c.isprintable() and c not in '"\\' else _escape(c) for c in text) + '"'
        case bool():
            return "true" if value else "false"
        case int() | float():
            return str(value)
        case Decimal():
            return str(value if value.is_finite() else float(value))
        case datetime.date() | datetime.time():
            return value.isoformat()
        case list() | tuple():
            return f"[{', '.join([_value(item) for item in value])}]"
        case Mapping():
            return "{" + ", ".join(f"{_key(key)} = {_value(item)}" for key, item in value.items()) + "}"
    raise HistoryError(f"TOML cannot hold {quote(value)}.")


def _escape(character: str) -> str:
    return f"\\u{ord(character):04x}" if ord(character) <= 0xFFFF else f"\\U{ord(character):08x}"
