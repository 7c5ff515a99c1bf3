"""Fit the sound policy's named numbers: `python -m tuning.numbers pluribus.phhs --to FOLDER`.

Each rate is solved so that the policy makes a move as often as the professionals did, with their cards and
in their spots, and each size is their median. The rest guard against play that the professionals never met.
`--probe NAME ...` searches those: it keeps a step only if the full probe wins clearly less for it.
"""

import statistics
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from poker_ai import register_personality, run_probe
from poker_ai.brains.holdings import STARTING_HAND_OF
from poker_ai.brains.pro.line.spot import FLOP, PREFLOP, RIVER, TURN, Spot
from poker_ai.brains.pro.ranges.following import Node
from poker_ai.brains.pro.sound import features
from poker_ai.brains.pro.sound.certainties import settled
from poker_ai.brains.pro.sound.postflop import postflop_odds
from poker_ai.brains.pro.sound.preflop import preflop_odds
from poker_ai.brains.pro.weights import Weights
from poker_ai.protocol.habits import FOLDS, RAISES
from tuning.fits import fit_parser, with_part, write_weights
from tuning.professionals import RealChoice, choices

HALVINGS = 10
STEP, SMALLEST_STEP = 0.25, 0.1  # of a number's size, and in its own units

Where = Callable[[Spot], bool]
Seen = tuple[RealChoice, Node]


def first_in(behind: int) -> Where:
    return lambda spot: spot.street == PREFLOP and not (spot.raises or spot.callers) and spot.behind == behind


def unbet(street: int) -> Where:
    return lambda spot: spot.street == street and not spot.raises


def facing_a_raise(raises: int) -> Where:
    return lambda spot: spot.street == PREFLOP and spot.raises == raises


def limped_to_the_big_blind(spot: Spot) -> bool:
    return spot.street == PREFLOP and not spot.cost


# A number, the spots that it governs, the move that it makes likelier, and the bounds to search.
RATES: dict[str, tuple[Where, str, float, float]] = {
    "lojack_opens": (first_in(5), "goes on", 0.05, 0.95),
    "hijack_opens": (first_in(4), "goes on", 0.05, 0.95),
    "cutoff_opens": (first_in(3), "goes on", 0.05, 0.95),
    "button_opens": (first_in(2), "goes on", 0.05, 0.95),
    "small_blind_enters": (first_in(1), "goes on", 0.4, 0.95),
    "small_blind_raises": (first_in(1), "raises", 0.05, 0.6),
    "big_blind_raises": (limped_to_the_big_blind, "raises", 0.05, 0.95),
    "raise_lean": (facing_a_raise(1), "raises", -3, 3),
    "more_flop_bets": (unbet(FLOP), "raises", -3, 3),
    "more_turn_bets": (unbet(TURN), "raises", -3, 3),
    "more_river_bets": (unbet(RIVER), "raises", -3, 3),
    "more_raises": (lambda spot: spot.street in (FLOP, TURN) and spot.raises == 1, "raises", -3, 3),
}
SIZES: dict[str, Where] = {
    "open_size": lambda spot: any(first_in(behind)(spot) for behind in range(2, 6)),
    "small_blind_size": first_in(1),
    "three_bet_size": lambda spot: (
        facing_a_raise(1)(spot) and not spot.callers and spot.actor > spot.aggressor
    ),
    "four_bet_size": lambda spot: (
        facing_a_raise(2)(spot) and not spot.callers and spot.actor > spot.aggressor
    ),
}


def changed(fitted: Weights, name: str, value: float) -> Weights:
    return with_part(fitted, "numbers", {**fitted.numbers, name: value})


def solve(fitted: Weights, name: str, seen: list[Seen]) -> float:
    where, move, low, high = RATES[name]
    seen = [(choice, node) for choice, node in seen if where(node.spot)]
    made = sum(choice.kind == RAISES if move == "raises" else choice.kind != FOLDS for choice, _ in seen)
    views = {
        node: features.outlook(node.spot, node.board, node.own[node.spot.actor], node.read)
        for _, node in seen
        if node.board
    }

    def expected(trial: Weights) -> float:
        tables = {}
        for node in {node for _, node in seen}:
            spot, board = node.spot, node.board
            if board:
                odds = postflop_odds(trial, spot, board, views[node], features.sizes(spot))
            else:
                odds = preflop_odds(trial, spot, node.own[spot.actor], node.read)
            table = settled(odds, spot, board)
            tables[node] = table.column(RAISES) if move == "raises" else 1 - table.column(FOLDS)
        return sum(tables[node][c.holding if node.board else STARTING_HAND_OF[c.holding]] for c, node in seen)

    for _ in range(HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if expected(changed(fitted, name, middle)) < made else (low, middle)
    return round((low + high) / 2, 2)


def lost_to_the_probe(fitted: Weights, hands: int) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        write_weights(fitted, Path(folder))
        register_personality("trial", weights=folder)
    result = run_probe("trial", hands, seed="numbers", difficulty="hard", jobs=None)
    return result.mbb_per_hand, result.ci95 or 0.0


def search(fitted: Weights, name: str, hands: int) -> float:
    best = float(fitted.numbers[name])
    least, margin = lost_to_the_probe(fitted, hands)
    step = max(STEP * abs(best), SMALLEST_STEP * (abs(best) > SMALLEST_STEP or not best))
    for direction in (step, -step):
        while (lost := lost_to_the_probe(changed(fitted, name, best + direction), hands)[0]) < least - margin:
            best, least = best + direction, lost
    return best


def main(path: str, fitted: Weights, to: Path, probe: list[str], probe_hands: int) -> None:
    seen = [(choice, choice.node(fitted)) for choice in choices(path) if choice.part == "fit"]
    for name in (*SIZES, *RATES, *probe):
        if name in SIZES:
            raises = [
                c.raise_to / node.spot.price for c, node in seen if c.raise_to and SIZES[name](node.spot)
            ]
            value = round(statistics.median(raises), 2)
        else:
            value = solve(fitted, name, seen) if name in RATES else search(fitted, name, probe_hands)
        print(f"{name}: {float(fitted.numbers[name]):g} -> {value:g}", flush=True)
        fitted = changed(fitted, name, value)
    write_weights(fitted, to)


if __name__ == "__main__":
    parser = fit_parser(__doc__)
    parser.add_argument("path", help="the professionals' hands")
    parser.add_argument(
        "--probe", nargs="+", default=[], metavar="NAME", help="numbers to search against the probe"
    )
    parser.add_argument("--probe-hands", type=int, default=4000, metavar="N")
    main(**vars(parser.parse_args()))
