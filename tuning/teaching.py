"""Fit the network to the solver as well: `python -m tuning.teaching pluribus.phhs --to FOLDER`.

It learns the solver's chances on heads-up turns and rivers, and above all to avoid what costs most there.
Elsewhere it is held to what it did, and everywhere a little to the professionals. A round's spots come from
the last round's play, since a river is only as good as the ranges that it is given.
"""

from functools import partial
from pathlib import Path

import numpy as np

from poker_ai.brains.pro.curves import ramp, sigmoid
from poker_ai.brains.pro.line.spot import TURN
from poker_ai.brains.pro.sound.certainties import RARE
from poker_ai.brains.pro.sound.network import FIRST_SIZE, GOING_ON, RAISING, Layers
from poker_ai.brains.pro.weights import Weights
from poker_ai.lab.workers import run_on_workers, usable_cores
from tuning.fits import fit_parser, with_part, write_weights
from tuning.gradient import Adam, Array, forward, size_chances
from tuning.imitation import Examples, after_the_flop, agreement, examples, imitation_slopes
from tuning.lessons import SolvedLesson, lessons_of

STEPS, BATCH, IMITATION_BATCH = 20_000, 48, 192
FIRST_RATE, LAST_RATE, DECAY = 0.008, 0.0002, 0.005
BY_VALUE = 1.0  # how much a pot that is lost counts, beside a unit of log likelihood
TURN_WEIGHT = 2.0  # turns are dear to solve, and so are few
IMITATION, IMITATION_OF_SEVERAL = 0.01, 0.1


def lesson_slopes(weights: Layers, batch: SolvedLesson) -> Layers:
    log_odds, backward = forward(weights, batch.spot, batch.holdings)
    chances, sizing = sigmoid(log_odds[..., :FIRST_SIZE]), size_chances(log_odds[..., FIRST_SIZE:])
    wanted, facing, solved = batch.chances, batch.facing[:, None], batch.solved[:, None]
    # In play the ends of a chance are cut off, and it is what is left that must match the solver's.
    played = np.where(solved[..., None], ramp(chances, RARE, 1 - RARE), chances)
    goes_on = np.where(facing, wanted[..., GOING_ON], 1)
    raises = goes_on * wanted[..., RAISING] + 0.01

    stay, by_size = batch.values[..., 0], batch.values[..., 1:]
    raised = (sizing * by_size).sum(axis=2)
    give, go_on = chances * (1 - chances), np.where(facing, chances[..., GOING_ON], 1)
    may_raise = batch.may_raise[:, None]
    worth = stay + may_raise * chances[..., RAISING] * (raised - stay)

    slope = np.empty_like(log_odds)
    slope[..., :FIRST_SIZE] = wanted[..., :FIRST_SIZE] - played
    slope[..., GOING_ON] += BY_VALUE * give[..., GOING_ON] * np.clip(worth, -1, 1)
    slope[..., GOING_ON] *= facing
    slope[..., RAISING] *= goes_on + 0.1
    slope[..., RAISING] += BY_VALUE * give[..., RAISING] * go_on * np.clip(raised - stay, -1, 1)
    slope[..., FIRST_SIZE:] = (wanted[..., FIRST_SIZE:] - sizing) * raises[..., None]
    gains = sizing * np.clip(by_size - raised[..., None], -1, 1)
    slope[..., FIRST_SIZE:] += BY_VALUE * gains * (go_on * chances[..., RAISING])[..., None]
    slope[..., RAISING:] *= may_raise[..., None]
    return backward(slope / (slope.shape[0] * slope.shape[1]))


def taught(weights: Layers, lessons: list[SolvedLesson], human: Examples, rng: np.random.Generator) -> Layers:
    every = SolvedLesson(*map(np.array, zip(*lessons, strict=True)))
    emphasis: Array = np.where(every.solved & (every.street == TURN), TURN_WEIGHT, 1.0)
    adam = Adam({name: values.copy() for name, values in weights.items()}, DECAY, memory=400)
    for step, picked in enumerate(rng.choice(len(lessons), (STEPS, BATCH), p=emphasis / emphasis.sum())):
        slopes = lesson_slopes(adam.weights, SolvedLesson(*(column[picked] for column in every)))
        real = human.some(rng, IMITATION_BATCH)
        more = imitation_slopes(adam.weights, real, np.where(real.several, IMITATION_OF_SEVERAL, IMITATION))
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * step / STEPS
        adam.climb({name: slopes[name] + more[name] for name in slopes}, rate)
    return adam.mean


def main(path: str, fitted: Weights, to: Path, rounds: int, hands: int) -> None:
    fitting, checking = after_the_flop(path)
    rng, lessons = np.random.default_rng(0), []
    for done in range(rounds):
        numbers = range(done * hands, (done + 1) * hands)
        run_on_workers(partial(lessons_of, fitted), numbers, lessons.extend, usable_cores())
        fitted = with_part(fitted, "network", taught(fitted.network, lessons, examples(fitted, fitting), rng))
        print(f"after {done + 1} rounds, checking: {agreement(fitted.network, examples(fitted, checking))}")
    write_weights(fitted, to)


if __name__ == "__main__":
    parser = fit_parser(__doc__)
    parser.add_argument("path", help="the professionals' hands")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--hands", type=int, default=2000, help="played in each round")
    main(**vars(parser.parse_args()))
