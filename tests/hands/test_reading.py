import pytest

from poker_ai.errors import CardError
from poker_ai.hands import HandRank, read_hand
from tests.kernel.plain import random_hands, worth


@pytest.mark.parametrize(
    ("hole", "board", "made", "phrase", "outs"),
    [
        ("QsQh", "", "pocket_pair", "pocket queens", 0),
        ("KsAs", "", "high_card", "ace-king suited", 0),
        ("KsKh", "Qs7h2d", "overpair", "an overpair of kings", 0),
        ("9s9h", "Qs7h2d", "pocket_pair", "pocket nines", 0),
        ("3s3h", "Qs7h7d", "underpair", "an underpair of threes", 0),
        ("KdQh", "Qs7h2d", "top_pair", "top pair, king kicker", 0),
        ("Qh3d", "QsJc9h8s4d", "top_pair", "top pair, no kicker", 0),
        ("Ad7d", "Qs7h2c", "middle_pair", "middle pair, ace kicker", 0),
        ("Ad7d", "KsQs7h2c", "middle_pair", "third pair, ace kicker", 0),
        ("Ad7d", "KsQs9c7h2c", "middle_pair", "fourth pair, ace kicker", 0),
        ("As2h", "Qs7s2s", "bottom_pair", "bottom pair, ace kicker, with the nut flush draw", 9),
        ("Qh7d", "Qs7h2d", "two_pair", "top two pair, queens and sevens", 0),
        ("7s7d", "Qs7h2d", "set", "a set of sevens", 0),
        ("As7d", "7s7h2d", "trips", "trip sevens, ace kicker", 0),
        ("As9d", "7s7h2d", "high_card", "ace high", 0),
        ("3s3d", "7s7h9d9c", "high_card", "pocket threes that do not play as a pair", 0),
        ("7h7d", "7s2c2d", "full_house", "sevens full of twos", 0),
        ("Ac5c", "2d3h4s", "straight", "a five-high straight", 0),
        ("Kd2c", "Ad9d7d3d", "flush", "the nut flush", 0),
        ("4d2c", "Ad9d7d3d", "flush", "a flush with the four", 0),
        ("AhKh", "5c6d7h8s9c", "playing_the_board", "only the board", 0),
        ("9s8s", "7s6h2s", "high_card", "a flush draw and an open-ended straight draw", 15),
        ("9s8d", "Js7h2c", "high_card", "a gutshot", 4),
        ("9s7d", "Js8h5c", "high_card", "a double gutshot", 8),
        ("AhKd", "QsJc2h", "high_card", "a one-ended straight draw", 4),
        ("Ah2d", "3s4c9h", "high_card", "a one-ended straight draw", 4),
        ("2h3d", "4s5c9h", "high_card", "an open-ended straight draw", 8),
        ("KhQd", "JsTc2h", "high_card", "an open-ended straight draw", 8),
        ("Ah2d", "9s8s7s6s", "high_card", "ace high", 0),
        ("9s8s", "7s6h2sKdKc", "high_card", "nine high", 0),
    ],
)
def test_a_hand_is_read_as_a_player_would(hole, board, made, phrase, outs):
    reading = read_hand(hole, board)
    assert (reading.made, reading.phrase, reading.outs) == (made, phrase, outs)


def test_outs_are_the_cards_that_make_a_straight_or_flush_better_than_the_boards():
    drawing = 0
    for cards in random_hands(4, 150, 6).tolist():
        reading = read_hand(cards[:2], cards[2:])
        if reading.rank <= HandRank.THREE_OF_A_KIND:
            made = {card: worth([*cards, card]) for card in range(52) if card not in cards}
            on_board = {card: worth([*cards[2:], card]) for card in made}
            outs = {c for c, hand in made.items() if hand[0] in (4, 5, 8, 9) and hand > on_board[c]}
            assert set(reading.out_cards) == outs, cards
            drawing += bool(outs)
    assert drawing > 30


@pytest.mark.parametrize(
    ("hole", "board"), [("As", "2c3c4c"), ("AsKs", "2c3c"), ("AsKs", "As3c4c"), ("AsKs", range(1, 7))]
)
def test_a_hand_that_cannot_be_held_is_refused(hole, board):
    with pytest.raises(CardError):
        read_hand(hole, board)
