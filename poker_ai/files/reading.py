"""Reading a text file as people save it."""

import json

from poker_ai.errors import PokerError, quote
from poker_ai.files import MEGABYTE, FilePath, cause_of

_LONGEST_PATH_SHOWN = 400  # a longer "path" is probably a file's contents, passed by mistake


def read_text(path: FilePath, limit: int, error: type[PokerError] = PokerError) -> str:
    """The text of a file of at most `limit` bytes. Every failure raises `error` and names the file."""
    data = read_bytes(path, limit, error)
    try:
        return decode_text(data)
    except PokerError as failure:
        raise error(f"{path}: {failure}") from None


def read_bytes(path: FilePath, limit: int, error: type[PokerError] = PokerError) -> bytes:
    """Like `read_text`, but return bytes, for a file that declares its own encoding."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as failure:
        shown = path if len(str(path)) <= _LONGEST_PATH_SHOWN else quote(str(path))
        raise error(f"{shown}: cannot be read: {cause_of(failure)}.") from None
    if len(data) > limit:
        raise error(f"{path}: is larger than the limit of {limit // MEGABYTE} MB.")
    return data


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, and normalise the line ends."""
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as failure:
        line = failure.object.count(b"\n", 0, failure.start) + 1
        name = failure.encoding.upper()
        raise PokerError(f"line {line} is not {name} text. Save the file as UTF-8.") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
