import itertools
import json
import pickle
import random
from collections import Counter

import numpy as np
import pytest

from poker_ai.cards import (
    CARDS,
    Card,
    Deck,
    distinct_cards,
    draw_cards,
    parse_card,
    parse_cards,
    short_card,
    short_hand,
)
from poker_ai.errors import CardError, PokerError
from poker_ai.seeds import Stream


@pytest.mark.parametrize(
    ("number", "facts"),
    [
        (0, (0, 1, 14, 0, "black", "ace_of_spades", "As")),
        (22, (9, 10, 10, 1, "red", "10_of_hearts", "Th")),
        (27, (1, 2, 2, 2, "black", "2_of_clubs", "2c")),
        (51, (12, 13, 13, 3, "red", "king_of_diamonds", "Kd")),
        (52, (-1, 0, 0, -1, "black", "black_joker", "Xb")),
    ],
)
def test_a_card_is_its_place_on_the_sprite_sheet(number, facts):
    card = Card(number)
    assert (card.rank, card.value, card.high_value, card.suit, card.color, card.deck_id, card.code) == facts
    assert card.joker == (number > 51)
    assert card


def test_a_card_is_an_int_to_json_and_survives_pickling():
    assert json.dumps(CARDS[:2]) == "[0, 1]"
    assert [type(card) for card in pickle.loads(pickle.dumps(CARDS))] == [Card] * 54


@pytest.mark.parametrize(
    "spelling",
    ["10_of_hearts", "TEN_OF_Hearts", "Th", "TH", "10h", " 10♥ ", "T♥\ufe0f", "t♥\ufe0e", 22, np.uint8(22)],
)
def test_every_spelling_is_read(spelling):
    assert parse_card(spelling) is CARDS[22]
    assert parse_cards([spelling]) == [22]


@pytest.mark.parametrize(
    "spelling",
    [
        *("ten of hearts", "The Ten of Hearts", "10-of-hearts", "tenOfHearts", "T of heart"),
        *("[Th]", "10 ♥"),
    ],
)
def test_a_card_is_read_as_people_write_it(spelling):
    assert [parse_card(spelling)] == parse_cards(spelling) == parse_cards([spelling]) == [22]


@pytest.mark.parametrize(
    "text",
    [
        *("[As Kd] [2c]", "(As, Kd, 2c)", "['As', 'Kd', '2c']", "{As;Kd;2c}", "As | Kd / 2c"),
        *("ace of spades, king of diamonds and the deuce of clubs", "A ♠ K ♦ 2 ♣"),
    ],
)
def test_cards_are_read_as_sites_and_people_list_them(text):
    assert parse_cards(text) == parse_cards("As Kd 2c")


def test_a_joker_is_read_with_a_space():
    assert parse_cards("black joker, Red Joker red_joker") == [52, 53, 53]


@pytest.mark.parametrize("between", [" ", ",", ", ", "", "\r\n"])
@pytest.mark.parametrize(
    "spell", [str, short_card, lambda card: card.deck_id, lambda card: card.code.upper()]
)
def test_text_has_spaces_commas_or_nothing_between_cards(between, spell):
    assert parse_cards(between.join(map(spell, CARDS[:52]))) == list(range(52))


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("As 1h", r'"1h" \(card 2\).*"1" is no rank'),
        ("AsKxQd", r'"Kx" \(card 2\).*"x" is no suit'),
        (["As", "queen_of_cups"], '"cups" is no suit'),
        ("As 4DD", r'"4DD" \(card 2\).*form'),
        ("As 10", "form"),
        ("[As queen of cups]", r'\(card 2\).*"cups" is no suit'),
        ([""], "form"),
        *(([wrong], "is not a card") for wrong in (54, -1, 1.0, True, None, [0], 10**5000)),
        *((wrong, "Expected cards") for wrong in (None, 7, b"AsKs", {"As": 1}, np.array(3))),
        (itertools.repeat(0), "at most"),
    ],
    ids=lambda _: "",
)
def test_a_bad_card_is_named_with_its_place(cards, message):
    with pytest.raises(CardError, match=message):
        parse_cards(cards)


def test_hold_em_has_no_jokers_or_repeats():
    with pytest.raises(CardError, match="board: As is repeated: it is card 1 and card 3"):
        distinct_cards("As Kd ace_of_spades", "board")
    with pytest.raises(CardError, match="Card 2 is a joker"):
        distinct_cards([0, 53])


@pytest.mark.parametrize(
    ("card", "short"),
    [
        ("queen_of_spades", "Q♠"),
        ("ten_of_hearts", "10♥"),
        ("Qs", "Qs"),
        ("", ""),
        ("knight_of_spades", "knight♠"),
        ("ace_of_cups", "Acups"),
        (Card(22), "10♥"),
    ],
)
def test_short_card_shortens_what_it_knows(card, short):
    assert short_card(card) == short


def test_short_hand_joins_its_cards():
    assert short_hand(["ace_of_spades", "king_of_hearts"]) == "A♠K♥"


def test_a_seeds_cards_are_fixed_for_good():
    assert draw_cards(Stream.of(7, "deck"), 9) == [50, 32, 15, 21, 14, 11, 20, 44, 26]
    assert Deck(seed=1).shuffle().deal(3) == parse_cards("9s 3c 4s")


def test_drawing_more_cards_changes_none_of_the_first():
    whole = draw_cards(Stream.of(1), 52)
    assert sorted(whole) == list(range(52))
    assert all(draw_cards(Stream.of(1), count) == whole[:count] for count in range(52))


def test_every_order_is_as_likely_as_any_other():
    stream = Stream.of(3)
    orders = Counter(tuple(draw_cards(stream, 4, range(4))) for _ in range(24_000))
    assert len(orders) == 24
    assert sum((count - 1000) ** 2 / 1000 for count in orders.values()) < 50  # chi-squared, p = 0.001


def test_a_shoe_is_shuffled_to_its_last_card():
    last = Counter(list(Deck(decks=6, seed=seed).shuffle())[-1].suit for seed in range(400))
    assert min(last[suit] for suit in range(4)) > 70


def test_a_deck_deals_each_card_once_and_leaves_the_global_generator_alone():
    before = random.getstate()
    deck = Deck(decks=2, jokers=2).shuffle()
    dealt = deck.deal(100)
    assert len(deck) == 8
    with pytest.raises(CardError, match="from 0 to 8, not 9"):
        deck.deal(9)
    assert sorted(dealt + deck.deal(8)) == sorted(CARDS * 2)
    assert random.getstate() == before


@pytest.mark.parametrize(
    "props", [{"decks": 0}, {"decks": 1.5}, {"decks": 10**9}, {"jokers": 3}, {"seed": 0.5}]
)
def test_an_impossible_deck_is_refused(props):
    with pytest.raises(PokerError):
        Deck(**props)
