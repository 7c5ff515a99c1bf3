"""What holds whatever words a game's own director puts on the menu."""

import pytest

from poker_ai import load_scene, policy

ROYAL_BOARD = {"holeCards": "2c3d", "communityCards": "AsKsQsJsTs"}
CROWD = [{"id": f"p{place}", "stack": 200} for place in range(6)]


@pytest.mark.parametrize("menu", [["fold", "call"], ["fold", "all_in"], ["fold", "raise"]])
@pytest.mark.parametrize("personality", ["pro", "trapper", "calling_station"])
@pytest.mark.parametrize(
    "cards",
    [
        {"holeCards": "AsAh"},
        {"holeCards": "AhKd", "communityCards": "QsJcTh"},
        ROYAL_BOARD,
        {**ROYAL_BOARD, "playerId": "p0", "seats": CROWD},
    ],
)
def test_the_nuts_are_never_folded_on_any_menu(menu, personality, cards):
    context = {**cards, "pot": 20, "costToCall": 10, "stack": 200}
    assert policy(menu, context, personality).probabilities["fold"] == 0


def test_a_short_big_blind_who_paid_the_ante_still_reads_everyone():
    seats = [{"id": id, "stack": stack} for id, stack in [("a", 99), ("short", 9), ("b", 99), ("c", 99)]]
    world = load_scene(
        {"Table": {"components": {"PokerBetting": {"seats": seats, "bigBlind": 4, "bigBlindAnte": 4}}}}
    )
    menus = []
    world.bus.on("poker.actionRequired", menus.append)
    world.bus.emit("poker.dealRequest")
    for move in [{"action": "raise", "raiseTo": 28}, {"action": "call"}, {"action": "call"}]:
        world.bus.emit("poker.turnAction", move)
    assert set(policy(menus[-1].actions, menus[-1].context).ranges) == {"a", "b", "c"}
