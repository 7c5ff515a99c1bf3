"""The self-play tables, in `tuning/c/`. They are compiled with the kernel's own features and network."""

import ctypes
import hashlib
import os
import subprocess
from ctypes import Structure, c_float, c_int, c_int64, c_void_p
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from poker_ai import kernel
from poker_ai.brains.holdings import COMBOS
from poker_ai.brains.pro.likelihoods import STRAYS
from poker_ai.brains.pro.starting_hands import WHOLE, starting_hands
from poker_ai.kernel.layout import Network, aligned
from tuning.batches import Batch, RiverBatch

SOURCES, KERNEL = Path(__file__).with_name("c"), Path(kernel.__file__).with_name("c")
BUILD = Path(__file__).parent.parent / "build" / "tuning"
SAMPLE = 128
EXPLORATION = 0.12  # the share of heads-up moves that are drawn uniformly from the menu
BIASED_HANDS = 0.25  # the share of hands that begin with biased players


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

    def fill(self, batch: Batch, rivers: RiverBatch, policy: Network, seed: int) -> int:
        """Play until `batch` is full, and return the number of hands. Threads may call it at once."""
        network = _Network(policy.weights.ctypes.data, *policy[1:])
        arrays = [array.ctypes.data for array in self._arrays]
        settings = _Settings(network, *arrays, len(self._arrays[-1]), *STRAYS, EXPLORATION, BIASED_HANDS)
        structs = _struct(batch), _struct(rivers)
        hands: int = self._library.fill_batch(ctypes.byref(settings), ctypes.c_uint64(seed), *structs)
        if not hands:
            raise MemoryError
        filled, rivers_filled = (struct[2] for struct in structs)
        batch.turns.weight[filled:] = batch.pot_ratio[filled:] = rivers.turns.weight[rivers_filled:] = 0
        return hands


def _struct(batch: Batch | RiverBatch) -> ctypes.Array:
    """The batch for C: its size, its holdings, how much of it is filled, and a pointer to each array."""
    words = [*batch.turns.weight.shape, 0, *(array.ctypes.data for array in (*batch.turns, *batch[1:]))]
    return (c_int64 * len(words))(*words)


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
