"""Users' files: reading them as people save them, and writing them whole or not at all."""

import os

FilePath = str | os.PathLike[str]

MEGABYTE = 1 << 20


def cause_of(failure: Exception) -> str:
    """Why the operating system refused, in words that can end a sentence."""
    return (getattr(failure, "strerror", None) or str(failure)).lower()
