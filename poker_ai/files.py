"""Reading files as people save them, and writing files whole or not at all."""

import errno
import glob
import io
import json
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from poker_ai.errors import PokerError, quote
from poker_ai.file_kinds import FileKind

FilePath = str | os.PathLike[str]

MEGABYTE = 1 << 20
MAX_NESTING = 64
_LONGEST_PATH_SHOWN = 400  # longer is likely a file's contents, passed by mistake
_OPENING_BYTES = 4 * MEGABYTE  # how much of a file is read to tell its kind

# Windows cannot replace a file that is open, as a virus scanner or a sync client has a new one for a moment.
_SECONDS_BETWEEN_TRIES = (0.01, 0.02, 0.04, 0.08, 0.16, 0.32) if sys.platform == "win32" else ()


def read_text(path: FilePath, limit: int, error: type[PokerError] = PokerError) -> str:
    """The text of a file of at most `limit` bytes. Every failure raises `error` and names the file."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as failure:
        shown = path if len(str(path)) <= _LONGEST_PATH_SHOWN else quote(str(path))
        raise error(f"{shown}: cannot be read: {_cause(failure)}.") from None
    if len(data) > limit:
        raise error(f"{path}: is larger than the limit of {limit // MEGABYTE} MB.")
    try:
        return decode_text(data)
    except PokerError as failure:
        raise error(f"{path}: {failure}") from None


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, marked or not, and turn every kind of line end into a newline."""
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as failure:
        line = failure.object.count(b"\n", 0, failure.start) + 1
        name = failure.encoding.upper()
        raise PokerError(f"line {line} is not {name} text. Save the file as UTF-8.") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_json(text: str, max_nesting: int = MAX_NESTING) -> Any:
    """Strict JSON: no repeated key, no NaN, and no nesting past the limit."""
    try:
        data = _DECODER.decode(text)
    except json.JSONDecodeError as failure:
        if not text.strip():
            raise PokerError("is empty, where JSON was expected.") from None
        where = f"line {failure.lineno}, column {failure.colno}"
        raise PokerError(f"is not JSON: {_json_fault(failure)} at {where}.") from None
    except RecursionError:
        raise PokerError(f"is nested more than {max_nesting} deep.") from None
    except PokerError:
        raise
    except ValueError:
        raise PokerError("holds a number with too many digits.") from None
    if text.count("{") + text.count("[") > max_nesting:
        check_nesting(data, max_nesting)
    return data


def check_nesting(data: object, limit: int = MAX_NESTING) -> None:
    """Refuse lists and dicts that are nested past the limit, or that hold themselves."""
    level = {id(data): data} if isinstance(data, (dict, list, tuple)) else {}
    for _ in range(limit):
        if not level:
            return
        level = {
            id(child): child
            for parent in level.values()
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list, tuple))
        }
    if level:
        raise PokerError(f"is nested more than {limit} deep.")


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
        except KeyboardInterrupt:  # too late to call off, since all is written
            _put_in_place(file, target, kind)
            raise
        _put_in_place(file, target, kind)


def check_writable(path: FilePath, error: type[PokerError], kind: FileKind) -> None:
    """Refuse now what `write_whole` would refuse after the work."""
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
                with suppress(OSError):  # where nobody can lock, nobody clears either
                    _lock(file)
                if os.path.exists(draft):  # else another save cleared it before it was locked
                    yield file, target
                    return
    except (BrokenPipeError, OutputError):
        raise  # the caller's own output, not this file
    except OSError as failure:
        raise error(f"{path}: cannot be written: {_cause(failure)}.") from None
    finally:
        if draft is not None:
            with suppress(OSError):
                os.unlink(draft)


def _check_replaceable(target: str, kind: FileKind | None) -> None:
    if not os.path.exists(target):
        return
    if not os.path.isfile(target):
        raise OSError("it is not a regular file")
    if not (os.stat(target).st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):  # root has any access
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
    """Remove the drafts that killed processes left. A live process has its own locked."""
    for draft in glob.glob(f"{glob.escape(stem)}{'[0-9a-f]' * 8}.part"):
        with suppress(OSError):
            if sys.platform == "win32":  # which removes no file that is open
                os.unlink(draft)
            else:
                with open(draft, "r+b") as file:
                    _lock(file, wait=False)
                    os.unlink(draft)


def _lock(file: IO[bytes], *, wait: bool = True) -> None:
    """Hold a file until it is closed, or the process ends."""
    if sys.platform != "win32" and sys.platform != "emscripten":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))


def _put_in_place(draft: IO[bytes], target: str, kind: FileKind | None) -> None:
    _check_replaceable(target, kind)  # again, since the work may have taken hours
    if sys.platform == "win32":  # which moves no file that is open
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


class OutputError(OSError):
    """Standard output cannot be written, as when its disk is full."""


class Outlet(io.FileIO):
    """Standard output. It raises `BrokenPipeError` once its reader has gone, and else `OutputError`."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as failure:
            is_pipe = stat.S_ISFIFO(os.fstat(self.fileno()).st_mode)
            if failure.errno == errno.EPIPE or (is_pipe and failure.errno == errno.EINVAL):  # Windows' word
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise OutputError(f"Standard output cannot be written: {_cause(failure)}.") from None


def _cause(failure: Exception) -> str:
    return (getattr(failure, "strerror", None) or str(failure)).lower()


def _json_fault(failure: json.JSONDecodeError) -> str:
    """The slips that people make by hand, by name. For the rest, the parser's own words."""
    before, rest = failure.doc[: failure.pos].rstrip(), failure.doc[failure.pos :]
    if rest.startswith(("//", "/*", "#")):
        return "it cannot hold a comment, and there is one"
    if "trailing comma" in failure.msg or (before.endswith(",") and rest.startswith(("}", "]"))):
        return "remove the comma before the closing bracket"
    if rest.startswith(("'", "“", "”", "‘", "’", "„")):
        return f'text goes in straight double quotes ("), not {rest[0]}'
    if word := re.match(r"(True|False|None|TRUE|FALSE|NULL)\b", rest):
        return f"write true, false and null in lower case, not {word[0]}"
    if not rest:
        return "it ends too soon"
    return re.sub(r"( starting)? at$", "", failure.msg)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise PokerError(f"has the key {quote(key)} twice in one object. Rename or remove one.")
            seen.add(key)
    return found


def _no_constant(name: str) -> None:
    raise PokerError(f"is not JSON: {name} is not a JSON number.")


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_constant=_no_constant)
