"""Random streams derived from one seed.

Each stream is BLAKE2b in counter mode under a key of its own. Unlike a Mersenne Twister, its output
gives away neither its key nor a sibling's, it costs almost nothing to start, and it does not change
with the version of Python. The deck draws on it, so its bytes are fixed for good.
"""

import operator
import os
import random
from hashlib import blake2b
from typing import Any
from unicodedata import normalize

from poker_ai.errors import PokerError, quote

Seed = int | str

_BLOCK_BITS = 512
_MAX_SEED_BITS = 4096


def resolve_seed(seed: object) -> Seed:
    """Check a caller's seed, or take one from the operating system if there is none."""
    if seed is None:
        return int.from_bytes(os.urandom(16))
    if isinstance(seed, str):
        return seed
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise PokerError(f"A seed is a whole number or text, not {quote(seed)}.")
    number = operator.index(seed)
    if number.bit_length() > _MAX_SEED_BITS:
        raise PokerError(f"A seed has at most {_MAX_SEED_BITS} bits.")
    return number


def derive_key(seed: Seed, *labels: Seed) -> bytes:
    """Return a one-way key for the stream that `labels` name under `seed`.

    Text is normalised, so that "ë" gives the same key whether it is one code point or two.
    """
    parts = (normalize("NFC", str(part)).encode("utf-8", "surrogatepass") for part in (seed, *labels))
    return blake2b(b"".join(b"%d:%b" % (len(part), part) for part in parts), digest_size=32).digest()


def derive_seed(seed: Seed, *labels: Seed) -> int:
    """A 64-bit seed for the stream that `labels` name under `seed`."""
    return int.from_bytes(derive_key(seed, *labels)[:8])


class Stream(random.Random):
    """A `random.Random` on a derived key. Calling it is the same as `random()`."""

    _drawn = 0
    gauss_next = None

    def __init__(self, key: bytes = b"") -> None:
        self._key = key

    @classmethod
    def of(cls, seed: Seed, *labels: Seed) -> "Stream":
        return cls(derive_key(seed, *labels))

    def fork(self, number: int) -> "Stream":
        """This stream's `number`th child, which cannot be traced back to it."""
        return Stream(blake2b(b"%b/%d" % (self._key, number), digest_size=32).digest())

    def _block(self) -> bytes:
        self._drawn += 1
        return blake2b(b"%b#%d" % (self._key, self._drawn)).digest()

    def random(self) -> float:
        return (int.from_bytes(self._block()[:7]) >> 3) * 2.0**-53

    __call__ = random

    def getrandbits(self, k: int, /) -> int:
        if k < 0:
            raise ValueError("The number of bits cannot be negative.")
        blocks = -(-k // _BLOCK_BITS)
        return int.from_bytes(b"".join([self._block() for _ in range(blocks)])) >> (blocks * _BLOCK_BITS - k)

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.setstate((derive_key(resolve_seed(a)), 0, None))

    def getstate(self) -> tuple[Any, ...]:
        return self._key, self._drawn, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._key, self._drawn, self.gauss_next = state

    def __repr__(self) -> str:
        return "Stream()"
