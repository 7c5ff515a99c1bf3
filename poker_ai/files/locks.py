"""Locks between the processes and threads that write one file."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

_SECONDS_BETWEEN_TRIES = 0.02
_MOST_DENIALS = 50


def lock(file: IO[bytes], *, wait: bool = True) -> None:
    """Lock a file until it is closed or the process ends. This does nothing on Windows or in a browser."""
    if sys.platform != "win32" and sys.platform != "emscripten":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))


@contextmanager
def sole_writer(target: str) -> Iterator[None]:
    """Wait until no other writer is in such a block for `target`, which is a real path.

    The lock is on a hidden file beside it, since `target` itself is replaced at each save.
    """
    folder, name = os.path.split(target)
    with _holding(os.path.join(folder, f".{name[:64]}.lock")):
        yield


if sys.platform == "win32":

    @contextmanager
    def _holding(path: str) -> Iterator[None]:
        """The lock is held while the file exists.

        Windows cannot delete an open file, so the `unlink` below only removes a lock that a dead process
        left.
        """
        denials = 0
        while True:
            with suppress(OSError):
                os.unlink(path)
            try:
                handle = os.open(path, os.O_CREAT | os.O_EXCL)
                break
            except FileExistsError:
                pass
            except PermissionError:  # also raised for a moment while the last writer's file is deleted
                denials += 1
                if denials > _MOST_DENIALS:
                    raise
            time.sleep(_SECONDS_BETWEEN_TRIES)
        try:
            yield
        finally:
            os.close(handle)
            with suppress(OSError):
                os.unlink(path)

else:

    @contextmanager
    def _holding(path: str) -> Iterator[None]:
        while True:
            with open(path, "ab") as file:
                with suppress(OSError):  # some network drives have no locks
                    lock(file)
                if _is_at(file, path):  # else the writer before us removed it while we waited
                    try:
                        yield
                    finally:
                        with suppress(OSError):
                            os.unlink(path)
                    return


def _is_at(file: IO[bytes], path: str) -> bool:
    try:
        return os.path.samestat(os.fstat(file.fileno()), os.stat(path))
    except FileNotFoundError:
        return False
