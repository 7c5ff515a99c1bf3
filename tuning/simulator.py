"""The self-play tables, in `tuning/c/`. They are compiled with the kernel's own features and network."""

import ctypes
import hashlib
import os
import subprocess
from ctypes import Structure, c_float, c_int, c_int64, c_void_p
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from poker_ai import kernel
from poker_ai.brains.holdings import COMBOS
from poker_ai.brains.pro.likelihoods import STRAYS
from poker_ai.brains.pro.starting_hands import WHOLE, starting_hands
from poker_ai.kernel.layout import (
    RAISE_SLOTS,
    SPOT_FEATURES,
    STREET_FEATURES,
    TURN_FEATURES,
    Network,
    aligned,
)

SOURCES, KERNEL = Path(__file__).with_name("c"), Path(kernel.__file__).with_name("c")
BUILD = Path(__file__).parent.parent / "build" / "tuning"
MOVES, HOLDING_FEATURES = 2 + RAISE_SLOTS, STREET_FEATURES + TURN_FEATURES
SAMPLE = 128
EXPLORATION = 0.12  # the share of heads-up moves that are drawn uniformly from the menu
BIASED_HANDS = 0.25  # the share of hands that begin with biased players


class Batch(NamedTuple):
    """Turns, each with a few holdings. A seat's turns in a hand follow each other, with the same holdings."""

    spot: np.ndarray  # [turn, feature]
    features: np.ndarray  # [turn, holding, feature]
    units: np.ndarray  # [turn, move]: the scale of the move's value in pots, or 0 if it is not offered
    log_prior: np.ndarray  # [turn, move]: the rule-based part of the prior, from `find_prior`
    familiar: np.ndarray  # 0 to 1: how like the professionals' game this turn is
    chance: np.ndarray  # the probability with which the move was sampled
    pot_ratio: np.ndarray  # the pot at the seat's next turn over this one's, or 0 if it had none
    weight: np.ndarray  # [turn, holding], as are the next five. A turn's weights sum to about 1
    call: np.ndarray  # what a call is worth in pots, if nobody bets again
    defence: np.ndarray  # what calling or raising gains against an exploiting bluffer: see c/defence.c
    reward: np.ndarray  # `Turn` in c/self_play.h explains these three
    carry: np.ndarray
    mass: np.ndarray
    move: np.ndarray
    next: np.ndarray  # the index of the seat's next turn
    street: np.ndarray

    @classmethod
    def empty(cls, turns: int, holdings: int) -> "Batch":
        shapes = [
            (SPOT_FEATURES,),
            (holdings, HOLDING_FEATURES),
            (MOVES,),
            (MOVES,),
            (),
            (),
            (),
            *[(holdings,)] * 6,
        ]
        floats = [np.ones((turns, *shape), np.float32) for shape in shapes]
        return cls(*floats, *np.zeros((3, turns), np.int64))


class _Batch(Structure):
    _fields_ = [
        *((name, c_int64) for name in ("size", "holdings", "filled")),
        *((name, c_void_p) for name in Batch._fields),
    ]


class _Network(Structure):
    _fields_ = [("weights", c_void_p), *((name, c_int) for name in Network._fields[1:])]


class _Settings(Structure):
    _fields_ = [
        ("policy", _Network),
        *((name, c_void_p) for name in ("wins", "meets", "cards", "levels", "combos", "tables")),
        ("table_count", c_int64),
        *((name, c_float) for name in (*STRAYS._fields, "exploration", "biased_hands")),
    ]


class Simulator:
    """`sample` is how many holdings are played after the flop."""

    def __init__(self, tables: np.ndarray, sample: int) -> None:
        self._library, hands = compiled(sample), starting_hands()
        wins, meets = (np.pad(each.T / 12, ((0, 0), (0, 7))) for each in (hands.wins / WHOLE, hands.meets))
        matrices = [aligned(each) for each in (wins, meets)]
        self._arrays = [*matrices, hands.cards, hands.levels, COMBOS, tables]

    def fill(self, batch: Batch, policy: Network, seed: int) -> int:
        """Play until the batch is full, and return the number of hands. Threads may call it at once."""
        network = _Network(policy.weights.ctypes.data, *policy[1:])
        arrays = [array.ctypes.data for array in self._arrays]
        settings = _Settings(network, *arrays, len(self._arrays[-1]), *STRAYS, EXPLORATION, BIASED_HANDS)
        rows = _Batch(*batch.weight.shape, 0, *(array.ctypes.data for array in batch))
        hands: int = self._library.fill_batch(
            ctypes.byref(settings), ctypes.c_uint64(seed), ctypes.byref(rows)
        )
        if not hands:
            raise MemoryError
        batch.weight[rows.filled :] = batch.pot_ratio[rows.filled :] = 0
        return hands


@cache
def compiled(sample: int = SAMPLE) -> ctypes.CDLL:
    """Compile and load the simulator, with GCC or Clang.

    The build is for this processor and may reorder sums, so results can differ between machines.
    """
    flags = [
        "-O3",
        "-march=native",
        "-mtune=generic",  # some tunings keep loops to half a register
        "-ffast-math",
        "-fopenmp-simd",
        "-fPIC",
        f"-DSAMPLE={sample}",
        f"-I{KERNEL}",
    ]
    if "avx512" in kernel.available_paths():
        flags.append("-mprefer-vector-width=512")
    texts = [path.read_bytes() for folder in (SOURCES, KERNEL) for path in sorted(folder.glob("*.[ch]"))]
    library = BUILD / f"self-play-{hashlib.sha256(repr([texts, flags]).encode()).hexdigest()[:12]}.so"
    if not library.exists():
        BUILD.mkdir(parents=True, exist_ok=True)
        files = [
            *SOURCES.glob("*.c"),
            *(KERNEL / f"{name}.c" for name in ("features", "payoffs", "strength")),
        ]
        with TemporaryDirectory(dir=BUILD) as work:
            compiler = os.environ.get("CC", "cc")
            subprocess.run([compiler, *flags, "-c", *files], cwd=work, check=True)
            # Linked with -ffast-math, it would change the arithmetic of the whole process as it loads.
            subprocess.run(
                [compiler, "-shared", *Path(work).glob("*.o"), "-o", "new", "-lm"], cwd=work, check=True
            )
            Path(work, "new").replace(library)
    return ctypes.CDLL(str(library))
