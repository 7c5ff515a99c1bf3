"""The arena's adjusted result has the mean of the real one, and far less spread."""

import numpy as np
import pytest

from poker_ai import Option, run_arena
from poker_ai.brains.holdings import CARDS_HELD
from poker_ai.cards import parse_cards
from poker_ai.game.director.state import HandInPlay
from poker_ai.hands import hand_strength
from poker_ai.kernel import holding_index
from poker_ai.lab.arena.all_in import PARTS
from poker_ai.lab.arena.luck import Chances, adjusted_winnings
from poker_ai.seeds import Stream
from poker_ai.table import ActionType, Positions, Stakes
from poker_ai.table.deal import deal_cards

HIGH = ((CARDS_HELD - 1) % 13).sum(axis=1) / 24


def chances_at(hand):
    """High cards raise and low ones fold. The values are nonsense, which must cost nothing but precision."""
    _, cost, least, most = hand.options
    options = [Option(ActionType.CALL if cost else ActionType.CHECK)]
    options += [Option(ActionType.FOLD)] * bool(cost) + [Option(ActionType.RAISE, most)] * bool(least)
    odds = np.array(
        [{"fold": (1 - HIGH) ** 3, "raise": HIGH**6}.get(each.action, 0.2 + 0 * HIGH) for each in options]
    ).T
    return Chances(
        tuple(options), odds / odds.sum(axis=1, keepdims=True), np.outer(HIGH, range(len(options)))
    )


def one_hand(rng, stacks, unknown):
    ids = [*stacks]
    positions = Positions(stacks, ids[-1], ids[len(ids) == 2], ids[len(ids) > 2])
    play, plans = HandInPlay(positions, Stakes(1, 2), deal_cards(rng, ids, {}, [])), []
    hand, holes = play.hand, {id: parse_cards(cards) for id, cards in play.deal.hole_cards.items()}
    while hand.actor or hand.has_next_street:
        if hand.actor is None:
            hand.next_street()
            continue
        chances = chances_at(hand)
        plans.append(None if hand.actor.id in unknown else chances)
        hand.act(*rng.choices(chances.options, chances.chances[holding_index(*holes[hand.actor.id])])[0])
    hand.settle({id: hand_strength([*holes[id], *parse_cards(play.deal.board)]) for id in ids})
    adjusted = adjusted_winnings(play, plans, rng.getrandbits(64))
    assert sum(adjusted.values()) == 0
    return [[player.stack - stacks[player.id], adjusted[player.id] / PARTS] for player in hand.players]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stacks", "unknown"), [({"a": 12, "b": 12}, ()), ({"a": 12, "b": 7, "c": 16}, ("b",))]
)
def test_it_has_no_bias(stacks, unknown):
    rng = Stream.of("luck")
    real, adjusted = np.array([one_hand(rng, stacks, unknown) for _ in range(2000)]).T
    gap = adjusted - real
    assert (np.abs(gap.mean(axis=1)) < 3.3 * gap.std(axis=1) / 2000**0.5).all()
    assert (adjusted.std(axis=1) < 0.75 * real.std(axis=1)).all()


@pytest.mark.slow
def test_the_interval_of_two_personalities_is_far_narrower_than_that_of_the_cards_as_they_fell():
    adjusted, plain = (
        run_arena(["pro", "rock"], 80, seed=1, duplicate=each).players[0].ci95 for each in (True, False)
    )
    assert adjusted < plain / 2
