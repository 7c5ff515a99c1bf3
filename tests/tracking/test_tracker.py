import random

import pytest

from poker_ai import PokerHUD, World, load_scene
from poker_ai.game.director.state import TableState
from poker_ai.game.following import tracker_of
from tests.tables import Log, random_scene


@pytest.mark.parametrize("seed", range(12))
def test_with_or_without_being_told_the_chips_it_agrees_with_the_table_at_every_turn(seed):
    world, aside = (
        load_scene(
            random_scene(random.Random(seed), {"personality": "random"}, pacing="auto", resetStacks=True),
            seed,
        ),
        World(),
    )
    table, turns = world.entity("Table")[TableState], []
    trackers = tracker_of(world), tracker_of(aside)
    for name in ("poker.handStarted", "poker.actionTaken", "poker.board", "poker.handOver"):
        world.bus.on(name, aside.bus.emit)

    def compare(menu):
        turns.append(menu)
        players = table.play.hand.players
        for hand in [tracker.hand for tracker in trackers][: 1 if table.play.hand.returned else 2]:
            assert [(hand.stacks[p.id], hand.bets.get(p.id, 0), p.id in hand.folded) for p in players] == [
                (p.stack, p.bet, p.folded) for p in players
            ]
            assert (hand.pot, hand.board) == (table.play.hand.pot, table.play.board)

    world.bus.on("poker.actionRequired", compare, order=-30)
    log = Log(world)
    for _ in range(20):
        log.emit("dealRequest")
    assert turns and not log.all("error")


@pytest.mark.parametrize("seed", range(8))
def test_a_hud_that_is_added_late_shows_what_one_that_was_always_there_does(seed):
    rng = random.Random(seed)
    log = Log(load_scene(random_scene(rng, pacing="auto", resetStacks=True), seed))
    early = log.world.spawn("Early", PokerHUD(seat_id="p1"))[PokerHUD]
    log.emit("dealRequest")
    while early.view.phase == "playing":
        assert log.world.spawn("Late", PokerHUD(seat_id="p1"))[PokerHUD] == early
        log.world.despawn("Late")
        log.emit("turnAction", action=rng.choice(log.last("actionRequired").actions))
    assert early.view.pots
