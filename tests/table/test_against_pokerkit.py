"""The same random hands on our table and on PokerKit's.

PokerKit differs on short blinds, all-ins for less than a full raise and odd chips, so here every stack
covers its blind, every raise is a full one, and odd chips are forgiven.
"""

import random

import pytest
from pokerkit import Automation, FixedLimitTexasHoldem, Mode, NoLimitTexasHoldem
from pokerkit.games import PotLimitPokerMixin, TexasHoldemMixin, UnfixedLimitHoldem

from poker_ai import Deck
from tests.tables import Table

DEALT_BY_US = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
AUTOMATIONS = tuple(step for step in Automation if step not in DEALT_BY_US)


class PotLimitHoldem(PotLimitPokerMixin, TexasHoldemMixin, UnfixedLimitHoldem):
    pass


def their_table(structure, stacks, ante):
    if structure == "fixed-limit":
        game = FixedLimitTexasHoldem(AUTOMATIONS, True, ante, (5, 10), 10, 20, mode=Mode.TOURNAMENT)
    else:
        kind = NoLimitTexasHoldem if structure == "no-limit" else PotLimitHoldem
        game = kind(AUTOMATIONS, True, ante, (5, 10), 10, mode=Mode.TOURNAMENT)
    return game(stacks, len(stacks))


@pytest.mark.parametrize("structure", ["no-limit", "pot-limit", "fixed-limit"])
def test_turns_prices_bounds_and_stacks_agree(structure):
    rng, side_pots, bounds_compared = random.Random(structure), 0, 0
    for number in range(80):
        stacks, ante = [rng.randint(30, 300) for _ in range(rng.randint(2, 7))], rng.choice([0, 2])
        cards = [card.code for card in Deck(seed=number).shuffle()]
        holes, board = ["".join(cards[5 + 2 * n : 7 + 2 * n]) for n in range(len(stacks))], cards[:5]
        ours = Table(stacks, (5, 10), structure=structure, ante=ante, raiseCap=99).deal(*holes, board=board)
        theirs = their_table(structure, stacks, ante)
        for hole in holes:
            theirs.deal_hole(hole[:2])
        for hole in holes:
            theirs.deal_hole(hole[2:])
        while theirs.status:
            if theirs.actor_index is None:
                theirs.burn_card("??")
                theirs.deal_board("".join(board.pop(0) for _ in range(theirs.board_dealing_count)))
                continue
            if ours.actor is None:  # it lets the last player with chips check
                assert theirs.checking_or_calling_amount == 0
                theirs.check_or_call()
                continue
            context = ours.menu.context
            assert ours.actor == f"p{theirs.actor_index + 1}"
            assert context.cost_to_call == theirs.checking_or_calling_amount
            reaches = sorted(seat.stack + seat.bet for seat in context.seats if not seat.folded)
            full = ours.bounds and ours.bounds[0] < min(reaches[-2], context.stack)
            if structure == "fixed-limit" and theirs.completion_betting_or_raising_count >= 4:
                full = False  # its cap counts the opening bet
            if full:
                assert ours.bounds[0] == theirs.min_completion_betting_or_raising_to_amount
                assert ours.bounds[1] == theirs.max_completion_betting_or_raising_to_amount
                bounds_compared += 1
            draw = rng.random()
            if full and draw < 0.4:
                size = rng.choice([*ours.bounds, rng.randint(*ours.bounds)])
                theirs.complete_bet_or_raise_to(size)
                ours.play(f"{ours.actor} {size}")
            elif context.cost_to_call and draw > 0.8:
                theirs.fold()
                ours.play(f"{ours.actor} fold")
            else:
                theirs.check_or_call()
                ours.play(f"{ours.actor} {'call' if context.cost_to_call else 'check'}")
        pots = ours.last("handOver").pots
        odd_chips = sum(len(pot.winner_ids) - 1 for pot in pots)
        assert ours.stacks == pytest.approx(theirs.stacks, abs=odd_chips)
        side_pots += len(pots) > 1
    assert side_pots > 10 and bounds_compared > 200
