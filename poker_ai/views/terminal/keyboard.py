"""Single keys from a terminal, without waiting for Enter."""

import codecs
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

ReadKeys = Callable[[float], list[str]]

_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)|\r\n|.", re.DOTALL)
_NAMES = {
    **dict.fromkeys(("\r", "\n", "\r\n"), "enter"),
    **dict.fromkeys(("\x7f", "\b"), "backspace"),
    **dict.fromkeys(("\x1b[A", "\x1bOA"), "up"),
    **dict.fromkeys(("\x1b[B", "\x1bOB"), "down"),
    "\x1b": "escape",
    "\x04": "end",
}
_SCAN_CODE = re.compile(rb"[\0\xe0](.?)", re.DOTALL)
_ARROWS = {b"H": b"\x1b[A", b"P": b"\x1b[B"}


def split_keys(text: str) -> list[str]:
    """Printable characters as they are, and the keys of `_NAMES` by name. Others are dropped."""
    return [_NAMES.get(key, key) for key in _KEY.findall(text) if key in _NAMES or key.isprintable()]


def split_console_keys(data: bytes) -> list[str]:
    """Like `split_keys` for a Windows console, where an arrow is a prefix and a scan code.

    Keeps only ASCII.
    """
    return split_keys(_SCAN_CODE.sub(lambda key: _ARROWS.get(key[1], b""), data).decode("ascii", "ignore"))


if sys.platform == "win32":
    import msvcrt
    import time

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        """A function that returns the keys pressed, waiting up to so many seconds for one."""

        def read(timeout: float) -> list[str]:
            if not msvcrt.kbhit():
                time.sleep(timeout)
            data = b""
            while msvcrt.kbhit():
                # Not `getwch`, which returns the same value for "à" as for an arrow key's prefix.
                data += msvcrt.getch()
            return split_console_keys(data)

        yield read

else:
    import select
    import termios
    import tty

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        """A function that returns the keys pressed, waiting up to so many seconds for one."""
        terminal, decoder = sys.stdin.fileno(), codecs.getincrementaldecoder("utf-8")("ignore")
        before = termios.tcgetattr(terminal)

        def read(timeout: float) -> list[str]:
            try:
                if termios.tcgetattr(terminal)[tty.LFLAG] & termios.ICANON:  # at first, and after Ctrl-Z
                    tty.setcbreak(terminal, termios.TCSANOW)
                if not select.select([terminal], [], [], timeout)[0]:
                    return []
                data = os.read(terminal, 1024)
            except (OSError, termios.error):
                data = b""
            return split_keys(decoder.decode(data)) if data else ["end"]

        try:
            yield read
        finally:
            with suppress(termios.error):
                termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
