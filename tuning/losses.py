"""What the networks learn from a batch of self-play. All values are in pots, counted from a fold."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import huber_loss, relu

from tuning.batches import MOVES, Batch, RiverBatch

EXPLOITER = 8  # the index of the exploiter's first output in the policy network
# Lambda in Retrace (Munos and others, arXiv 1606.02647), and the most turns that it looks ahead.
TRACE, LONGEST_TRACE = 0.6, 5
RIVER_WEIGHT = 6  # of the first node of a river's tree, where a sampled turn has 1


class Pulls(NamedTuple):
    """The strengths of the policy's regularisers, in pots for each unit of log probability."""

    prior: Tensor  # the KL penalty toward the prior. It is also the policy's temperature
    magnet: Tensor  # the KL penalty toward a moving average of the policy, which damps oscillation
    direct: Tensor  # 0 to 1: the weight on a move's sampled return, as against the value network's estimate


def log_chances(outputs: Tensor, units: Tensor) -> Tensor:
    """[move, turn, holding]: log probabilities, with a fixed bias against larger bets."""
    return (outputs[:MOVES] - 2 * units.clamp(min=1).log() - 1e4 * (units == 0)).log_softmax(0)


class Outputs(NamedTuple):
    """What the networks make of some turns. Each is [output, turn, holding]."""

    policy: Tensor
    past: Tensor
    value: Tensor
    log_prior: Tensor


def losses(batch: Batch, outputs: Outputs, pulls: Pulls) -> tuple[Tensor, Tensor]:
    """The loss, and [figure, turn] to report."""
    turns, (policy, _, value, _) = batch.turns, outputs
    units = turns.units.T[:, :, None]
    moves = torch.arange(MOVES, device=units.device)[:, None, None]
    legal, made = units > 0, moves == batch.move[:, None]
    log_p = log_chances(policy, units)
    values = (
        torch.where(moves > 0, turns.call + value[:MOVES] * units, value[0] * batch.watches[:, None]) * legal
    )
    of_the_move, unit = (values * made).sum(0), (units * made).sum(0).clamp(min=1)

    with torch.no_grad():
        p = log_p.exp()
        worth, ratio = (p * values).sum(0), (p * made).sum(0) / batch.chance[:, None]
        error = _errors(batch, worth, of_the_move, ratio)
        target = of_the_move + error
        pull = _climb(values, log_p, outputs, units, pulls.prior, pulls.magnet)
        pull += pulls.direct * made * (ratio.clamp(max=3) * (error / unit).clamp(-4, 4) * unit)

    miss = (of_the_move - target) / unit
    exploiter = (policy[EXPLOITER : EXPLOITER + MOVES] * made).sum(0)
    of_the_policy = _exploiter_loss(batch, exploiter, target - worth, unit) - (pull * log_p * legal).sum(0)
    loss = _value_loss(miss) + batch.teaches[:, None] * of_the_policy
    with torch.no_grad():
        regret = (values - 1e4 * ~legal).amax(0) - worth
        figures = torch.stack([torch.ones_like(worth), regret, miss.square(), -(p * log_p * legal).sum(0)])
    return (turns.weight * loss).sum(1).mean(), (turns.weight * figures).sum(2)


def river_loss(batch: RiverBatch, outputs: Outputs, pulls: Pulls) -> Tensor:
    """The loss on whole trees, where the policy climbs its values against a best response."""
    turns, units = batch.turns, batch.turns.units.T[:, :, None]
    values, guarded, exploits = (
        each.transpose(0, 1) for each in (batch.values, batch.guarded, batch.exploits)
    )
    log_p, exploiter = log_chances(outputs.policy, units), outputs.policy[EXPLOITER : EXPLOITER + MOVES]
    with torch.no_grad():
        # After a huge bet, a small share of the pot is a great loss, so the policy is made sharper there.
        cooling = batch.growth[:, None] ** -0.5
        pull = _climb(guarded, log_p, outputs, units, cooling * pulls.prior, pulls.magnet)
        exploiting = (3 * exploits).clamp(-0.5, 0.5) * ((exploits > 0) | (exploiter > -7))
    miss = (turns.call + outputs.value[:MOVES] * units - values) / units.clamp(min=1)
    of_the_values = (_value_loss(miss) * batch.followed.T[:, :, None])[1:].mean(0)
    loss = of_the_values - ((pull * log_p + exploiting * exploiter) * (units > 0)).sum(0)
    return RIVER_WEIGHT * (turns.weight * loss).sum(1).mean()


def _climb(
    values: Tensor, log_p: Tensor, outputs: Outputs, units: Tensor, prior: Tensor, magnet: Tensor
) -> Tensor:
    """Magnetic mirror descent (Sokota and others, arXiv 2206.05825), as a gradient on the log chances."""
    p, legal = log_p.exp(), units > 0
    soft = values - prior * (log_p - outputs.log_prior) - magnet * (log_p - log_chances(outputs.past, units))
    gain = (soft - (p * soft * legal).sum(0)) * legal
    return p * gain.clamp(-1, 1) + 0.02 * gain.clamp(-0.2, 0.2) * ((gain > 0) | (log_p > -9))


def _value_loss(miss: Tensor) -> Tensor:
    return 2 * huber_loss(miss, torch.zeros_like(miss), reduction="none", delta=4.0)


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
            - 0.02 * (log_odds + 2.5)
            + 0.5 * relu(-7 - log_odds)
        )
        pull = 2 * rarity[:, None] * slope * gain
    return -pull * log_odds
