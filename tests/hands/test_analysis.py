from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest

from poker_ai.cards import parse_cards
from poker_ai.errors import CardError
from poker_ai.hands import HandEvaluator, HandRank, analyze_hand
from poker_ai.hands.shapes import FLAGS
from tests.kernel.plain import worth_of_five

LADDER = "A23456789TJQKA"


def every_shape():
    """Five cards for every multiset of ranks, with every length that its longest suit can have."""
    for ranks in combinations_with_replacement(LADDER[1:], 5):
        for longest in range(2, len(set(ranks)) + 1):
            spades = list(dict.fromkeys(ranks))[-longest:]
            rest = (Counter(ranks) - Counter(spades)).elements()
            hand = [rank + "s" for rank in spades] + [rank + "hdc"[i % 3] for i, rank in enumerate(rest)]
            if len(set(hand)) == 5:
                yield hand


def plain_flags(hand, strict):
    category, *values = worth_of_five(parse_cards(hand))
    made, ranks = HandRank(category).name.lower(), {code[0] for code in hand}
    flags = {made}
    places = ["top", *["middle"] * (len(values) - 2), "bottom"]
    place = dict(zip(sorted(values, reverse=True), places, strict=True))
    if made in ("pair", "three_of_a_kind"):
        flags.add(f"{place[values[0]]}_{made}")
    if made == "two_pair":
        flags.add(f"{place[values[0]]}_and_{place[values[1]]}_pair")
    if category >= 8 and not strict:
        flags |= {"flush", "straight"}
    if ranks == set("A2345"):
        flags.add("straight_wheel")
    for count in Counter(code[1] for code in hand).values():
        flags |= {4: {"flush_draw"}, 3: {"backdoor_flush_draw"}}.get(count, set())
    if category in (4, 8, 9) or (strict and category >= 5):
        return flags
    for low in range(11):
        wheel = "_wheel" * (low == 0)
        if ranks >= set(LADDER[low : low + 4]):
            flags |= {"straight_draw", "open_ended_straight_draw", f"open_ended_straight_draw{wheel}"}
        run = LADDER[low : low + 5]
        if len(run) == 5 and any(ranks >= set(run) - {gap} for gap in run[1:4]):
            flags |= {"straight_draw", "inside_straight_draw", f"inside_straight_draw{wheel}"}
    return flags


@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.slow
def test_the_flags_agree_with_a_plain_oracle_over_every_shape(strict):
    seen = set()
    for number, hand in enumerate(every_shape()):
        [entry] = analyze_hand(hand, strict).values()
        flags = {flag[3:] for flag in FLAGS if getattr(entry, flag)}
        assert flags == plain_flags(hand, strict), hand
        seen |= flags
        if number % 7 == 0:
            keys, kickers = entry.key_cards, entry.kicker_cards
            for flag in FLAGS:
                assert sorted(keys[flag] + kickers[flag]) == (sorted(hand) if flag[3:] in flags else [])
    assert len(seen) == 27


@pytest.mark.parametrize(
    ("cards", "flag", "key", "kickers"),
    [
        ("Qs Kc Ah Kd As", "is_top_and_middle_pair", "As Ah Kd Kc", "Qs"),
        ("As Kh Qd Jc 9s", "is_high_card", "", "As Kh Qd Jc 9s"),
        ("As 2h 3d 4c 5s", "is_straight", "5s 4c 3d 2h As", ""),
        ("As 2h 3d 4c 9s", "is_open_ended_straight_draw_wheel", "4c 3d 2h As", "9s"),
        ("As 2h 3d 5c 5s", "is_inside_straight_draw", "5s 3d 2h As", "5c"),
        ("As 9h 7h 4h 2h", "is_flush_draw", "9h 7h 4h 2h", "As"),
        ("Ah 9s 7h 4d 2h", "is_backdoor_flush_draw", "Ah 7h 2h", "9s 4d"),
        ("As Ad 4s 4h 4d", "is_full_house", "As Ad 4s 4h 4d", ""),
    ],
)
def test_key_cards_are_in_key_order_with_a_low_ace_last(cards, flag, key, kickers):
    [entry] = analyze_hand(cards).values()
    assert (entry.key_cards[flag], entry.kicker_cards[flag]) == (key.split(), kickers.split())


@pytest.mark.parametrize("strict", [True, False])
def test_there_is_an_entry_for_every_five_cards(strict):
    evaluator = HandEvaluator("2c Qs Kc Ah Kd As Ts", strict)
    ordered = ["As", "Ah", "Kd", "Kc", "Qs", "Ts", "2c"]
    assert list(evaluator.evaluation) == [", ".join(five) for five in combinations(ordered, 5)]
    assert all({key: entry} == analyze_hand(key, strict) for key, entry in evaluator.evaluation.items())
    assert (len(evaluator.cards), evaluator.strict) == (7, strict)


def test_the_wire_form_is_camel_case():
    wire = analyze_hand("AsAhKdQc9s")["As, Ah, Kd, Qc, 9s"].to_wire()
    assert len(wire) == 29
    assert (wire["isTopPair"], wire["isThreeOfAKind"]) == (True, False)
    assert (wire["keyCards"]["isPair"], wire["kickerCards"]["isPair"]) == (["As", "Ah"], ["Kd", "Qc", "9s"])


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (range(4), "Expected at least 5 cards, received 4"),
        (range(21), "at most 20"),
        ("AsKsQsJsKs", "card 2 and card 5"),
    ],
)
def test_too_few_too_many_or_repeated_cards_are_refused(cards, message):
    with pytest.raises(CardError, match=message):
        analyze_hand(cards)
