"""Writing PHH files."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import IO

from poker_ai.errors import HistoryError, quote
from poker_ai.files import FilePath
from poker_ai.files.kinds import HISTORY
from poker_ai.files.writing import write_whole
from poker_ai.history.actions import format_action
from poker_ai.history.amounts import UNKNOWN_STACK, format_amount
from poker_ai.history.record import HandHistory
from poker_ai.table import Structure

NO_POT_LIMIT = "PHH has no code for pot-limit hold'em. Only no-limit and fixed-limit hands can be saved."
NO_DEAD_BLIND = "PHH cannot say a dead small blind: its first player always posts one."
MAX_REASONS = 5

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def format_history(history: HandHistory) -> str:
    """One hand as the text of a `.phh` file. What PHH cannot say raises `HistoryError`."""
    limits, forced = history.limits, history.forced
    if limits.structure is Structure.POT_LIMIT:
        raise HistoryError(f"{history.where}: {NO_POT_LIMIT}")
    if history.dead_small_blind:
        raise HistoryError(f"{history.where}: {NO_DEAD_BLIND}")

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


def write_histories(path: FilePath, histories: Iterable[HandHistory] | HandHistory) -> None:
    """Write a `.phhs` file, or one hand to a `.phh`. If any hand is refused, the file is left as it was."""
    with write_whole(path, HistoryError, HISTORY) as file:
        for number, history in enumerate([histories] if isinstance(histories, HandHistory) else histories, 1):
            if _holds_one_hand(path) and number > 1:
                raise _too_many_for(path)
            text = format_history(history)
            file.write((text if _holds_one_hand(path) else _numbered(number, text)).encode())


class HistoryWriter:
    """Adds hands to a file as they are played. One that PHH cannot say is left out: see `omissions`."""

    def __init__(self, file: IO[bytes]) -> None:
        self.written = 0
        self.left_out = 0
        self._reasons: list[str] = []
        self._file = file
        self._failure: OSError | None = None

    @property
    def omissions(self) -> list[str]:
        """A line for each of the first few hands that were left out, and a count of the rest."""
        more = self.left_out - len(self._reasons)
        return [*self._reasons, *([f"And {more} more hands were left out."] if more else [])]

    def add(self, history: HandHistory) -> None:
        try:
            self.add_text(format_history(history))
        except HistoryError as refusal:
            self.leave_out(str(refusal))

    def leave_out(self, reason: str) -> None:
        """Count a hand that cannot be saved, and say why in `omissions` and in the file."""
        self.left_out += 1
        if len(self._reasons) < MAX_REASONS:
            self._reasons.append(f"Left out {reason}")
        self._write(f"# Left out {quote(reason, 300)[1:-1]}\n\n")

    def add_text(self, text: str) -> None:
        """Add a hand that `format_history` has written."""
        self.written += 1
        self._write(_numbered(self.written, text))

    def flush(self) -> None:
        """Raise any failure to write. `add` holds it back, since a bus would only log it."""
        if self._failure:
            raise self._failure

    def _write(self, text: str) -> None:
        try:
            self._file.write(text.encode())
        except OSError as failure:
            self._failure = failure


@contextmanager
def open_histories(path: FilePath) -> Iterator[HistoryWriter]:
    """A `.phhs` file to add hands to. If the block is interrupted, the hands so far are still saved."""
    if _holds_one_hand(path):
        raise _too_many_for(path)
    interruption = None
    with write_whole(path, HistoryError, HISTORY) as file:
        writer = HistoryWriter(file)
        try:
            yield writer
        except BaseException as failure:
            if not writer.written:
                raise
            interruption = failure
        writer.flush()
    if interruption:
        raise interruption


def _holds_one_hand(path: FilePath) -> bool:
    return Path(path).suffix.lower() == ".phh"


def _too_many_for(path: FilePath) -> HistoryError:
    return HistoryError(f"{path}: a .phh file holds one hand. Name the file .phhs.")


def _numbered(number: int, text: str) -> str:
    return f"[{number}]\n{text}\n"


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
