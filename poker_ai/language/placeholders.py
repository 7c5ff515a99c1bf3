"""The `{name}` placeholders in a line.

`check_line` allows only plain names, so that a translation cannot use format syntax to read attributes or
items.
"""

from collections.abc import Collection
from string import Formatter

from poker_ai.errors import PokerError, quote

# A line with one of these placeholders has plural forms, and the placeholder's value selects the form.
COUNTS = ("count", "outs", "rivals")


def placeholders(text: str) -> list[str]:
    """Return each placeholder as it is written, including any `!conversion` or `:format`."""
    try:
        parts = list(Formatter().parse(text))
    except ValueError:
        raise PokerError(f"{quote(text)} has a brace with no partner. For a brace, write two.") from None
    return [
        name + f"!{conversion}" * bool(conversion) + f":{spec}" * bool(spec)
        for _, name, spec, conversion in parts
        if name is not None
    ]


def check_line(text: str, allowed: Collection[str]) -> None:
    for name in placeholders(text):
        if name not in allowed or not name.isidentifier():
            known = ", ".join(f"{{{each}}}" for each in allowed if each.isidentifier()) or "none"
            raise PokerError(
                f"{quote(text)} has the placeholder {quote(f'{{{name}}}')}. It may have {known}."
            )
