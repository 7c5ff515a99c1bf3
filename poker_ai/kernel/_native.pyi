from collections.abc import Callable, Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

def hand_strength(cards: Any) -> int: ...
def teach_cards(
    card_type: type, spellings: Mapping[str, int], read_hand: Callable[[Any], Sequence[int]], /
) -> None: ...
def paths() -> tuple[str, ...]: ...
def strengths(path: str, cards: NDArray[Any], out: NDArray[Any], /) -> int: ...
def rank(
    path: str, board: bytes, runouts: NDArray[Any], holdings: NDArray[Any], levels: NDArray[Any], /
) -> int: ...
def sweep(
    path: str,
    holdings: NDArray[Any],
    levels: NDArray[Any],
    weights: NDArray[Any],
    share: NDArray[Any],
    total: NDArray[Any],
    square: NDArray[Any],
    tied: NDArray[Any] | None = None,
    /,
) -> int: ...
def showdowns(board: bytes, dead: bytes, deals: NDArray[Any], out: NDArray[Any], /) -> int: ...
def sample(
    path: str,
    board: bytes,
    dead: bytes,
    hands: bytes,
    sizes: NDArray[Any],
    combos: NDArray[Any],
    weights: NDArray[Any],
    players: int,
    seed: int,
    first_block: int,
    trials: int,
    out: NDArray[Any],
    /,
) -> int: ...
def street_features(
    board: bytes, cards: NDArray[Any], strengths: NDArray[Any], rows: NDArray[Any], /
) -> int: ...
def turn_features(
    spot: NDArray[Any],
    board: bytes,
    cards: NDArray[Any],
    strengths: NDArray[Any],
    combos: NDArray[Any],
    ranges: NDArray[Any],
    equities: NDArray[Any],
    showdowns: NDArray[Any],
    out: NDArray[Any],
    rows: NDArray[Any],
    /,
) -> int: ...
def run_network(
    path: str,
    weights: NDArray[Any],
    width: int,
    head_width: int,
    spot: NDArray[Any],
    street_rows: NDArray[Any],
    turn_rows: NDArray[Any],
    out: NDArray[Any],
    /,
) -> int: ...
def solve(
    path: str,
    sizes: NDArray[Any],
    nodes: NDArray[Any],
    leaves: NDArray[Any],
    prices: NDArray[Any],
    holdings: NDArray[Any],
    levels: NDArray[Any],
    bucket_of: NDArray[Any],
    buckets: int,
    unblocked: float,
    ranges: NDArray[Any],
    locks: NDArray[Any],
    memory: NDArray[Any],
    player: int,
    schedule: NDArray[Any],
    values: NDArray[Any] | None,
    /,
) -> int: ...
