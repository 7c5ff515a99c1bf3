"""Every error that bad input can cause, and the wording that they share."""

from collections.abc import Iterable

_SHORTEST_PREFIX = 4  # letters, for a word to be taken as the beginning of a name


class PokerError(ValueError):
    """The base of every error that bad input can cause. It is a `ValueError`.

    The message says what was wrong, where, and what would be right.
    """


class CardError(PokerError):
    """A card, or a set of cards, that cannot be read or cannot be used."""


class RangeError(PokerError):
    """A range that cannot be read."""


class EquityError(PokerError):
    """An equity question that has no answer, or is too large to answer exactly."""


class SolverError(PokerError):
    """A spot that cannot be solved, or a sequence of actions that is not in the solved tree."""


class IllegalAction(PokerError):
    """A move that was understood, but that the rules do not allow now."""


class EventError(PokerError):
    """An unknown event name, or a malformed payload."""


class SceneError(PokerError):
    """A scene, component or prop that cannot be used."""


class StrategyError(PokerError):
    """A strategy, personality or plug-in that cannot be found, registered or used."""


class HistoryError(PokerError):
    """A hand history that cannot be read, played or written."""


class SaveError(PokerError):
    """A save that cannot be written or loaded."""


class BundleError(PokerError):
    """A bundle that cannot be built."""


class LanguageError(PokerError):
    """A language that cannot be found, or a catalogue that cannot be read."""


class VoiceError(PokerError):
    """A voice that cannot be found or read."""


def quote(value: object, limit: int = 60) -> str:
    """Show a user's value in a message: short, and with no terminal codes."""
    if isinstance(value, str):
        shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in value[:limit])
        return f'"{shown}…"' if len(value) > limit else f'"{shown}"'
    if isinstance(value, int) and value.bit_length() > 3 * limit:
        return "a huge number"
    import reprlib

    try:
        shown = reprlib.repr(value)
    except ValueError:  # it holds an integer with more digits than Python will print
        return f"a {type(value).__name__}"
    return shown if len(shown) <= 2 * limit else f"{shown[: 2 * limit]}…"


def suggest(word: object, names: Iterable[str]) -> str:
    """Return the hint that follows "no such name": the nearest of `names`, or else a list of them all."""
    from difflib import get_close_matches

    known = {name.lower(): name for name in names}
    typed = word[:100].lower() if isinstance(word, str) else ""
    begun = [name for name in known if len(typed) >= _SHORTEST_PREFIX and name.startswith(typed)]
    near = begun if len(begun) == 1 else get_close_matches(typed, known, n=1)
    if near:
        return f"Did you mean {quote(known[near[0]])}?"
    return f"Choose from: {', '.join(known.values())}." if known else "There are none."
