"""A look-up table, in the EQPH format, of every heads-up result before the flop.

docs/reference/cards.md has the file's layout.
"""

import struct
import threading
from collections.abc import Callable
from itertools import permutations
from typing import Any

import numpy as np

from poker_ai import kernel
from poker_ai.kernel import HOLDINGS
from poker_ai.kernel.layout import WHOLE_POT, Bytes, Integers
from poker_ai.odds.question import MASKS
from poker_ai.odds.threads import MAX_THREADS, in_order, whole_number

RUNOUTS = 1_712_304
_COMBOS = len(HOLDINGS)
_ENTRY_SIZE = 6
_HEADER = struct.pack("<4sHHHHI", b"EQPH", 1, _ENTRY_SIZE, _COMBOS, 1, RUNOUTS)
_SIZE = len(_HEADER) + _ENTRY_SIZE * (_COMBOS * (_COMBOS - 1) // 2)
_MATCHUPS_PER_JOB = 32

# The file numbers cards in its own way: 4 * rank + suit, with ranks from the two up and suits c, d, h, s.
_FILE_CARDS = np.array([4 * ((card - 1) % 13) + "cdhs".index("shcd"[card // 13]) for card in range(52)])

_entries: "Bytes | None" = None
_loading = threading.Lock()


def load_preflop_hu_table(data: bytes) -> bool:
    """Load a table that makes exact heads-up equity before the flop a look-up, for the rest of the process.

    Args:
        data: The contents of a table file in the EQPH format.

    Returns:
        True if the table was loaded. False if one is loaded already, or if `data` is not such a table.
    """
    global _entries
    try:
        view = memoryview(data)
    except (TypeError, ValueError):
        return False
    with _loading:
        if _entries is not None or view.nbytes != _SIZE:
            return False
        whole = data if type(data) is bytes else view.tobytes()
        if not whole.startswith(_HEADER):
            return False
        _entries = np.frombuffer(whole, np.uint8, offset=len(_HEADER)).reshape(-1, 2, 3)
    return True


def is_preflop_hu_table_loaded() -> bool:
    """Say whether `load_preflop_hu_table` has loaded a table.

    Returns:
        True if exact heads-up equity before the flop, with no dead cards, is now a look-up.
    """
    return _entries is not None


def _pair_index(one: Any, other: Any, count: int) -> Any:
    low, high = np.minimum(one, other), np.maximum(one, other)
    return low * (2 * count - 1 - low) // 2 + high - low - 1


def look_up(deals: Bytes) -> tuple[Integers, Any]:
    """Return the counts that the kernel's `showdowns` gives for heads-up deals, and a mask of the deals that
    have a valid entry in the table.
    """
    assert _entries is not None
    cards = _FILE_CARDS[deals]
    first, second = _pair_index(cards[:, ::2], cards[:, 1::2], 52).T
    wins, chops = (
        (_entries[_pair_index(first, second, _COMBOS)] * np.array([1, 1 << 8, 1 << 16])).sum(axis=2).T
    )
    losses = RUNOUTS - wins - chops
    counts = np.empty((len(deals), 2, 3), np.int64)
    counts[:, :, 0] = np.where(first < second, [wins, losses], [losses, wins]).T
    counts[:, :, 1] = chops[:, None]
    counts[:, :, 2] = counts[:, :, 0] * WHOLE_POT + counts[:, :, 1] * (WHOLE_POT // 2)
    return counts, (losses >= 0) & (losses < RUNOUTS)


def build_preflop_table(threads: int = 1, progress: Callable[[int, int], object] | None = None) -> bytes:
    """Return the table file's contents. `progress` is called with the matchups done and their total."""
    threads = whole_number(threads, "threads", MAX_THREADS)
    # The file's combos have the order of HOLDINGS, in its own numbering of the cards.
    first, second = np.triu_indices(_COMBOS, 1)
    apart = MASKS[first] & MASKS[second] == 0
    kinds, swapped = _kinds(first[apart], second[apart])
    distinct, kind_of = np.unique(kinds, return_inverse=True)
    hands = np.argsort(_FILE_CARDS).astype(np.uint8)[HOLDINGS]
    deals = np.hstack([hands[distinct // _COMBOS], hands[distinct % _COMBOS]])

    path, results = kernel.active(), []
    jobs = (deals[start : start + _MATCHUPS_PER_JOB] for start in range(0, len(deals), _MATCHUPS_PER_JOB))
    for some in in_order(lambda job: path.showdowns(b"", b"", job), jobs, threads):
        results.append(some)
        if progress:
            progress(min(len(results) * _MATCHUPS_PER_JOB, len(deals)), len(deals))

    entries = np.zeros((len(first), 2), "<u4")
    entries[apart] = np.concatenate(results)[kind_of, swapped, :2]
    return _HEADER + entries.view(np.uint8).reshape(-1, 4)[:, :3].tobytes()


def _kinds(first: Any, second: Any) -> tuple[Any, Any]:
    """Return each matchup's canonical form, which is its lowest number under any swap of suits, and 1 where
    that form has the seats swapped.
    """
    least = np.full(len(first), 2 * _COMBOS**2, np.int32)
    for suits in permutations(range(4)):
        cards = HOLDINGS // 4 * 4 + np.array(suits)[HOLDINGS % 4]
        renamed = _pair_index(cards[:, 0], cards[:, 1], 52).astype(np.int32)
        one, other = renamed[first], renamed[second]
        np.minimum(
            least, 2 * (np.minimum(one, other) * _COMBOS + np.maximum(one, other)) + (one > other), out=least
        )
    return least // 2, least % 2
