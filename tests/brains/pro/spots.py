"""Spots built move by move, and the share of hands that goes on in them."""

import random
from typing import NamedTuple

from poker_ai import ActionType, policy
from poker_ai.cards import DECK_IDS
from poker_ai.protocol.seat_view import Contexts
from poker_ai.table import BOARD_SIZES, Hand, Stakes

BLIND = 100
FOLD, STAY, ALL_IN = "fold", "stay", 10**9  # any other move is a total to raise to


class Situation(NamedTuple):
    stacks: tuple
    moves: tuple
    board: tuple = (0, 18, 36, 50, 29)
    ante: int = 0
    payouts: tuple | None = None
    other_stacks: tuple | None = None

    def hand(self):
        count = len(self.stacks)
        small, big = (1, 0) if count == 2 else (0, 1)
        stakes = Stakes(BLIND // 2, BLIND, self.ante)
        stacks = {f"p{place}": stack for place, stack in enumerate(self.stacks)}
        hand = Hand(stakes.limits, stacks, stakes.forced(count, small, big), big + 1)
        for move in self.moves:
            _, cost, least, most = hand.options
            if move == FOLD:
                hand.act(ActionType.FOLD)
            elif move == STAY or least is None:
                hand.act(ActionType.CALL if cost else ActionType.CHECK)
            else:
                hand.act(ActionType.RAISE, min(max(round(move), least), most))
            if hand.actor is None and not hand.betting_is_over:
                hand.next_street()
        return hand

    def turn(self, hole=None, difficulty="hard"):
        """The menu, and the context."""
        hand = self.hand()
        hole = hole or [DECK_IDS[card] for card in range(52) if card not in self.board][:2]
        board = [DECK_IDS[card] for card in self.board[: BOARD_SIZES[hand.street]]]
        context = Contexts(hand, BLIND // 2, BLIND).for_actor(hole, board)
        told = {"difficulty": difficulty, "payouts": self.payouts, "other_stacks": self.other_stacks}
        return hand.options.actions, context.model_copy(update=told)

    def plan(self, personality="pro", difficulty="hard", hole=None):
        return policy(*self.turn(hole, difficulty), personality)

    def then(self, *moves):
        return self._replace(moves=(*self.moves, *moves))


def going_on(plan):
    """The chance for each holding."""
    return plan.table[:, [option.action != "fold" for option in plan.options]].sum(axis=1)


def share_going_on(plan):
    return float(going_on(plan) @ plan.own_range)


def facing_a_bet(seed, least_depth=28):
    """A likely line of play at any table, which ends on a raise of some size that has yet to be answered."""
    rng = random.Random(seed)
    while True:
        depth = rng.choice([least_depth, 35, 50, 70, 100, 150, 300]) * rng.uniform(1, 1.3)
        seats = rng.choice([2, 2, 3, 6, 6, 9])
        spot = Situation((round(depth * BLIND),) * seats, (), tuple(rng.sample(range(52), 5)))
        street = rng.choice([0, 0, 1, 2, 3])
        while (hand := spot.hand()).actor:
            plan = spot.plan()
            raises = [option for option in plan.options if option.raise_to]
            if raises and hand.street >= street and rng.random() < 0.35:
                pots = rng.choice([0.1, 0.25, 0.33, 0.5, 0.75, 1, 1.5, 2.5, 6]) * rng.uniform(0.9, 1.1)
                total = hand.price + pots * (hand.pot + hand.options.cost_to_call)
                return spot.then(min(max(round(total), hand.options.min_raise_to), hand.options.max_raise_to))
            action, total = rng.choices(plan.options, (plan.own_range @ plan.table).clip(0))[0]
            spot = spot.then(total or (FOLD if action == "fold" else STAY))
