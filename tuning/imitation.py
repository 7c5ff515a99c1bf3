"""Fit the network to the professionals: `python -m tuning.imitation pluribus.phhs --to FOLDER`."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from poker_ai.brains.pro.curves import sigmoid
from poker_ai.brains.pro.line.spot import PREFLOP
from poker_ai.brains.pro.sound import features
from poker_ai.brains.pro.sound.network import FIRST_SIZE, GOING_ON, RAISING, Layers
from poker_ai.brains.pro.weights import Weights
from poker_ai.protocol.habits import FOLDS, RAISES
from tuning.fits import fit_parser, with_part, write_weights
from tuning.gradient import Adam, Array, forward, fresh_weights, size_chances
from tuning.professionals import RealChoice, choices

ROUNDS, STEPS, BATCH, RATE, DECAY = 3, 4000, 256, 0.005, 0.15
SIZE_SPREAD = 0.2  # in log size: how far a real bet counts toward the sizes beside it


class Examples(NamedTuple):
    spots: Array
    holdings: Array  # [example, 1, feature]
    facing: Array
    may_raise: Array
    kinds: Array
    sizing: Array  # how like each of the network's sizes the raise was
    several: Array  # whether more than two were in the pot

    def some(self, rng: np.random.Generator, count: int) -> "Examples":
        picked = rng.integers(len(self.spots), size=count)
        return Examples(*(column[picked] for column in self))


def examples(fitted: Weights, made: list[RealChoice]) -> Examples:
    """Each choice as the network sees it, with ranges read by these weights."""
    rows = []
    for choice in made:
        node = choice.node(fitted)
        spot, board = node.spot, node.board
        assert board is not None
        view, sizes = features.outlook(spot, board, node.own[spot.actor], node.read), features.sizes(spot)
        sizing = np.zeros(len(features.SIZES))
        if choice.raise_to and sizes:
            apart = np.log((np.array(sizes) - spot.price) / (choice.raise_to - spot.price)) / SIZE_SPREAD
            sizing = size_chances(-0.5 * apart**2)
        seen = features.spot_features(spot, board, view, sizes), view.holdings[None, :, choice.holding].copy()
        rows.append((*seen, spot.cost > 0, bool(sizes), choice.kind, sizing, len(spot.opponents) > 1))
    return Examples(*map(np.array, zip(*rows, strict=True)))


def imitation_slopes(weights: Layers, batch: Examples, emphasis: Array = 1.0) -> Layers:
    """The slope of the mean log likelihood of what the players did."""
    log_odds, backward = forward(weights, batch.spots, batch.holdings)
    odds, went_on, raised = log_odds[:, 0], batch.kinds != FOLDS, batch.kinds == RAISES
    slope = np.empty_like(odds)
    slope[:, GOING_ON] = (went_on - sigmoid(odds[:, GOING_ON])) * batch.facing
    slope[:, RAISING] = (raised - sigmoid(odds[:, RAISING])) * (went_on & batch.may_raise)
    slope[:, FIRST_SIZE:] = (batch.sizing - size_chances(odds[:, FIRST_SIZE:])) * raised[:, None]
    return backward((slope.T * emphasis / len(slope)).T[:, None])


def agreement(weights: Layers, seen: Examples) -> str:
    odds = forward(weights, seen.spots, seen.holdings)[0][:, 0]
    going_on = np.where(seen.facing, sigmoid(odds[:, GOING_ON]), 1)
    raising = going_on * sigmoid(odds[:, RAISING]) * seen.may_raise
    chances = np.stack([1 - going_on, going_on - raising, raising])
    surprise = -np.log(chances[seen.kinds, np.arange(len(odds))] + 1e-4).mean()
    return f"agreement {(chances.argmax(axis=0) == seen.kinds).mean():.1%}, log loss {surprise:.3f}"


def after_the_flop(path: str) -> tuple[list[RealChoice], list[RealChoice]]:
    made = [choice for choice in choices(path) if choice.line.street > PREFLOP]
    return [c for c in made if c.part == "fit"], [c for c in made if c.part == "check"]


def main(path: str, fitted: Weights, to: Path) -> None:
    fitting, checking = after_the_flop(path)
    fitted = with_part(fitted, "network", fresh_weights(np.random.default_rng(0)))
    for _ in range(ROUNDS):
        rng = np.random.default_rng(0)
        seen, unseen, adam = (
            examples(fitted, fitting),
            examples(fitted, checking),
            Adam(fresh_weights(rng), DECAY, 300),
        )
        for step in range(STEPS):
            adam.climb(imitation_slopes(adam.weights, seen.some(rng, BATCH)), RATE * (1 - 0.8 * step / STEPS))
        print(f"fitted: {agreement(adam.mean, seen)}; checking: {agreement(adam.mean, unseen)}", flush=True)
        fitted = with_part(fitted, "network", adam.mean)
    write_weights(fitted, to)


if __name__ == "__main__":
    parser = fit_parser(__doc__)
    parser.add_argument("path", help="the professionals' hands")
    main(**vars(parser.parse_args()))
