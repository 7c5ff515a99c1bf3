import random

import numpy as np
import pytest

from poker_ai import HOLDINGS, Option, Range, StrategyError, parse_cards, policy, read_hand
from poker_ai.brains.character.standing import Standing
from poker_ai.brains.holdings import possible
from poker_ai.cards import DECK_IDS
from poker_ai.protocol.context import Known
from tests.brains.pro.spots import ALL_IN, FOLD, STAY, Situation

SIX = Situation((10_000,) * 6, (), tuple(parse_cards("Kh 9h 4c 2s Jd")))
BUTTON = SIX.then(FOLD, FOLD, FOLD)
FLOP = BUTTON.then(250, FOLD, STAY)
RIVER = FLOP.then(STAY, STAY, STAY, STAY)  # the big blind is first to act, at a pot of 550
HUGE = {"action": "raise", "bigBlinds": 77}


def boss(*whens, do=HUGE, **more):
    return {"quirks": [{"id": f"q{at}", "when": when, "do": do, **more} for at, when in enumerate(whens)]}


def ids(text):
    return [DECK_IDS[card] for card in parse_cards(text)]


def decide(spot, personality, hole="8d3c", draw=0.5, **told):
    menu, context = spot.turn(ids(hole))
    return policy(menu, context.model_copy(update={"rng": lambda: draw, **told}), personality).decide()


def chance_of(plan, option):
    return plan.table[:, plan.options.index(option)] if option in plan.options else np.zeros(1326)


@pytest.mark.parametrize(
    ("when", "holds", "does_not"),
    [
        ({"street": ["flop", "turn"]}, FLOP, RIVER),
        ({"position": "early"}, SIX, SIX.then(FOLD)),
        ({"position": "middle"}, SIX.then(FOLD), SIX.then(FOLD, FOLD)),
        ({"position": "cutoff"}, SIX.then(FOLD, FOLD), BUTTON),
        ({"position": "button"}, FLOP.then(STAY), FLOP),
        ({"position": "Small Blind"}, BUTTON.then(FOLD), BUTTON.then(FOLD, STAY)),
        ({"position": "big_blind"}, FLOP, BUTTON),
        ({"position": "button"}, Situation((10_000,) * 2, ()), Situation((10_000,) * 2, (STAY,))),
        ({"inPosition": True}, FLOP.then(STAY), FLOP),
        ({"inPosition": False}, FLOP, FLOP.then(STAY)),
        ({"opponents": [1, 2]}, BUTTON, SIX),
        ({"against": "p2"}, SIX.then(STAY), SIX.then(FOLD)),
        ({"facing": "nothing"}, SIX.then(STAY), SIX.then(250)),
        ({"facing": "bet"}, SIX.then(250), SIX.then(250, 800)),
        ({"facing": "bet"}, FLOP.then(200), FLOP),
        ({"facing": "raise"}, FLOP.then(200, 700), FLOP.then(200)),
        ({"facing": "all_in"}, SIX._replace(stacks=(10_000, 10_000, 900) * 2).then(ALL_IN), SIX.then(900)),
        ({"potAbove": 5}, FLOP, BUTTON),
        ({"potBelow": 5}, BUTTON, FLOP),
    ],
)
def test_a_quirk_fires_only_where_its_conditions_hold(when, holds, does_not):
    assert decide(holds, boss(when)).reasoning.code == "quirk.q0"
    assert not decide(does_not, boss(when)).reasoning.code.startswith("quirk")


@pytest.mark.parametrize(
    ("when", "holds", "does_not"),
    [
        ({"mood": "tilted"}, Standing(mood="tilted"), Standing(mood="annoyed")),
        ({"stackBelow": 0.5}, Standing(stack=0.49), Standing(stack=0.5)),
        ({"stackAbove": 2}, Standing(stack=2.1), Standing(stack=2)),
        ({"handsAbove": 3}, Standing(hands=4), Standing(hands=3)),
    ],
)
def test_a_quirk_can_wait_for_a_mood_a_stack_or_some_hands(when, holds, does_not):
    assert decide(SIX, boss(when), npc_standing=holds).raise_to == 7700
    assert decide(SIX, boss(when), npc_standing=does_not).action == "fold"


def has_missed(hole, board):
    had_a_draw = any(read_hand(hole, board[:cards]).outs for cards in (3, 4))
    return had_a_draw and read_hand(hole, board).made in ("high_card", "playing_the_board")


