"""Writing PHH files. No hand that a file holds is dropped, unless the caller asks for that."""

import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO

from poker_ai.errors import HistoryError, quote
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.kinds import HISTORY
from poker_ai.files.locks import sole_writer
from poker_ai.files.writing import write_whole
from poker_ai.history.earlier import check_none_dropped, play_of, text_to_add_to
from poker_ai.history.formatting import format_history
from poker_ai.history.reading import MAX_FILE_BYTES
from poker_ai.history.record import HandHistory

MAX_REASONS = 5

_OUR_HEADER = re.compile(rb"^\[([0-9]+)\]$", re.MULTILINE)


def write_histories(
    path: FilePath, histories: Iterable[HandHistory] | HandHistory, *, replace: bool = False
) -> None:
    """Write hands to a PHH file. If anything is refused, the file is left as it was.

    Args:
        path: The file to write. A `.phh` file holds one hand, and a `.phhs` file any number.
        histories: The hands, or a single hand.
        replace: Whether to overwrite a file even if it holds hands that are not among `histories`.

    Raises:
        HistoryError: A hand cannot be expressed in PHH, a `.phh` file is given several hands, the file cannot
            be written, or hands in it would be lost and `replace` is false.
    """
    plays: Counter[Hashable] = Counter()
    with ExitStack() as locks, write_whole(path, HistoryError, HISTORY) as file:
        target = os.path.realpath(path)
        for number, history in enumerate([histories] if isinstance(histories, HandHistory) else histories, 1):
            if _holds_one_hand(path) and number > 1:
                raise _too_many_for(path)
            text = format_history(history)
            file.write((text if _holds_one_hand(path) else _numbered(number, text)).encode())
            plays[play_of(history)] += 1
        locks.enter_context(sole_writer(target))
        if not replace:
            check_none_dropped(target, str(path), plays)


class HistoryWriter:
    """Adds hands to a file as they are played. Hands that PHH cannot express are noted in `omissions`."""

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
        """Raise any write error so far. `add` holds errors back, since the bus would only log them."""
        if self._failure:
            raise self._failure

    def _write(self, text: str) -> None:
        try:
            self._file.write(text.encode())
        except OSError as failure:
            self._failure = failure


@contextmanager
def open_histories(path: FilePath) -> Iterator[HistoryWriter]:
    """Open a `.phhs` file to add hands to. If the block is interrupted, the hands so far are still saved.

    New hands wait in a temporary file until the block ends, so that several writers can share one history.
    """
    if _holds_one_hand(path):
        raise _too_many_for(path)
    interruption: BaseException | None = None
    finished: IO[bytes] | None = None  # the new hands, once they are all written
    with ExitStack() as temporary:
        try:
            with ExitStack() as locks, write_whole(path, HistoryError, HISTORY) as draft:
                target = os.path.realpath(path)
                text_to_add_to(target, str(path))  # a damaged file is refused before play
                new_hands = temporary.enter_context(_temporary_file(os.path.dirname(target)))
                writer = HistoryWriter(new_hands)
                try:
                    yield writer
                except BaseException as failure:
                    if not writer.written:
                        raise
                    interruption = failure
                writer.flush()
                finished = new_hands if writer.written else None
                try:
                    _join(target, str(path), new_hands, draft, locks)
                except KeyboardInterrupt as failure:  # only a second Ctrl-C gives up the hands
                    interruption = failure
                    _join(target, str(path), new_hands, draft, locks)
        except HistoryError as refusal:
            if finished and (spare := _save_to_spare_file(target, finished)):
                raise HistoryError(f"{refusal} The new hands are in {spare}.") from None
            raise
    if interruption:
        raise interruption


@contextmanager
def _temporary_file(folder: str) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile(dir=folder) as file:
        try:
            yield file
        finally:
            with suppress(OSError):  # closing fails on a full disk, which has been reported already
                file.close()


def _join(target: str, name: str, new_hands: IO[bytes], draft: IO[bytes], locks: ExitStack) -> None:
    """Fill the draft with the file's hands and then the new ones. `locks` keeps other writers out."""
    locks.close()
    locks.enter_context(sole_writer(target))
    text, last = text_to_add_to(target, name)
    draft.seek(0)
    draft.truncate()
    draft.write(text.encode())
    new_hands.seek(0)
    while lines := new_hands.readlines(MEGABYTE):
        draft.write(_OUR_HEADER.sub(lambda header: b"[%d]" % (last + int(header[1])), b"".join(lines)))
    if last and draft.tell() > MAX_FILE_BYTES:
        raise HistoryError(f"{name}: would grow past {MAX_FILE_BYTES // MEGABYTE} MB, and could not be read.")


def _save_to_spare_file(target: str, new_hands: IO[bytes]) -> Path | None:
    """Save hands that could not be added to their file under a free name beside it, if the disk allows."""
    names = (Path(target).with_name(f"{Path(target).stem}-{number}.phhs") for number in count(2))
    with suppress(HistoryError, OSError), sole_writer(target):
        spare = next(name for name in names if not os.path.lexists(name))
        with write_whole(spare, HistoryError, HISTORY) as file:
            new_hands.seek(0)
            shutil.copyfileobj(new_hands, file)
        return spare
    return None


def _holds_one_hand(path: FilePath) -> bool:
    return Path(path).suffix.lower() == ".phh"


def _too_many_for(path: FilePath) -> HistoryError:
    return HistoryError(f"{path}: a .phh file holds one hand. Name the file .phhs.")


def _numbered(number: int, text: str) -> str:
    return f"[{number}]\n{text}\n"
