import json

import pytest

from poker_ai import SceneError, register_strategy, save_game
from poker_ai.protocol.events import EVENTS
from tests.bridge.other_end import OtherEnd, named, scene


def test_a_seat_hears_the_public_events_and_its_own_private_ones():
    source = scene({"seatIds": ["npc0", "npc1"], "personality": "maniac", "tells": True}, resetStacks=True)
    everything = OtherEnd(source).hands(20)
    secret = ("poker.holeCards", "poker.actionRequired", "poker.reasoning")
    private = ("bluff_worked", "big_fold", "monster")
    expected = [
        (name, data)
        for name, data in everything
        if name not in ("poker.turnAction", "poker.showdown.request")
        and ((name not in secret and data.get("kind") not in private) or data["playerId"] == "you")
    ]
    assert len(expected) < len(everything)
    assert OtherEnd(source, "you").hands(20) == expected


def test_no_card_of_another_seat_is_sent_before_it_is_shown():
    @register_strategy("blurts_its_cards")
    def blurt(available, context):
        raise RuntimeError(f"I hold {context.hole_cards}")

    player = OtherEnd(scene({"personality": "blurts_its_cards"}, resetStacks=True), "you")
    bus, dealt = player.bridge.world.bus, {}

    @bus.on("poker.holeCards")
    def gossip(event):
        dealt[event.player_id] = event.cards
        if event.player_id != "you":
            bus.emit("game.gossip", event.to_wire())
            bus.emit("poker.dealRequest", {"holeCards": {str(event.cards): "2c 2d"}})
            bus.emit("poker.leave", {"playerId": str(event.cards)})
            raise RuntimeError(event.cards)

    for _ in range(9):
        events = player.hands(1)
        names = [name for name, _ in events]
        assert not {"poker.error", "poker.rejected", "game.gossip"} & set(names)
        unshown = events[: names.index("poker.cardsShown")] if "poker.cardsShown" in names else events
        assert not [card for card in dealt["npc0"] + dealt["npc1"] if f'"{card}"' in json.dumps(unshown)]


FOR_HIMSELF = ("poker.sitOut", "poker.sitIn", "poker.show")
ALLOWED = ("poker.dealRequest", "poker.turnAction", "poker.continue", *FOR_HIMSELF)
FORBIDDEN = [
    ("poker.dealRequest", {"holeCards": {"you": "As Ah"}}),
    ("poker.dealRequest", {"hole_cards": {"npc0": "7s 2h"}}),
    ("poker.dealRequest", {"board": ["As"]}),
    ("poker.turnAction", {"playerId": "npc0", "action": "fold"}),
    ("poker.join", {"id": "you", "stack": 1000}),
    *((name, {"playerId": "npc0"}) for name in ("poker.leave", *FOR_HIMSELF)),
    *((name, {}) for name in EVENTS if name.startswith("poker.") and name not in ALLOWED),
    *((name, {}) for name in ("world.save", "world.load", "world.idle", "game.cheat")),
]


@pytest.mark.parametrize("mid_hand", [False, True])
def test_anything_but_his_own_play_is_rejected_and_reaches_no_listener(mid_hand):
    player, heard = OtherEnd(scene({"thinkTime": 1}, button="npc0"), "you"), []
    if mid_hand:
        player.send("poker.dealRequest")
    world = player.bridge.world
    before = save_game(world)
    world.bus.on("*", lambda *event: heard.append(event))
    for request, data in FORBIDDEN:
        ((name, rejected),) = player.send(request, data)
        assert (name, rejected["request"], rejected["playerId"]) == ("poker.rejected", request, "you")
    assert (heard, save_game(world)) == ([], before)


def test_a_move_with_no_player_is_his_own_and_never_the_open_turns():
    player = OtherEnd(scene({"thinkTime": 1}, button="npc0"), "you")
    player.send("poker.dealRequest")
    ((name, rejected),) = player.send("poker.turnAction", {"action": "fold"})
    assert (name, rejected["reason"]) == ("poker.rejected", "It is npc0's turn, so you cannot act.")


def test_he_hears_once_why_his_own_deal_or_continue_was_refused():
    player = OtherEnd(seat="you")
    player.send("poker.dealRequest")
    for request in ("poker.dealRequest", "poker.continue"):
        ((name, rejected),) = player.send(request)
        assert (name, rejected["request"]) == ("poker.rejected", request)


def test_fields_of_his_own_making_do_not_reach_the_games_listeners():
    player, heard = OtherEnd(seat="you"), []
    for name in ("poker.dealRequest", "poker.turnAction"):
        player.bridge.world.bus.once(name, lambda event: heard.append(event.to_wire()))
    player.send("poker.dealRequest", {"cheat": True})
    player.send("poker.turnAction", {"action": "fold", "cheat": True})
    assert heard == [{}, {"playerId": "you", "action": "fold"}]


@pytest.mark.parametrize("brain", [{}, {"seatIds": ["you", "npc0"]}, {"seatIds": []}, {"thinkTime": 1}])
def test_the_seat_is_his_alone_and_every_other_has_a_brain(brain):
    player, answered = OtherEnd(scene(brain, pacing="manual", resetStacks=True), "you"), set()
    player.bridge.world.bus.on("poker.reasoning", lambda why: answered.add(why.player_id))
    assert named(player.hands(6), "poker.actionRequired")
    assert answered == {"npc0", "npc1"}


@pytest.mark.parametrize("brain", [{}, {"seatIds": ["npc0", "npc1"]}])
def test_a_player_whom_the_game_seats_later_has_a_brain_too(brain):
    player = OtherEnd(scene(brain, resetStacks=True), "you")
    bus = player.bridge.world.bus
    bus.once("poker.handStarted", lambda _: bus.emit("poker.join", {"id": "stranger", "stack": 200}))
    assert "stranger" in [move["playerId"] for move in named(player.hands(4), "poker.actionTaken")]


def test_a_seat_that_is_not_at_the_table_is_refused():
    with pytest.raises(SceneError, match='Did you mean "you"'):
        OtherEnd(seat="yuo")
    with pytest.raises(SceneError, match="no PokerBetting"):
        OtherEnd({"Brain": {"components": {"PokerAI": {}}}}, "you")


def test_a_player_may_sit_out_come_back_and_show_for_himself():
    player = OtherEnd(scene({"personality": "always_call"}, button="you"), "you")
    assert named(player.send("poker.sitOut", {"playerId": "you"}), "poker.seats")[0]["sittingOut"] == ["you"]
    assert "sittingOut" not in named(player.send("poker.sitIn", {"playerId": "you"}), "poker.seats")[0]
    (dealt,) = named(player.send("poker.dealRequest"), "poker.holeCards")
    player.send("poker.turnAction", {"action": "fold"})
    assert player.send("poker.show", {"playerId": "you", "cards": "As Ah"}) == [
        ("poker.cardsRevealed", dealt)
    ]


def test_a_player_may_sit_out_and_in_and_show_only_for_himself():
    player = OtherEnd(scene(resetStacks=True), "you")
    for request in ("poker.sitOut", "poker.sitIn", "poker.show"):
        ((name, data),) = player.send(request, {"playerId": "npc0"})
        assert (name, "npc0" in data["reason"]) == ("poker.rejected", True)
    assert named(player.send("poker.sitOut", {"playerId": "you"}), "poker.seats")[0]["sittingOut"] == ["you"]
    player.send("poker.sitIn", {"playerId": "you"})
    player.send("poker.dealRequest")
    player.play(player.send("poker.turnAction", {"action": "fold"}))
    assert named(player.send("poker.show", {"playerId": "you"}), "poker.cardsRevealed")
