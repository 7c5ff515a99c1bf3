"""The networks in training, with the state that a stopped run needs in order to resume."""

import copy
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from poker_ai.files.writing import write_whole
from tuning.batches import AnyBatch, Batch, RiverBatch, Turns, mapped
from tuning.losses import Outputs, Pulls, losses, river_loss
from tuning.muon import Muon
from tuning.networks import Network, write_networks
from tuning.prior import log_prior, read_prior

PAST_RATE = 0.003  # the step of the moving average of the policy that serves as its magnet (see `Pulls`)
AVERAGE_RATE = 0.004  # the step of the moving average of the weights that are saved for play


class Rates(NamedTuple):
    policy: float
    value: float


class Learner(nn.Module):
    def __init__(self, policy: Network, value: Network, device: str, compiled: bool) -> None:
        super().__init__()
        self.policy, self.value, self.prior = policy, value, read_prior()
        self.past, self.average_policy, self.average_value = (
            copy.deepcopy(network).requires_grad_(False) for network in (policy, policy, value)
        )
        self.to(device)
        self.steps, self.seconds, self._device = 0, 0.0, device
        self._optimiser = Muon([dict(params=policy.parameters()), dict(params=value.parameters())])
        self._losses, self._river_loss, self._log_prior = (
            torch.compile(each, dynamic=False) if compiled else each
            for each in (losses, river_loss, log_prior)
        )

    def learn(self, parts: list[Batch], rivers: RiverBatch, rates: Rates, pulls: tuple[float, ...]) -> Tensor:
        """Take one step. Returns the sums of the figures that `losses` reports, as [figure, street]."""
        totals, strengths = (
            torch.zeros(4, 4, device=self._device),
            Pulls(*torch.tensor(pulls, device=self._device)),
        )
        self._optimiser.zero_grad()
        for batch in map(self._on_the_device, parts):
            loss, figures = self._losses(batch, self._outputs(batch.turns), strengths)
            loss.backward()
            totals.index_add_(1, batch.street, figures)
        rivers = self._on_the_device(rivers)
        self._river_loss(rivers, self._outputs(rivers.turns), strengths).backward()
        for group, rate in zip(self._optimiser.param_groups, rates, strict=True):
            group["lr"] = rate
        self._optimiser.step()
        self.steps += 1
        average = max(AVERAGE_RATE, 3 / (self.steps + 2))
        _follow(self.past, self.policy, PAST_RATE)
        _follow(self.average_policy, self.policy, average)
        _follow(self.average_value, self.value, average)
        return totals

    def _on_the_device(self, batch: AnyBatch) -> AnyBatch:
        return mapped(batch, lambda array: torch.from_numpy(array).to(self._device))

    def _outputs(self, turns: Turns) -> Outputs:
        networks = self.prior, self.policy, self.past, self.value
        prior, *outputs = (network(turns.spot, turns.features) for network in networks)
        return Outputs(*outputs, self._log_prior(prior, turns))

    def save(self, weights: Path, checkpoint: Path) -> None:
        write_networks(weights, policy=self.average_policy, value=self.average_value)
        with write_whole(checkpoint) as file:
            torch.save([self.state_dict(), self._optimiser.state_dict(), self.steps, self.seconds], file)

    def resume(self, checkpoint: Path) -> None:
        networks, optimiser, self.steps, self.seconds = torch.load(checkpoint, self._device)
        self.load_state_dict(networks)
        self._optimiser.load_state_dict(optimiser)


@torch.no_grad()
def _follow(slow: Network, fast: Network, rate: float) -> None:
    for behind, ahead in zip(slow.parameters(), fast.parameters(), strict=True):
        behind.lerp_(ahead, rate)
