"""Writing a file atomically: whole or not at all."""

import glob
import json
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from poker_ai.errors import PokerError, quote
from poker_ai.files import MEGABYTE, FilePath, cause_of
from poker_ai.files.kinds import FileKind
from poker_ai.files.locks import lock
from poker_ai.files.output import OutputError

_OPENING_BYTES = 4 * MEGABYTE  # how much of a file is read to tell its kind

# Windows cannot replace an open file, and virus scanners and sync clients briefly open new files, so we
# retry.
_SECONDS_BETWEEN_TRIES = (0.01, 0.02, 0.04, 0.08, 0.16, 0.32) if sys.platform == "win32" else ()


@contextmanager
def write_whole(
    path: FilePath, error: type[PokerError] = PokerError, kind: FileKind | None = None
) -> Iterator[IO[bytes]]:
    """Write to a draft beside `path`, which takes its place only once the block has finished.

    It replaces no read-only file, and with a `kind` only an empty file or one of that kind.
    """
    with _draft_for(path, error, kind) as (file, target):
        yield file
        file.flush()
        try:
            os.fsync(file.fileno())
        except KeyboardInterrupt:  # everything is written, so finish the save first
            _put_in_place(file, target, kind)
            raise
        _put_in_place(file, target, kind)


def check_writable(path: FilePath, error: type[PokerError], kind: FileKind) -> None:
    """Raise now if `write_whole` would refuse this path, so that no long job runs in vain."""
    with _draft_for(path, error, kind):
        pass


@contextmanager
def _draft_for(
    path: FilePath, error: type[PokerError], kind: FileKind | None
) -> Iterator[tuple[IO[bytes], str]]:
    if "\0" in os.fspath(path):
        raise error(f"{quote(os.fspath(path))}: cannot be written: a path cannot hold a null character.")
    draft = None
    try:
        target = os.path.realpath(path)
        _check_replaceable(target, kind)
        folder, name = os.path.split(target)
        stem = os.path.join(folder, f".{name[:64]}.")
        _clear_drafts(stem)
        while True:
            draft = f"{stem}{os.urandom(4).hex()}.part"
            with open(draft, "xb") as file:
                # If locking is unsupported, `_clear_drafts` cannot lock the draft either, and so leaves it
                # alone.
                with suppress(OSError):
                    lock(file)
                if os.path.exists(draft):  # else another save cleared it before it was locked
                    yield file, target
                    return
    except (BrokenPipeError, OutputError):
        raise  # the caller's own output, not this file
    except OSError as failure:
        raise error(f"{path}: cannot be written: {cause_of(failure)}.") from None
    finally:
        if draft is not None:
            with suppress(OSError):
                os.unlink(draft)


def _check_replaceable(target: str, kind: FileKind | None) -> None:
    if not os.path.exists(target):
        return
    if not os.path.isfile(target):
        raise OSError("it is not a regular file")
    # Check the mode bits too, because `os.access` lets root write anything.
    if not (os.stat(target).st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise OSError("it is read-only")
    if kind is None:
        return
    with open(target, "rb") as file:
        data = file.read(_OPENING_BYTES)
    start = data.decode(json.detect_encoding(data), "replace")
    empty = len(data) < _OPENING_BYTES and not start.strip("\0 \t\r\n")  # a power cut can leave zeros
    if not (empty or kind.opens(start)):
        raise OSError(f"it is there already, and is not {kind.name}; move it, or choose another name")


def _clear_drafts(stem: str) -> None:
    """Remove the drafts that killed processes left. A running process keeps its draft locked."""
    for draft in glob.glob(f"{glob.escape(stem)}{'[0-9a-f]' * 8}.part"):
        with suppress(OSError):
            if sys.platform == "win32":  # Windows refuses to delete a draft that is still open
                os.unlink(draft)
            else:
                with open(draft, "r+b") as file:
                    lock(file, wait=False)
                    os.unlink(draft)


def _put_in_place(draft: IO[bytes], target: str, kind: FileKind | None) -> None:
    _check_replaceable(target, kind)  # again, since the work may have taken hours
    if sys.platform == "win32":  # Windows cannot move an open file
        draft.close()
    else:
        with suppress(FileNotFoundError):
            os.chmod(draft.name, stat.S_IMODE(os.stat(target).st_mode))
    _replace(draft.name, target)


def _replace(draft: str, target: str) -> None:
    for seconds in _SECONDS_BETWEEN_TRIES:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(seconds)
    os.replace(draft, target)
