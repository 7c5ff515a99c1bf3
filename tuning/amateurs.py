"""Fit the prices of `normal` to real amateurs: `python -m tuning.amateurs amateurs.phhs`.

It prints the prices at which the brain makes each kind of move, with each kind of hand, as often as they did.
They go in `poker_ai/brains/pro/prices.py`.
"""

import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from poker_ai.brains.pro.choosing import TEMPERATURE, Choices
from poker_ai.brains.pro.prices import NORMAL, Prices
from poker_ai.brains.pro.pricing import prices_at
from poker_ai.brains.pro.weights import shipped_weights
from poker_ai.lab.ghosts.evidence import RealChoice, chances_of, with_his_holding
from poker_ai.protocol.habits import RAISES
from tuning.real_hands import choices

# `chases` is left out. Amateurs often fold weak draws, and a price for that would fold strong draws too.
FITTED = (
    "enters",
    "opens",
    "defends",
    "reraises",
    "continues",
    "pays_off",
    "bets",
    "raises",
    "bluffs",
    "traps",
)
NUDGE, ROUNDS, HANDS = 1e-3, 10, 2000


class Seen(NamedTuple):
    choice: Choices  # narrowed to the holding that the player really had
    slopes: np.ndarray  # [price, kind of move]: the derivative of each move's bonus by each price
    kind: int


def seen_of(choice: RealChoice) -> Seen:
    one = with_his_holding(choice)
    slopes = [prices_at(one.turn, Prices(**{name: NUDGE}))[:, 0] / NUDGE for name in FITTED]
    return Seen(one, np.array(slopes), min(choice.row, RAISES))


def fit(seen: Sequence[Seen], prices: Prices) -> Prices:
    """Fit the prices by Newton's method.

    Carelessness is not fitted, because a crowd of players looks far more random than any one of them.
    """
    slopes, made = np.array([each.slopes for each in seen]), np.eye(3)[[each.kind for each in seen]]
    for _ in range(ROUNDS):
        chances = chances_of([each.choice for each in seen], prices)
        centred = slopes - slopes @ chances[:, :, None]
        curvature = np.einsum("nik,njk,nk->ij", centred, centred, chances) + np.eye(len(FITTED))
        steps = np.linalg.solve(curvature, np.einsum("nik,nk->i", slopes, made - chances))
        # No choice has a lower temperature, so a step this small cannot overshoot.
        steps = steps.clip(-1, 1) * TEMPERATURE
        moved = zip(FITTED, steps.tolist(), strict=True)
        prices = prices._replace(**{name: round(getattr(prices, name) + step, 3) for name, step in moved})
    return prices


def main(path: str) -> None:
    parts: dict[str, list[Seen]] = {"fit": [], "check": []}
    for part, choice in choices(path, shipped_weights(), HANDS):
        parts[part].append(seen_of(choice))
    fitted, check = fit(parts["fit"], NORMAL), parts["check"]
    print({name: getattr(fitted, name) for name in FITTED})
    made = np.eye(3)[[each.kind for each in check]]
    for name, prices in ("with no prices", Prices()), ("as fitted", fitted):
        score = np.square(chances_of([each.choice for each in check], prices) - made).sum(axis=1).mean()
        print(f"Brier score on {len(check):,} other choices, {name}: {score:.4f}")


if __name__ == "__main__":
    main(sys.argv[1])
