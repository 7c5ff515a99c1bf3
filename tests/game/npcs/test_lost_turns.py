"""A brain says nothing and does nothing on a turn that is no longer its own."""

import pytest

from poker_ai import PokerAI, PokerBetting
from tests.tables import Table


def test_a_seat_taken_from_a_brain_in_mid_thought_gets_no_move_from_it():
    table = Table([100, 100], brain={"thinkTime": 1}).deal()
    table.world.entity("Brain")[PokerAI].seat_ids = ["p1"]
    table.world.update(5)
    assert not table.all("turnAction") and not table.all("reasoning")
    assert [menu.player_id for menu in table.all("actionRequired")] == ["p2", "p2"]


def test_the_brain_that_gains_the_seat_answers_in_its_place():
    table = Table([100, 100], brain={"thinkTime": 1, "personality": "always_raise"}).deal()
    table.world.entity("Brain")[PokerAI].seat_ids = []
    table.world.spawn("Other", PokerAI(seat_ids=["p2"], personality="always_call"))
    table.world.update(5)
    assert [move.action for move in table.all("turnAction")] == ["call"] and not table.all("rejected")


@pytest.mark.parametrize("on", ["handStarted", "currentTurn", "dealRequest"])
@pytest.mark.parametrize("request_", [("turnAction", {"action": "fold"}), ("leave", {"playerId": "p2"})])
def test_a_games_move_for_an_npc_comes_before_the_brains(on, request_):
    table = Table([100, 100], brain={"personality": "always_raise"})
    table.world.bus.once(f"poker.{on}", lambda _: table.emit(request_[0], **request_[1]))
    table.deal()
    assert [taken.action for taken in table.all("actionTaken")] == ["fold"]
    assert not table.all("reasoning") and not table.all("rejected")


def test_the_brain_still_answers_if_the_games_move_is_refused():
    table = Table([100, 100], brain={"personality": "always_call"})
    table.world.bus.once("poker.currentTurn", lambda _: table.emit("turnAction", action="check"))
    table.deal()
    assert len(table.all("rejected")) == 1 and table.all("handOver")


def test_a_thought_does_not_outlive_its_table():
    table = Table([100, 100], brain={"thinkTime": 1}).deal()
    props = table.world.entity("Table")[PokerBetting]
    table.world.despawn("Table")
    table.world.spawn("Another", props)
    table.world.update(5)
    assert not table.all("turnAction")
