"""Train the brain by self-play: `python -m tuning.train --to FOLDER --minutes 60`.

It goes on from the weights that ship, unless it is told otherwise, and saves as it goes. If it is stopped,
the same command takes up where it left off.
"""

import os
import time
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, Namespace
from concurrent.futures import Future, ThreadPoolExecutor
from operator import itemgetter
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from poker_ai.brains.pro.choosing import TEMPERATURE
from poker_ai.brains.pro.weights import NETWORKS, read_weights, shipped_weights
from tuning.batches import Batch, RiverBatch, mapped
from tuning.learner import Learner, Rates
from tuning.networks import Network
from tuning.simulator import SAMPLE, Simulator
from tuning.tables import draw_tables

CHECKPOINT = "checkpoint.pt"
WIDTHS = (192, 48), (256, 64)  # of a new policy network's trunk and head, and of a new value network's
PEAK_RATES = Rates(policy=8e-4, value=2.5e-3)
MAGNET, DIRECT = 0.06, 0.7  # see `Pulls`
WARM_UP_STEPS, TURNS_IN_A_PART, HOLDINGS, SECONDS_BETWEEN_SAVES = 200, 512, 24, 120
RIVER_NODES = 0.3  # learnt from, for each sampled turn


def parser() -> ArgumentParser:
    flags = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    flags.add_argument("--to", type=Path, required=True, metavar="FOLDER", help="where the weights go")
    flags.add_argument(
        "--from", dest="weights", type=read_weights, metavar="FOLDER", help="weights to go on from"
    )
    flags.add_argument(
        "--afresh", action="store_true", help="start from nothing. Give it a --temperature of 0.06"
    )
    flags.add_argument("--minutes", type=float, default=60)
    flags.add_argument(
        "--rate", type=float, default=0.5, help="the first learning rate, as a share of the peak"
    )
    flags.add_argument("--temperature", type=float, default=TEMPERATURE, help="the first one, in pots")
    flags.add_argument("--turns", type=int, default=1536, help="in each step")
    flags.add_argument("--sample", type=int, default=SAMPLE, help="holdings in play after the flop")
    flags.add_argument("--tables", type=int, default=16_000)
    flags.add_argument("--threads", type=int, default=max((os.cpu_count() or 2) - 1, 1), help="that play")
    flags.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu", help="that learns")
    flags.add_argument("--seed", type=int, default=1)
    return flags


def train(asked: Namespace) -> None:
    """Some threads play the next batch while this one learns from the last."""
    torch.manual_seed(asked.seed)
    torch.set_num_threads(max(asked.threads // 2, 1))
    torch.set_flush_denormal(True)
    weights = asked.weights or shipped_weights()
    networks = (
        [Network(*each) for each in WIDTHS]
        if asked.afresh
        else map(Network.of, (weights.policy, weights.value))
    )
    learner = Learner(*networks, asked.device, compiled=asked.minutes >= 2)
    asked.to.mkdir(parents=True, exist_ok=True)
    if (asked.to / CHECKPOINT).exists():
        learner.resume(asked.to / CHECKPOINT)
    random = np.random.default_rng([asked.seed, learner.steps])
    simulator = Simulator(draw_tables(asked.tables, random), asked.sample)
    count, turns = -(-asked.turns // TURNS_IN_A_PART), min(asked.turns, TURNS_IN_A_PART)
    nodes = round(RIVER_NODES * turns)
    batches = [
        ([Batch.empty(turns, HOLDINGS) for _ in range(count)], RiverBatch.empty(count * nodes, HOLDINGS))
        for _ in range(2)
    ]

    def play(pool: ThreadPoolExecutor) -> list[Future[int]]:
        batches.reverse()
        policy, (parts, rivers) = learner.policy.for_the_kernel(), batches[0]
        shares = [mapped(rivers, itemgetter(slice(at * nodes, (at + 1) * nodes))) for at in range(count)]
        return [
            pool.submit(simulator.fill, *pair, policy, int(random.integers(2**62)))
            for pair in zip(parts, shares, strict=True)
        ]

    with ThreadPoolExecutor(asked.threads) as pool:
        playing, totals, saved_at = play(pool), 0, learner.seconds
        while (done := learner.seconds / (60 * asked.minutes)) < 1:
            began = time.monotonic()
            for part in playing:
                part.result()
            playing = play(pool)
            share = asked.rate * min((learner.steps + 1) / WARM_UP_STEPS, 1) * (1.01 - done)
            temperature = asked.temperature * (TEMPERATURE / asked.temperature) ** min(done / 0.75, 1)
            rates = Rates(*(share * peak for peak in PEAK_RATES))
            totals += learner.learn(*batches[1], rates, (temperature, MAGNET, DIRECT))
            learner.seconds += min(time.monotonic() - began, 2)  # compiling the first step is not counted
            if learner.seconds >= min(saved_at + SECONDS_BETWEEN_SAVES, 60 * asked.minutes):
                learner.save(asked.to / NETWORKS, asked.to / CHECKPOINT)
                so_far = f"{learner.seconds / 60:5.1f} min {learner.steps * asked.turns:11,} turns"
                print(so_far, _report(totals), flush=True)
                totals, saved_at = 0, learner.seconds


def _report(totals: Tensor) -> str:
    """For each street: the policy's regret by the values, the values' squared error, and the entropy."""
    rows = zip(("regret", "error", "entropy"), (totals[1:] / totals[0]).tolist(), strict=True)
    return " ".join([f"| {name} " + " ".join([f"{each:.4f}" for each in row]) for name, row in rows])


if __name__ == "__main__":
    train(parser().parse_args())
