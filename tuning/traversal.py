"""One sampled heads-up pot, played for all 1,326 holdings at once, and what each choice in it was worth.

Checks and calls are always followed, and a raise of one size sometimes. What a raise gains over a call is
divided by the chance that it was tried, so the estimates have no bias. Every line sees the same cards.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from poker_ai.brains.character.traits import Traits
from poker_ai.brains.pro.bias import biased_choices
from poker_ai.brains.pro.bias.edge import NO_EDGE
from poker_ai.brains.pro.bias.habits import UNBIASED, bias_of
from poker_ai.brains.pro.curves import sigmoid
from poker_ai.brains.pro.equity.boards import RankedBoard
from poker_ai.brains.pro.line.spot import FLOP, NOBODY, RIVER, TURN, Move, first_spot
from poker_ai.brains.pro.ranges.following import ANY_HAND, Node, dealt, moved
from poker_ai.brains.pro.ranges.likelihoods import of_a_limp
from poker_ai.brains.pro.sound import features, network
from poker_ai.brains.pro.sound.choices import spread
from poker_ai.brains.pro.sound.postflop import rough_choices
from poker_ai.brains.pro.weights import Weights
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import Stakes, Structure
from tuning.gradient import Array

BLIND = 100
STACKS = (15, 25, 40, 60, 100, 100, 100, 100, 200, 200, 200)  # big blinds
STRUCTURES = {Structure.NO_LIMIT: 0.9, Structure.POT_LIMIT: 0.03, Structure.FIXED_LIMIT: 0.07}
TRY_RAISE = (1.0, 0.5, 0.4)  # facing no bet, a bet, and a raise
TINY, HUGE = 0.15, 0.2  # how often the smallest and the largest size give way to an odd one
# In this share of heads-up pots one player calls with anything, through the flop or only before it, and then
# plays well. Without him the network trusts its reads too far (Johanson and others, restricted Nash, 2007).
CARELESS = 0.4
HOLDINGS_KEPT = 32  # from each spot


class Lesson(NamedTuple):
    """Some holdings in one spot. Gains are in pots."""

    spot: Array
    holdings: Array  # [holding, feature]
    street: int
    weight: float
    facing: bool
    may_raise: bool
    going_on_gain: Array  # over folding
    raise_gain: Array  # over checking or calling, for the size that was tried
    tried: Array  # which of the sizes that was


def deal_to_the_flop(fitted: Weights, rng: Random, count: int, careless: int, depths: Sequence[int]) -> Node:
    """The end of the betting before the flop, with two players in and chips behind."""
    structure = rng.choices(list(STRUCTURES), list(STRUCTURES.values()))[0]
    stakes, (small, big) = Stakes(BLIND // 2, BLIND, structure=structure), (1, 0) if count == 2 else (0, 1)
    stacks = (BLIND * rng.choice(depths),) * count
    start = first_spot(stakes.limits, stacks, tuple(stakes.forced(count, small, big)), big + 1)
    unusual = [
        bias_of(Traits(looseness=rng.uniform(0.2, 0.9), aggression=rng.uniform(0.1, 0.8)), 0.5, 0.0, 1.0)
        for _ in stacks
    ]
    biases = [bias if rng.random() < 0.15 else UNBIASED for bias in unusual]
    anything = (ANY_HAND,) * count
    while True:
        node = Node(fitted, start, None, anything, anything)
        while (spot := node.spot).actor != NOBODY:
            table = biased_choices(node, biases[spot.actor], NO_EDGE)
            if spot.actor == careless:
                node = _calls_anyway(
                    node, table.column(STAYS) if spot.raises else of_a_limp(fitted.named, table)
                )
                continue
            chances = np.maximum(table.chances @ table.share, 0)
            chances[RAISES:] *= 1.5 if spot.raises else 1  # large pots are rare, and matter most
            row = rng.choices(range(len(chances)), chances.tolist())[0]
            paid = table.sizes[row - RAISES] - spot.bets[spot.actor] if row >= RAISES else spot.cost * row
            node = moved(node, Move(spot.actor, 0, min(row, RAISES), paid), table.chances[row])
        if sum(spot.live) == 2 and spot.next_street().actor != NOBODY:
            return node


def _calls_anyway(node: Node, as_read: Array) -> Node:
    spot = node.spot
    return replace(moved(node, Move(spot.actor, spot.street, STAYS, spot.cost), as_read), own=node.own)


class PlayedPot:
    def __init__(
        self,
        fitted: Weights,
        weights: network.Layers,
        rng: Random,
        picker: np.random.Generator,
        depths: Sequence[int] = STACKS,
        careless: float = CARELESS,
    ) -> None:
        self.weights, self.rng, self.picker = weights, rng, picker
        cards = tuple(rng.sample(range(52), 5))
        self.boards = [RankedBoard(cards[:size]) for size in (3, 4, 5)]
        self.lessons: list[Lesson] = []
        count = 2 if rng.random() < 0.7 else 6
        self.careless = rng.randrange(2) if count == 2 and rng.random() < careless else NOBODY
        self.careful_from = rng.choice((FLOP, TURN, TURN))
        node = self.start = deal_to_the_flop(fitted, rng, count, self.careless, depths)
        self.seats = [seat for seat, live in enumerate(node.spot.live) if live]
        self.first_pot = sum(node.spot.paid)
        self.result = self.worth(node, 1.0)

    def worth(self, node: Node, reach: float) -> Array:
        """[player, holding]: the chips that the whole hand wins or loses, given that play has come here."""
        spot = node.spot
        if spot.actor != NOBODY:
            if spot.actor != self.careless or spot.street >= self.careful_from:
                return self._choose(node, reach)
            assert node.board is not None
            view = features.outlook(spot, node.board, node.read[spot.actor], node.read, rough=True)
            table = rough_choices(node.fitted.network, spot, node.board, view, features.sizes(spot))
            return self.worth(_calls_anyway(node, table.column(STAYS)), reach)
        if spot.street < RIVER and all(spot.stacks[seat] for seat in self.seats):
            return self.worth(dealt(node, spot.next_street(), self.boards[spot.street]), reach)
        assert node.board is not None
        matched = min(spot.paid[seat] for seat in self.seats)
        pot = sum(min(paid, matched) for paid in spot.paid)
        return np.array([node.board.equity(node.own[seat]) for seat in self.seats[::-1]]) * pot - matched

    def _choose(self, node: Node, reach: float) -> Array:
        spot, board, rng = node.spot, node.board, self.rng
        assert board is not None
        actor, cost, me = spot.actor, spot.cost, self.seats.index(spot.actor)
        view, sizes = (
            features.outlook(spot, board, node.own[actor], node.read),
            features.sizes(spot, self._menu()),
        )
        figures = features.spot_features(spot, board, view, sizes)
        log_odds = network.run(self.weights, figures, view.holdings)
        going_on = sigmoid(log_odds[network.GOING_ON]) if cost else np.ones(1326, np.float32)
        raising, sizing = sigmoid(log_odds[network.RAISING]), network.softmax(log_odds[network.FIRST_SIZE :])
        chances = spread(going_on, raising, sizing if sizes else None)
        overall = chances @ view.share

        stayed = moved(node, Move(actor, spot.street, STAYS, cost), chances[STAYS])
        worth = self.worth(stayed, reach * overall[STAYS])
        gain, tried = np.zeros(1326, np.float32), np.zeros(len(features.SIZES), np.float32)
        if sizes and rng.random() < (chance := TRY_RAISE[min(spot.raises, 2)]):
            odds = 0.6 * overall[RAISES:] / max(overall[RAISES:].sum(), 1e-9) + 0.4 / len(sizes)
            raise_to = rng.choices(sizes, odds.tolist())[0]
            tried = (np.array(sizes) == raise_to).astype(np.float32)
            move, often = (
                Move(actor, spot.street, RAISES, raise_to - spot.bets[actor]),
                tried @ overall[RAISES:],
            )
            raised = self.worth(moved(node, move, tried @ chances[RAISES:]), reach * often)
            gains = (raised - worth) * (odds.sum() / (chance * (tried @ odds)))
            gain = gains[me]
            worth[me] += raising * (tried @ sizing) * gain
            worth[1 - me] += often / max(1 - overall[FOLDS], 1e-6) * gains[1 - me]

        lost, pot = spot.paid[actor], spot.pot + cost
        kept = self._pick(view.share)
        weight = math.sqrt((reach + 1e-3) * pot / self.first_pot)
        gains_in_pots = (worth[me, kept] + lost) / pot, gain[kept] / pot
        self.lessons.append(
            Lesson(
                figures,
                view.holdings.T[kept],
                spot.street,
                weight,
                cost > 0,
                bool(sizes),
                *gains_in_pots,
                tried,
            )
        )
        if cost:
            worth[me] += (1 - going_on) * (-lost - worth[me])
            worth[1 - me] += overall[FOLDS] * (sum(spot.paid) - spot.paid[self.seats[1 - me]] - worth[1 - me])
        return worth

    def _menu(self) -> list[float]:
        rng = self.rng
        menu = [size * math.exp(rng.uniform(-0.15, 0.15)) for size in features.SIZES]
        if rng.random() < TINY:
            menu[0] = math.exp(rng.uniform(math.log(0.03), math.log(0.22)))
        if rng.random() < HUGE:
            menu[-1] = math.exp(rng.uniform(math.log(3.3), math.log(40)))
        return menu

    def _pick(self, share: Array) -> Array:
        """Holdings from the range, and a few from outside it, so that those are played sensibly too."""
        reached = ((share + 0.15 / 1326) * self.boards[-1].possible).cumsum()
        return reached.searchsorted(
            (np.arange(HOLDINGS_KEPT) + self.picker.uniform(0.01, 0.99)) * (reached[-1] / HOLDINGS_KEPT)
        )
