"""What the networks learn from a batch of self-play. All values are in pots, and a fold is worth 0."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import huber_loss, relu

from tuning.simulator import MOVES, Batch

EXPLOITER = 8  # the index of the exploiter's first output in the policy network
# Lambda in Retrace (Munos and others, arXiv 1606.02647), and the most turns that it looks ahead.
TRACE, LONGEST_TRACE = 0.6, 5


class Pulls(NamedTuple):
    """The strengths of the policy's regularisers, in pots for each unit of log probability."""

    prior: Tensor  # the KL penalty toward the prior. It is also the policy's temperature
    magnet: Tensor  # the KL penalty toward a moving average of the policy, which damps oscillation
    direct: Tensor  # 0 to 1: the weight on a move's sampled return, as against the value network's estimate


def log_chances(outputs: Tensor, units: Tensor) -> Tensor:
    """[move, turn, holding]: log probabilities, with a fixed bias against larger bets."""
    return (outputs[:MOVES] - 2 * units.clamp(min=1).log() - 1e4 * (units == 0)).log_softmax(0)


def losses(
    batch: Batch, policy: Tensor, past: Tensor, value: Tensor, log_prior: Tensor, pulls: Pulls
) -> tuple[Tensor, Tensor]:
    """The loss, and [figure, turn] to report. The networks' outputs are [output, turn, holding]."""
    units = batch.units.T[:, :, None]
    moves = torch.arange(MOVES, device=units.device)[:, None, None]
    legal, made = units > 0, moves == batch.move[:, None]
    log_p = log_chances(policy, units)
    values = (batch.call + value[:MOVES] * units) * (legal & (moves > 0))
    of_the_move, unit = (values * made).sum(0), (units * made).sum(0).clamp(min=1)

    with torch.no_grad():
        p = log_p.exp()
        worth, ratio = (p * values).sum(0), (p * made).sum(0) / batch.chance[:, None]
        error = _errors(batch, worth, of_the_move, ratio)
        target = of_the_move + error

        # Magnetic mirror descent (Sokota and others, arXiv 2206.05825), as a gradient on each log
        # probability.
        soft = values + batch.defence * (moves > 0) - pulls.prior * (log_p - log_prior)
        soft -= pulls.magnet * (log_p - log_chances(past, units))
        gain = (soft - (p * soft * legal).sum(0)) * legal
        pull = p * gain.clamp(-1, 1) + 0.02 * gain.clamp(-0.2, 0.2) * ((gain > 0) | (log_p > -9))
        pull += pulls.direct * made * (ratio.clamp(max=3) * (error / unit).clamp(-4, 4) * unit)

    miss = (of_the_move - target) / unit
    loss = 2 * huber_loss(miss, torch.zeros_like(miss), reduction="none", delta=4.0)
    loss = loss - (pull * log_p * legal).sum(0)
    loss = loss + _exploiter_loss(
        batch, (policy[EXPLOITER : EXPLOITER + MOVES] * made).sum(0), target - worth, unit
    )
    with torch.no_grad():
        regret = (values - 1e4 * ~legal).amax(0) - worth
        figures = torch.stack([torch.ones_like(worth), regret, miss.square(), -(p * log_p * legal).sum(0)])
    return (batch.weight * loss).sum(1).mean(), (batch.weight * figures).sum(2)


def _errors(batch: Batch, worth: Tensor, of_the_move: Tensor, ratio: Tensor) -> Tensor:
    """Retrace's correction: each move's estimated return, minus the value network's prediction."""
    carry = batch.carry * batch.pot_ratio[:, None]
    errors = first = batch.reward + carry * worth[batch.next] - batch.mass * of_the_move
    trace = carry * TRACE * ratio.clamp(max=1.5)[batch.next]
    for _ in range(LONGEST_TRACE):
        errors = first + trace * errors[batch.next]
    return errors


def _exploiter_loss(batch: Batch, log_odds: Tensor, advantage: Tensor, unit: Tensor) -> Tensor:
    """Train the exploiter to make a move with the holdings that gain more by it than by the policy.

    It learns from sampled returns, since the value network is least exact for rare moves.
    """
    with torch.no_grad():
        slope = log_odds.sigmoid() * (-log_odds).sigmoid() + 0.02
        rarity = (0.1 / batch.chance).clamp(max=1) * (batch.move > 0)
        gain = (
            (advantage / unit).clamp(-3, 3) * unit.sqrt()
            - 0.04 * (log_odds + 2.5)
            + 0.5 * relu(-7 - log_odds)
        )
        pull = 2 * rarity[:, None] * slope * gain
    return -pull * log_odds
