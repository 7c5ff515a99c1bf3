import pytest
from hypothesis import given, strategies as st

from poker_ai.errors import IllegalAction
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.scenes.loading import load_scene
from poker_ai.views.moves import read_move


def facing_the_big_blind(**props):
    seats = [{"id": id, "stack": 2000} for id in ("a", "b", "you")]
    betting = {"seats": seats, "smallBlind": 5, "bigBlind": 10, **props}
    world = load_scene({"T": {"components": {"PokerBetting": betting, "PokerHUD": {"seatId": "you"}}}})
    world.bus.emit("poker.dealRequest")
    return world.entity("T")[PokerHUD].view


VIEW = facing_the_big_blind()


@pytest.mark.parametrize(
    ("text", "action", "raise_to"),
    [
        ("f", "fold", None),
        (" CALL\r\n", "call", None),
        ("r", "raise", 20),
        ("r40", "raise", 40),
        ("Raise to 1,200", "raise", 1200),
        ("bet 40", "raise", 40),
        ("40", "raise", 40),
        ("r 3x", "raise", 30),
        ("2.5bb", "raise", 25),
        ("pot", "raise", 35),
        ("r 80%", "raise", 30),
        ("r 4/5 pot", "raise", 30),
        ("r 1%", "raise", 20),
        ("r max", "raise", 2000),
        ("all in", "raise", 2000),
    ],
)
def test_moves_are_read_as_people_type_them(text, action, raise_to):
    move = read_move(text, VIEW)
    assert (move.action, move.raise_to, move.player_id, move.turn_id) == (action, raise_to, "you", 1)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("check", "it costs 10 to call"),
        ("r 15", "the least is 20 and the most is 2,000"),
        ("r 2001", "the least is 20 and the most is 2,000"),
        ("r -5", "is not a size"),
        ("r 20.5", "is not a size"),
        ("r 1/0", "is not a size"),
        ("r " + "9" * 5000, "is not a size"),
        ("banana", '"banana" is not a move. Choose from: f fold, c call 10'),
        ("", "is not a move"),
    ],
)
def test_a_mistyped_move_is_explained(text, why):
    with pytest.raises(IllegalAction, match=why):
        read_move(text, VIEW)


def test_all_in_is_the_most_that_the_limit_allows():
    assert read_move("a", facing_the_big_blind(structure="pot-limit")).raise_to == 35


def test_folding_when_it_is_free_to_check_is_a_check(sit, advance):
    sitting = advance(sit(button="npc0"), "turn")
    assert read_move("f", sitting.view).action == "check"


@given(st.text("rb 0123456789./%,xpotal²٣-", max_size=8) | st.text(max_size=8))
def test_any_text_is_a_legal_move_or_is_explained(text):
    try:
        move = read_move(text, VIEW)
    except IllegalAction as mistake:
        assert str(mistake).isprintable()
    else:
        assert move.action in ("fold", "call") or 20 <= move.raise_to <= 2000
