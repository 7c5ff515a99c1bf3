"""A hand whose small blind is dead is saved, replayed, counted and retold like any other."""

from dataclasses import replace

import pokerkit
import pytest

from poker_ai import Recorder, load_scene, player_styles, review_hand, run_sit_and_gos, save_hands
from poker_ai.history import format_history, read_histories, replay_history
from poker_ai.lab.review.spectator import retell
from poker_ai.lab.review.turns import recorded_turns
from poker_ai.table import Stakes, Structure
from tests.tables import scene_of


def without_its_small_blind(world):
    """The big blind gets up after the first hand, so nobody posts the small blind of the second."""
    starts = []
    world.bus.on("poker.handStarted", starts.append)
    world.bus.emit("poker.dealRequest")
    world.bus.emit("poker.leave", {"playerId": starts[0].big_blind_id})
    world.bus.emit("poker.dealRequest")
    assert starts[1].small_blind_id is None
    return starts[1]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seats", [4, 5, 9])
@pytest.mark.parametrize("props", [{}, {"ante": 1}, {"bigBlindAnte": 2}, {"structure": "fixed-limit"}])
def test_it_is_saved_and_both_readers_reach_its_stacks(tmp_path, seats, props):
    world, recorded = load_scene(scene_of([200] * seats, {}, resetStacks=True, **props), seed=seats), []
    Recorder(world, recorded.append)
    with save_hands(world, tmp_path / "a.phhs") as saved:
        without_its_small_blind(world)
    usual, dead = read_histories(tmp_path / "a.phhs")
    assert (saved.omissions, usual.dead_small_blind, dead.dead_small_blind) == ([], False, True)
    assert (dead.forced, dead.blinds, dead.opener) == (recorded[1].forced, usual.blinds, 1)
    *_, theirs = pokerkit.HandHistory.loads(format_history(dead))
    assert replay_history(dead).stacks == theirs.stacks == [*recorded[1].finishing_stacks]


def test_sit_and_gos_save_every_hand(tmp_path):
    result = run_sit_and_gos(["random"] * 6, 6, stack=10, seed=1, save=tmp_path / "a.phhs")
    hands = list(read_histories(tmp_path / "a.phhs"))
    assert any(hand.dead_small_blind for hand in hands)
    styles = player_styles(hands)
    assert [styles[f"random #{n}"] for n in range(1, 7)] == [player.style for player in result.players]


def test_it_is_retold_with_the_blinds_that_the_table_announced():
    world, recorded = load_scene(scene_of([200] * 5, {}, bigBlindAnte=2), seed=1), []
    Recorder(world, recorded.append)
    live = without_its_small_blind(world)
    retold = retell(recorded[1])[0]
    for name in ("small_blind_id", "big_blind_id", "small_blind", "big_blind", "big_blind_ante"):
        assert getattr(retold, name) == getattr(live, name)


def test_the_big_blind_and_the_seat_after_him_are_not_counted_as_the_blinds(history):
    hand = history("p2 cbr 6, p3 f, p4 f, p1 f", "[100, 100, 100, 100]", blinds_or_straddles=[2, 0, 0, 0])
    styles = player_styles([hand])
    assert (styles["p2"].open_hijack, styles["p2"].open_size) == (100, 3)


def test_a_late_post_beside_the_big_blind_is_not_taken_for_it(history):
    hand = history("p2 cc, p3 f, p1 cc", blinds_or_straddles=[2, -2, 0], antes=[2, 0, 0])
    assert (hand.dead_small_blind, hand.big_blind_place, hand.forced[0].big_blind_ante) == (True, 0, 2)


def test_in_pot_limit_it_counts_toward_the_largest_raise(history):
    actions = "d dh p1 7c2d, d dh p2 AsAh, d dh p3 8c3d, p2 cbr 20, p3 f, p1 f"
    hand = history(actions, blinds_or_straddles=[6, 0, 0], min_bet=6)
    hand = replace(hand, limits=Stakes(2, 6, structure=Structure.POT_LIMIT).limits)
    context = next(recorded_turns(hand)).context
    assert (context.small_blind, context.big_blind, context.max_raise_to) == (2, 6, 20)
    assert [review.raise_to for review in review_hand(hand, "p2")] == [20]
