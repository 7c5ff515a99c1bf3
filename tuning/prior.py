"""The professionals' play, toward which the policy leans where moves are nearly equal in value.

`python -m tuning.prior pluribus.phhs` fits it again. It is a small network, so that it learns how they play
and cannot remember a hand.
"""

import copy
from argparse import ArgumentParser
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from poker_ai.brains.pro.weights import read_weights, shipped_weights
from poker_ai.kernel import layout
from tuning.batches import Turns
from tuning.losses import log_chances
from tuning.muon import Muon
from tuning.networks import Network, write_networks
from tuning.real_hands import choices

PRIOR = Path(__file__).with_name("prior.npz")
WIDTH, HEAD_WIDTH = 32, 16
LEAST_CHANCE = 0.02  # so that the prior never forbids a move
SIZES = slice(
    183, 203
)  # the spot's features for the raise sizes, which vary in self-play but not in real hands
STEPS, BATCH, NOISE = 1500, 512, 0.25


def read_prior() -> Network:
    with np.load(PRIOR) as arrays:
        network = layout.Network(arrays["prior"].astype(np.float32), *arrays["prior_shape"].tolist())
    return Network.of(network).requires_grad_(False)


def log_prior(outputs: Tensor, turns: Turns) -> Tensor:
    """[move, turn, holding]: the log prior.

    In games unlike the professionals', the fitted network fades out and only the simulator's rules
    (`find_prior`) remain.
    """
    fitted = (log_chances(outputs, turns.units.T[:, :, None]).exp() + LEAST_CHANCE).log()
    return turns.familiar[:, None] * fitted + turns.log_prior.T[:, :, None]


def fit(fitted: list[Tensor], checked: list[Tensor]) -> Network:
    """Train the prior, and return the checkpoint with the lowest loss on the `checked` hands."""
    network, best = Network(WIDTH, HEAD_WIDTH), None
    is_seen = fitted[0].std(0) > 0.02  # mask the features that never varied, such as the prizes
    is_seen[SIZES] = False
    optimiser = Muon([dict(params=network.parameters())], decay=0.3)

    def loss(spot: Tensor, holding: Tensor, units: Tensor, row: Tensor) -> Tensor:
        chances = log_chances(network(spot * is_seen, holding[:, None]), units.T[:, :, None])
        return -chances[row, torch.arange(len(row))].mean()

    for step in range(STEPS):
        spot, *rest = (each[rows] for rows in [torch.randint(len(fitted[0]), (BATCH,))] for each in fitted)
        optimiser.param_groups[0]["lr"] = 0.01 * (1 - step / STEPS)
        optimiser.zero_grad()
        loss(spot + NOISE * torch.randn_like(spot), *rest).backward()
        optimiser.step()
        if step % 50 == 49 and (found := loss(*checked).item()) < (best[0] if best else np.inf):
            best = found, copy.deepcopy(network)
    print(f"Cross-entropy on the hands that were checked: {best[0]:.4f}")
    best[1].trunk[0].data *= is_seen[:, None]
    return best[1]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("hands", help="the Pluribus hands, as a .phhs file")
    parser.add_argument("--from", dest="weights", type=read_weights, help="the weights that read the ranges")
    asked = parser.parse_args()
    torch.manual_seed(0)
    parts: dict[str, list[tuple]] = {"fit": [], "check": []}
    for part, (choice, held, row, _) in choices(asked.hands, asked.weights or shipped_weights()):
        turn = choice.turn
        spot, rows = turn.features
        holding = np.concatenate([turn.street.features[:, held], rows[: layout.TURN_FEATURES, held]])
        parts[part].append((spot, holding, turn.units, row))
    tensors = (
        [torch.tensor(np.array(column)) for column in zip(*part, strict=True)] for part in parts.values()
    )
    write_networks(PRIOR, prior=fit(*tensors))


if __name__ == "__main__":
    main()
