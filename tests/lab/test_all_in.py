import random

import pytest

from poker_ai.cards import parse_cards
from poker_ai.game.director.state import TableState
from poker_ai.game.scenes.loading import load_scene
from poker_ai.lab.arena.all_in import PARTS, winnings
from poker_ai.odds import calculate_equity

BOARD = "2c7dTs9h3s"


def gains(stacks, holes, actions, shuffle=0):
    seats = [{"id": id, "stack": stack} for id, stack in zip("abc", stacks, strict=True)]
    world = load_scene({"Table": {"components": {"PokerBetting": {"seats": seats}}}})
    world.bus.emit("poker.dealRequest", {"holeCards": dict(zip("abc", holes, strict=True)), "board": BOARD})
    play = world.entity("Table")[TableState].play
    for action in actions.split():
        world.bus.emit("poker.turnAction", {"action": action})
    undealt = [card for card in range(52) if card not in parse_cards("".join(holes))]
    random.Random(shuffle).shuffle(undealt)
    parts = winnings(play, undealt)
    assert sum(parts.values()) == 0
    return [parts[id] / PARTS for id in "abc"]


def test_each_pot_of_an_all_in_is_paid_by_its_own_exact_equities():
    holes = ["AsAh", "KsKh", "QdJd"]
    main = calculate_equity(holes, BOARD[:6]).equities
    side = [0, *calculate_equity(holes[1:], BOARD[:6], dead=holes[0]).equities]
    expected = [300 * m + 400 * s - paid for m, s, paid in zip(main, side, [100, 300, 300], strict=True)]
    assert gains([100, 300, 500], holes, "call call check all_in all_in call") == pytest.approx(expected)


def test_an_all_in_before_the_flop_is_paid_without_bias_and_knows_the_folded_cards():
    holes = ["AsAh", "KsKh", "KdQc"]
    exact = 200 * calculate_equity(holes[:2], dead=holes[2]).equities[0] - 100
    paid = [gains([100] * 3, holes, "fold all_in call", shuffle)[0] for shuffle in range(40)]
    assert sum(paid) / 40 == pytest.approx(exact, abs=0.4)


def test_a_hand_that_was_bet_to_the_river_is_paid_as_the_cards_fell():
    actions = "fold call check check check check check all_in call"
    assert gains([100] * 3, ["AsAh", "8s6s", "KdQc"], actions) == [-100, 100, 0]
