"""Fit the network to the solver as well: `python -m tuning.teaching pluribus.phhs --to FOLDER`.

Heads-up, it learns the solver's chances on rivers, and on turns to lean toward what the solver values.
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

STEPS, BATCH, IMITATION_BATCH = 12_000, 48, 192
FIRST_RATE, LAST_RATE, DECAY = 0.008, 0.0002, 0.01
BY_VALUE = 1.0  # how much a pot that is lost counts, beside a unit of log likelihood
EARLIER_WEIGHT = 3.0  # of a lesson that is not a solved river, since those are the most
TEMPERATURE = 0.15  # pots
IMITATION, IMITATION_OF_SEVERAL = 0.01, 0.1


def aims(first: Layers, lesson: SolvedLesson) -> SolvedLesson:
    """The lesson with the chances to aim for: on a river the solver's, and else those of the `first` weights.

    On a turn those are multiplied by exp(value / TEMPERATURE). To copy the solver's own chances there lost 3
    big blinds per 100, since the network cannot tell apart the hands that the solver mixes differently.
    """
    if lesson.solved and lesson.street != TURN:
        return lesson
    log_odds = forward(first, lesson.spot[None], lesson.holdings[None])[0][0]
    values = np.clip(lesson.values - lesson.values[:, :1], -1, 1) / TEMPERATURE  # beside a check or call
    sizing = size_chances(log_odds[:, FIRST_SIZE:])
    raising = np.log((sizing * np.exp(values[:, 1:].astype(float))).sum(axis=1)) * lesson.may_raise
    raises = sigmoid(log_odds[:, RAISING]) * lesson.may_raise
    going_on = lesson.values[:, 0] / TEMPERATURE + np.log(1 - raises + raises * np.exp(raising) + 1e-30)
    log_odds += np.column_stack([going_on, raising, values[:, 1:]]).astype(np.float32)
    chances = np.hstack([sigmoid(log_odds[:, :FIRST_SIZE]), size_chances(log_odds[:, FIRST_SIZE:])])
    return lesson._replace(chances=chances)


def lesson_slopes(weights: Layers, batch: SolvedLesson) -> Layers:
    log_odds, backward = forward(weights, batch.spot, batch.holdings)
    chances, sizing = sigmoid(log_odds[..., :FIRST_SIZE]), size_chances(log_odds[..., FIRST_SIZE:])
    wanted, facing, solved = (
        batch.chances,
        batch.facing[:, None],
        (batch.solved & (batch.street != TURN))[:, None],
    )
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
    every = SolvedLesson(*map(np.array, zip(*(aims(weights, each) for each in lessons), strict=True)))
    emphasis: Array = np.where(every.solved & (every.street != TURN), 1.0, EARLIER_WEIGHT)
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
    rng, first, lessons = np.random.default_rng(0), fitted.network, []
    for done in range(rounds):
        numbers = range(done * hands, (done + 1) * hands)
        run_on_workers(partial(lessons_of, fitted), numbers, lessons.extend, usable_cores())
        fitted = with_part(fitted, "network", taught(first, lessons, examples(fitted, fitting), rng))
        print(f"after {done + 1} rounds, checking: {agreement(fitted.network, examples(fitted, checking))}")
    write_weights(fitted, to)


if __name__ == "__main__":
    parser = fit_parser(__doc__)
    parser.add_argument("path", help="the professionals' hands")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--hands", type=int, default=1400, help="played in each round")
    main(**vars(parser.parse_args()))
