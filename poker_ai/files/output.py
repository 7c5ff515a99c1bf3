"""Standard output, with errors that tell a closed pipe from a full disk."""

import errno
import io
import os
import stat
from typing import Any

from poker_ai.files import cause_of


class OutputError(OSError):
    """Standard output cannot be written, as when its disk is full."""


class Outlet(io.FileIO):
    """Standard output.

    A write raises `BrokenPipeError` if the reader has gone, and `OutputError` for any other failure.
    """

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as failure:
            is_pipe = stat.S_ISFIFO(os.fstat(self.fileno()).st_mode)
            # Windows reports a closed pipe as EINVAL.
            if failure.errno == errno.EPIPE or (is_pipe and failure.errno == errno.EINVAL):
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise OutputError(f"Standard output cannot be written: {cause_of(failure)}.") from None