@pytest.mark.parametrize(
    ("spot", "when", "fits"),
    [
        (SIX, {"hand": "72o,72s"}, lambda hole, _: hole in Range("72")),
        (SIX, {"hand": ["AsKs", "22"]}, lambda hole, _: hole in Range("AsKs,22")),
        (SIX, {"made": "pocket_pair"}, lambda hole, _: hole in Range("22+")),
        (FLOP, {"made": ["set", "top pair"]}, lambda *cards: read_hand(*cards).made in ("set", "top_pair")),
        (FLOP, {"made": "three of a kind"}, lambda *cards: read_hand(*cards).made in ("set", "trips")),
        (FLOP, {"draw": True}, lambda *cards: read_hand(*cards).outs > 0),
        (FLOP, {"draw": False}, lambda *cards: read_hand(*cards).outs == 0),
        (FLOP, {"draw": "flush_draw"}, lambda hole, _: {card // 13 for card in hole} == {SIX.board[0] // 13}),
        (RIVER, {"missedDraw": True}, has_missed),
    ],
)
def test_it_is_in_the_table_for_just_the_holdings_that_fit(spot, when, fits):
    plan, board = spot.plan(boss(when)), SIX.board[: len(spot.turn()[1].community_cards)]
    column = chance_of(plan, Option("raise", 7700))
    for holding in np.flatnonzero(possible(board)):
        assert column[holding] == fits(HOLDINGS[holding], board)
    assert np.allclose(plan.table.sum(axis=1), 1, atol=1e-5)
    usual, untouched = spot.plan(), column == 0
    for option in usual.options:
        assert np.allclose(chance_of(plan, option)[untouched], chance_of(usual, option)[untouched])


@pytest.mark.parametrize("hole", ["KsQs", "9c8c", "8d3c", "4d4s"])
def test_its_equity_is_the_one_that_it_reports(hole):
    decision = decide(FLOP, boss({"equityAbove": 0.4, "equityBelow": 0.9}), hole)
    assert (decision.raise_to == 7700) == (0.4 < decision.reasoning.equity < 0.9)


@pytest.mark.parametrize(
    ("spot", "do", "move"),
    [
        (RIVER, {"action": "raise", "pots": 2}, ("raise", 1100)),
        (RIVER.then(300), {"action": "bet", "pots": 1}, ("raise", 1450)),
        (BUTTON, {"action": "raise", "size": "min"}, ("raise", 200)),
        (BUTTON, {"action": "raise", "size": "all-in"}, ("raise", 10_000)),
        (BUTTON, {"action": "raise", "bigBlinds": 5000}, ("raise", 10_000)),
        (BUTTON, {"action": "all_in"}, ("raise", 10_000)),
        (FLOP.then(ALL_IN), {"action": "all_in"}, ("call", None)),
        (FLOP, {"action": "call"}, ("check", None)),
        (BUTTON, {"action": "fold"}, ("fold", None)),
    ],
)
def test_the_move_has_its_size_and_an_honest_reason(spot, do, move):
    decision = decide(spot, boss({}, do=do, tell="winks"), "AsAd")
    assert (decision.action, decision.raise_to, decision.tell) == (*move, "winks")
    assert (
        decision.reasoning.probabilities[move[0]] == pytest.approx(1)
        and "habit" in decision.reasoning.summary
    )
    plan = spot.plan(hole=ids("AsAd"))
    loss = max(*plan.values.values(), plan.value_of(*move)) - plan.value_of(*move)
    assert decision.reasoning.cost == pytest.approx(loss / 100, abs=1e-3)


@pytest.mark.parametrize(
    ("spot", "action"), [(FLOP.then(200), "check"), (FLOP, "fold"), (FLOP.then(ALL_IN), "raise")]
)
def test_a_move_that_is_not_possible_is_left_to_the_next_quirk(spot, action):
    quirks = [
        {"id": "first", "do": {"action": action}},
        {"id": "second", "do": {"action": "call"}, "say": "Why not {"},
    ]
    reasoning = decide(spot, {"quirks": quirks}).reasoning
    assert (reasoning.code, reasoning.summary) == ("quirk.second", "Why not {")


def test_the_first_quirk_that_fits_decides_and_what_its_chance_leaves_is_played_as_usual():
    quirks = [{"id": "a", "do": HUGE, "chance": 0.25}, {"id": "b", "do": {"action": "call"}}]
    plan = SIX.plan({"quirks": quirks}, hole=ids("8d3c"))
    assert plan.probabilities == pytest.approx({"fold": 0.75, "call": 0, "raise": 0.25})
    assert [decide(SIX, {"quirks": quirks}, draw=draw).reasoning.code for draw in (0.7, 0.8)] == [
        "fold.seat",
        "quirk.a",
    ]


def test_it_gives_up_no_more_than_it_may_spend():
    folder = boss({}, do={"action": "fold"}, spend=1)
    assert decide(BUTTON, folder, "Kd9c").reasoning.code == "quirk.q0"
    assert decide(BUTTON, folder, "AsAd").action == "raise"


@pytest.mark.parametrize("level", ["normal", "hard", "expert"])
def test_its_own_range_follows_the_quirk(level):
    bluffer = boss({"facing": "nothing", "missedDraw": True}, do={"action": "raise", "pots": 3})
    before, after = RIVER.plan(bluffer, level), RIVER.then(1650, 5000).plan(bluffer, level)
    expected = before.own_range * chance_of(before, Option("raise", 1650))
    assert np.abs(after.own_range - expected / expected.sum()).sum() < 0.1


def test_a_range_before_the_flop_follows_it_too():
    lover = boss({"street": "preflop", "hand": "72o"}, do={"action": "raise", "bigBlinds": 9})
    plan = BUTTON.then(900, FOLD, STAY, STAY).plan(lover)
    assert plan.own_range @ Range("72o").weights > 0.9


def test_prefer_is_a_quirk_in_code():
    menu, context = BUTTON.turn(ids("7d2c"))
    plan = policy(menu, context.model_copy(update={"rng": random.Random(1)}))
    decision = plan.prefer("raise", 200, why="My favourite.").decide()
    assert (decision.action, decision.raise_to, decision.reasoning.summary) == ("raise", 200, "My favourite.")
    assert (
        decision.reasoning.cost == pytest.approx(-plan.value_of("raise", 200) / 100)
        and decision.reasoning.cost > 0
    )
    assert plan.prefer("all_in", spend=1).decide().action == "fold"
    assert plan.prefer("check").row == plan.row
    assert plan.prefer("raise").prefer("call").probabilities["call"] == 1
    assert plan.prefer("raise", 200).without("raise").probabilities["fold"] == 1
    assert np.allclose(plan.prefer("call", spend=0.3).table.sum(axis=1), 1, atol=1e-5)
    with pytest.raises(StrategyError, match="spend"):
        plan.prefer("call", spend=-1)


@pytest.mark.parametrize(
    ("hole", "option"), [("7d2c", Option("raise")), ("7d2c", Option("raise", 200)), ("AsAd", Option("fold"))]
)
def test_a_move_that_it_would_not_make_is_explained_as_that(hole, option):
    plan = SIX.plan(hole=ids(hole))
    decision = plan.explain(option)
    cost = (max(plan.values.values()) - plan.value_of(decision.action, decision.raise_to)) / 100
    assert decision.action == option.action and option.raise_to in (None, decision.raise_to)
    assert decision.reasoning.cost == pytest.approx(cost) and decision.reasoning.code == "not_its_choice"
    assert (
        f"not my own choice. Its cost in big blinds is about {decision.reasoning.args['cost']}."
        in decision.reasoning.summary
    )


@pytest.mark.parametrize(
    ("option", "message"),
    [
        (Option("raise", 150), "the least is 200"),
        (Option("check"), "cannot check"),
        ("raise", "takes an Option"),
    ],
)
def test_a_move_that_is_not_legal_is_not_explained(option, message):
    with pytest.raises(StrategyError, match=message):
        SIX.plan().explain(option)


@pytest.mark.parametrize(
    ("menu", "told", "do", "move"),
    [
        (["check", "bet", "all_in"], {}, "all_in", ("all_in", None)),
        (
            ["fold", "call", "raise"],
            {"costToCall": 20, "minRaiseTo": 40, "maxRaiseTo": 5000},
            "all_in",
            ("raise", 5000),
        ),
        (["check", "bet"], {}, {"action": "raise", "pots": 2}, ("bet", 100)),
    ],
)
def test_a_quirk_keeps_its_size_in_a_bare_context(menu, told, do, move):
    context = {"holeCards": "8d3c", "communityCards": "Kh9h4c", "pot": 50, **told}
    decision = policy(menu, context, boss({}, do=do)).decide()
    assert (decision.action, decision.raise_to) == move


def test_its_own_line_does_not_hide_a_peek():
    reasoning = decide(FLOP, boss({}, say="Mine."), known=Known(board="2s")).reasoning
    assert reasoning.summary == "I have peeked at the deck, and seen 2♠. Mine."
