"""Reading and writing the bridge's lines on a process's standard streams."""

import atexit
import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from poker_ai.bridge.session import Bridge
from poker_ai.bridge.wire import MAX_LINE_BYTES, size_limit
from poker_ai.files.output import Outlet

_STDIN, _STDOUT, _STDERR = range(3)
_LINE_END = len(b"\r\n")
_SKIP_BYTES = 1 << 16


def serve(bridge: Bridge, source: IO[bytes], sink: IO[bytes]) -> None:
    """Answer each line of `source` until it ends."""
    for line in read_lines(source):
        sink.write(bridge.answer(line))
        sink.flush()


def read_lines(source: IO[bytes]) -> Iterator[bytes]:
    """Yield each line. An overlong line is cut just past its limit, and the rest is discarded unbuffered."""
    while line := source.readline(MAX_LINE_BYTES + _LINE_END):
        if not line.endswith(b"\n") and len(line) > MAX_LINE_BYTES:
            line += source.readline(size_limit(line) + _LINE_END - len(line))
            rest = line
            while rest and not rest.endswith(b"\n"):
                rest = source.readline(_SKIP_BYTES)
        yield line


def claim_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Keep standard input and output for the bridge alone, for the rest of the process's life.

    Whatever else prints, be it Python, a C library or a child process, prints to standard error, and
    whatever else reads finds no input.
    """
    nothing = os.open(os.devnull, os.O_RDWR)
    while nothing <= _STDERR:  # a standard stream was closed at start-up, and the null device now fills it
        nothing = os.open(os.devnull, os.O_RDWR)
    source, sink = os.fdopen(os.dup(_STDIN), "rb"), io.BufferedWriter(Outlet(os.dup(_STDOUT), "wb"))
    os.dup2(nothing, _STDIN)
    os.dup2(_STDERR, _STDOUT)
    os.close(nothing)
    sys.stdout = sys.stderr
    atexit.register(_close_quietly, sink)
    return source, sink


def _close_quietly(sink: IO[bytes]) -> None:
    """Ignore a failed flush of an unsent answer, which Python 3.13 would otherwise report at exit."""
    with suppress(OSError):
        sink.close()
