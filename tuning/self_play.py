"""Improve the network by self-play: `python -m tuning.self_play pluribus.phhs --to FOLDER`.

It starts from the network that `tuning.imitation` fitted, and climbs its winnings less a penalty for
straying from that network and from the professionals' own choices. So it learns what their hands cannot
teach (other depths, odd sizes, not paying off) and still plays like them where little is at stake.
"""

from pathlib import Path
from random import Random

import numpy as np

from poker_ai.brains.pro.curves import sigmoid
from poker_ai.brains.pro.sound.network import FIRST_SIZE, GOING_ON, RAISING, Layers
from poker_ai.brains.pro.weights import Weights, read_weights
from tuning.fits import fit_parser, with_part, write_weights
from tuning.gradient import Adam, forward, size_chances
from tuning.imitation import after_the_flop, agreement, examples, imitation_slopes
from tuning.traversal import Lesson, PlayedPot

POTS_A_STEP, STEPS_A_ROUND = 3, 1000
REREAD_EVERY = 4  # rounds: the ranges in the professionals' hands are read anew as the network changes
FIRST_RATE, LAST_RATE, DECAY = 0.0025, 0.0004, 0.01
# By street. The pull is the pots that one unit of log odds away from the imitation must earn.
PULL = np.array([0, 0.018, 0.012, 0.01], np.float32)
STREET_WEIGHT = np.array([0, 2.0, 1.3, 1.0], np.float32)
ANCHOR_TRUST, ANCHOR_LIMIT = 0.8, 2.5  # the imitation is a guess in spots that the professionals never met
IMITATION, IMITATION_OF_SEVERAL, IMITATION_BATCH = 0.01, 0.04, 192  # only they teach pots of three or more
UNSTICK, STUCK_AT = 0.01, 7.0  # a nearly certain choice has almost no slope, and needs a little to recover


def self_play_slopes(weights: Layers, anchor: Layers, lessons: list[Lesson]) -> Layers:
    batch = Lesson(*map(np.array, zip(*lessons, strict=True)))
    log_odds, backward = forward(weights, batch.spot, batch.holdings)
    anchored = ANCHOR_TRUST * forward(anchor, batch.spot, batch.holdings)[0]
    anchored[..., FIRST_SIZE:] -= anchored[..., FIRST_SIZE:].mean(axis=2, keepdims=True)
    pull = PULL[batch.street, None, None] * (log_odds - np.clip(anchored, -ANCHOR_LIMIT, ANCHOR_LIMIT))

    chances, sizing = sigmoid(log_odds[..., :FIRST_SIZE]), size_chances(log_odds[..., FIRST_SIZE:])
    give = chances * (1 - chances) + UNSTICK * (np.abs(log_odds[..., :FIRST_SIZE]) < STUCK_AT)
    going_on = np.where(batch.facing[:, None], chances[..., GOING_ON], 1)
    size_gains = batch.raise_gain[..., None] * batch.tried[:, None, :]
    raise_gain = (sizing * size_gains).sum(axis=2)
    size_gains -= pull[..., FIRST_SIZE:]
    size_gains -= (sizing * size_gains).sum(axis=2, keepdims=True)

    slope = np.empty_like(log_odds)
    slope[..., GOING_ON] = (
        give[..., GOING_ON] * (batch.going_on_gain - pull[..., GOING_ON]) * batch.facing[:, None]
    )
    slope[..., RAISING] = give[..., RAISING] * (raise_gain - pull[..., RAISING]) * (going_on + 0.2)
    slope[..., FIRST_SIZE:] = sizing * size_gains * (going_on * chances[..., RAISING] + 0.02)[..., None]
    slope[..., RAISING:] *= batch.may_raise[:, None, None]
    weight = batch.weight * STREET_WEIGHT[batch.street]
    return backward(slope * (weight / weight.sum() / slope.shape[1]).astype(np.float32)[:, None, None])


def main(path: str, fitted: Weights, to: Path, rounds: int, seed: int, start: Weights | None) -> None:
    rng, picker = Random(seed), np.random.default_rng(seed)
    fitting, checking = after_the_flop(path)
    anchor, first = fitted.network, (start or fitted).network
    adam = Adam({name: values.copy() for name, values in first.items()}, DECAY, memory=400)
    fitted = with_part(fitted, "network", adam.mean)
    for done in range(rounds):
        if done % REREAD_EVERY == 0:
            seen, unseen = examples(fitted, fitting), examples(fitted, checking)
        for _ in range(STEPS_A_ROUND):
            lessons = [
                lesson
                for _ in range(POTS_A_STEP)
                for lesson in PlayedPot(fitted, adam.weights, rng, picker).lessons
            ]
            slopes, batch = (
                self_play_slopes(adam.weights, anchor, lessons),
                seen.some(picker, IMITATION_BATCH),
            )
            human = imitation_slopes(
                adam.weights, batch, np.where(batch.several, IMITATION_OF_SEVERAL, IMITATION)
            )
            rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * adam.steps / (rounds * STEPS_A_ROUND)
            adam.climb({name: slopes[name] + human[name] for name in slopes}, rate)
        fitted = with_part(fitted, "network", adam.mean)
        print(f"after {done + 1} rounds, checking: {agreement(adam.mean, unseen)}", flush=True)
    write_weights(fitted, to)


if __name__ == "__main__":
    parser = fit_parser(__doc__)
    parser.add_argument("path")
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=read_weights, help="the folder of an earlier run, to go on from")
    main(**vars(parser.parse_args()))
