"""The tables that self-play is dealt at: seats, stacks, forced bets, structures and prizes."""

import numpy as np
from numpy.random import Generator

from poker_ai.kernel.layout import MAX_PLAYERS, SPOT
from poker_ai.odds.bubble_factors import NO_PRIZES, all_ins, factors_of

# As `Table` in c/self_play.h.
TABLE = np.dtype([("spot", SPOT), ("all_ins", np.float32, (MAX_PLAYERS,) * 3), ("has_prizes", np.int64)])
SEATS = {2: 0.32, 3: 0.08, 4: 0.06, 5: 0.07, 6: 0.31, 7: 0.04, 8: 0.05, 9: 0.05, 10: 0.02}
SEATS_WITH_PRIZES = {2: 0.02, 3: 0.2, 4: 0.25, 5: 0.16, 6: 0.16, 7: 0.07, 8: 0.07, 9: 0.05, 10: 0.02}
STRUCTURES = {0: 0.88, 1: 0.05, 2: 0.07}  # no-limit, pot-limit and fixed limit
SMALL_BLINDS = {0.5: 0.9, 0.4: 0.04, 1 / 3: 0.02, 0.0: 0.02, 1.0: 0.02}
PAYOUTS = [[50, 30, 20]] * 3 + [[65, 35]] * 2 + [[40, 30, 20, 10], [1, 1], [1, 1, 1], [30, 22, 16, 12, 9]]
# The share of tables with prizes; and how many stack depths share one set of bubble factors.
WITH_PRIZES, SCALINGS = 0.27, 2
ONLOOKERS_GAINS = (
    -0.5,
    6,
)  # the limits on what an all-in is worth to a third player, in multiples of its stake


def draw_tables(count: int, random: Generator) -> np.ndarray:
    """Each has the spot before the first move. One with no blinds is a bomb pot."""
    tables = np.zeros(count, TABLE)
    for number, table in enumerate(tables):
        spot = table["spot"]
        if number >= WITH_PRIZES * count:
            _cash_game(spot, random)
            continue
        if number % SCALINGS == 0:
            shares, results = _tournament(random)
        spot["gain"], spot["loss"] = factors_of(results)
        if results is not None:
            table["all_ins"][np.ix_(*map(range, results.shape))] = results.clip(*ONLOOKERS_GAINS)
            table["has_prizes"] = 1
        _seat(spot, shares * _log_uniform(random, 4, 70), random.random() < 0.6, random)
    return tables


def _cash_game(table: np.void, random: Generator) -> None:
    depths = [
        100,
        200,
        _log_uniform(random, 25, 150),
        _log_uniform(random, 2, 30),
        _log_uniform(random, 100, 500),
    ]
    depth = random.choice(depths, p=[0.3, 0.1, 0.24, 0.23, 0.13])
    spread = random.choice([0, 0, 0.25, 0.7])
    stacks = depth * np.exp(random.normal(0, spread, _pick(random, SEATS)))
    table["gain"], table["loss"] = NO_PRIZES
    table["structure"] = _pick(random, STRUCTURES)
    _seat(table, stacks, random.random() < (0.45 if depth < 40 else 0.12), random)
    house_rule = random.random() if stacks.min() > 10 else 1
    if house_rule < 0.02:  # a bomb pot
        table["bet"] = table["paid"] = table["price"] = 0
        table["dead"] = len(stacks) * random.uniform(1, 4)
    elif house_rule < 0.05 and len(stacks) > 3 and table["structure"] != 2:  # a straddle
        _post(table, 2, 2)
        table["price"] = table["least_raise"] = 2


def _tournament(random: Generator) -> tuple[np.ndarray, np.ndarray | None]:
    """Random stacks of about 1, and what each all-in between them is worth."""
    stacks = np.exp(random.normal(0, random.uniform(0.1, 1.1), _pick(random, SEATS_WITH_PRIZES))).clip(0.05)
    payouts, others = PAYOUTS[random.integers(len(PAYOUTS))], []
    if random.random() < 0.15 or len(stacks) == 2:
        others = (1000 * np.exp(random.normal(0, 0.6, random.integers(1, 20)))).tolist()
    elif random.random() < 0.12:  # a satellite's bubble
        payouts = [1] * (len(stacks) - 1)
    heed = 1 if random.random() < 0.85 else random.random()
    return stacks, all_ins(payouts, (1000 * stacks).astype(int).tolist(), others, heed)


def _seat(table: np.void, stacks: np.ndarray, has_antes: bool, random: Generator) -> None:
    seats = table["seats"] = len(stacks)
    table["stack"][:seats], table["live"][:seats] = stacks.clip(0.6), 1
    table["price"] = table["least_raise"] = 1
    table["aggressor"] = -1
    if has_antes:
        table["dead"] = 1 if random.random() < 0.6 else seats * random.uniform(0.05, 0.3)
    _post(table, int(seats == 2), _pick(random, SMALL_BLINDS))
    _post(table, int(seats > 2), 1)


def _post(table: np.void, seat: int, blind: float) -> None:
    table["bet"][seat] = table["paid"][seat] = min(blind, table["stack"][seat])
    table["stack"][seat] -= table["bet"][seat]
    table["actor"] = (seat + 1) % table["seats"]


def _pick(random: Generator, chances: dict[float, float]) -> float:
    return list(chances)[np.searchsorted(np.cumsum(list(chances.values())), 0.999999 * random.random())]


def _log_uniform(random: Generator, low: float, high: float) -> float:
    return low * (high / low) ** random.random()
