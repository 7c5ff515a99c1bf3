import pytest

from poker_ai import PokerHandEval, World, load_scene
from poker_ai.protocol.events import EVENTS
from tests.tables import BOARD, Log, Table, scene_of


def test_events_of_a_hand_come_in_order():
    table = Table([10, 10]).deal("AsAh", "KsKh").play("p2 all_in, p1 call")
    turn = ["currentTurn", "actionRequired", "turnAction", "actionTaken", "chips"]
    assert table.names() == [
        *[
            "dealRequest",
            "handStarted",
            "chips",
            "holeCards",
            "holeCards",
            *turn,
            *turn,
            "currentTurn",
            "chips",
        ],
        *["cardsShown", "cardsShown", "board", "board", "board", "showdown.request", "showdown.resolved"],
        *["chips", "handOver", "busted", "matchOver"],
    ]
    assert table.last("board").to_wire() == {
        "street": "river",
        "cards": ["2_of_clubs", "7_of_diamonds", "9_of_hearts", "jack_of_spades", "3_of_spades"],
    }


def test_every_event_that_we_build_is_one_that_we_would_accept():
    table = Table([30] * 4, brain={"tells": True})
    table.emit("join", id="late", stack=9)
    for _ in range(20):
        table.emit("dealRequest")
    for name, event in table.events:
        model = EVENTS[f"poker.{name}"]
        assert list(vars(event)) == list(model.model_fields)
        again = model.read(event.to_wire(), name).to_wire()
        assert again.pop("spellings", None) == again.get("actions") and again == event.to_wire()


def test_stale_turn_and_wrong_seat_are_rejected_and_the_turn_stays_open():
    table = Table([100] * 3).deal()
    first = table.menu.turn_id
    assert "p3's turn" in table.refuses("turnAction", playerId="p1", action="fold")
    assert '"P3" has no seat. Did you mean "p3"?' in table.refuses("turnAction", playerId="P3", action="fold")
    table.emit("turnAction", action="call", turnId=first)
    assert "not open" in table.refuses("turnAction", action="call", turnId=first)  # a double click
    assert "being played" in table.refuses("dealRequest")
    assert "Nobody is to act" in table.fold_round().refuses("turnAction", action="fold")


def test_cards_cannot_be_fixed_for_a_stranger():
    table = Table([100, 100])
    assert "not dealt in" in table.refuses("dealRequest", holeCards={"p9": "AsAh"})
    assert table.deal().last("handStarted").hand == 1


def test_fixed_cards_are_dealt_and_the_rest_are_shuffled_round_them():
    for seed in range(30):
        table = Table([9] * 10, seed=seed).deal(None, "As 10♥", board="Kd").check_down()
        holes = {dealt.player_id: dealt.cards for dealt in table.all("holeCards")}
        board = table.last("board").cards
        assert (holes["p2"], board[0]) == (["ace_of_spades", "10_of_hearts"], "king_of_diamonds")
        assert len({*board, *(card for cards in holes.values() for card in cards)}) == 25


def test_manual_pacing_stops_before_each_street_the_showdown_and_the_payout():
    table = Table([100, 100], pacing="manual").deal()
    for step in ["flop", "turn", "river", "showdown", "payout"]:
        table.check_down()
        assert (table.names()[-1], table.last("waiting").step) == ("waiting", step)
        assert bool(table.all("cardsShown")) == (step == "payout")
        table.emit("continue")
    assert table.names()[-1] == "handOver"
    assert "not waiting" in table.refuses("continue")
    assert table.deal().fold_round().last("waiting").step == "payout"


def test_auto_deal_deals_at_most_one_hand_a_call_after_the_delay():
    table = Table([500] * 3, brain={}, autoDeal=True, handDelay=1, resetStacks=True)
    for dt, hands in [(0, 1), *[(0.1, 1)] * 9, (0.1, 2), (1000, 3)]:
        table.world.update(dt)
        assert len(table.all("handStarted")) == hands


def test_only_what_is_left_of_the_frame_that_ended_the_hand_counts_toward_the_delay():
    def waits(dt):
        table = Table([500, 500], brain={"thinkTime": 1}, autoDeal=True, handDelay=3)
        while len(table.all("handStarted")) < 2:
            table.world.update(dt)
        return table.world.frames * dt

    assert 3.5 < waits(0.001) <= waits(0.25) <= waits(0.001) + 0.5


@pytest.mark.parametrize("evaluator", [True, False])
@pytest.mark.parametrize("heard", ["poker.handOver", "poker.showdown.request", "poker.showdown.resolved"])
def test_showdown_is_judged_once_whoever_listens(evaluator, heard):
    world, events, results = load_scene(scene_of([2, 2], evaluator=evaluator)), [], []
    world.bus.on(heard, events.append)
    world.bus.on("poker.handOver", results.append)
    world.bus.emit("poker.dealRequest", {"holeCards": {"p1": "KsKh", "p2": "AsAh"}, "board": BOARD})
    world.bus.emit("poker.turnAction", {"action": "call"})
    assert (len(events), [result.winner_id for result in results]) == (1, ["p2"])


def test_hand_eval_works_alone():
    log = Log(World())
    log.world.spawn("Judge", PokerHandEval())
    log.emit("showdown.request", hands={"a": "4s 4h", "b": "Ks Qh"}, board="4d Ac Ad 9s 2h", requestId="x")
    answer = log.last("showdown.resolved").to_wire()
    assert (answer["winnerIds"], answer["requestId"]) == (["a"], "x")
    best = answer["hands"]["a"]
    assert (best["rank"], best["description"], len(best["cards"])) == ("full_house", "Fours full of Aces", 5)


def test_games_own_showdown_request_does_not_disturb_the_table():
    table = Table([100, 100]).deal()
    table.emit("showdown.request", hands={"p1": "AsAh", "p2": "KsKh"}, board=BOARD, requestId="hand-1")
    assert (table.actor, table.all("handOver")) == ("p2", [])
