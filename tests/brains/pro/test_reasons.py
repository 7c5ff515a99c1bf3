"""A sentence is made from its code and arguments, and what it claims is so."""

import re
from collections import Counter
from string import Formatter

import pytest

from poker_ai import Option, policy, read_hand
from poker_ai.brains.character.cast import CAST
from poker_ai.brains.sentences import HOLDING, MOVES, REASONS, sentence
from poker_ai.presenter.thoughts import shown_equity
from tests.tables import Table

LEVELS = ("easy", "normal", "hard")


def made(context):
    return read_hand(context.hole_cards, context.community_cards).made not in (
        "high_card",
        "playing_the_board",
    )


def outs(context):
    return read_hand(context.hole_cards, context.community_cards).outs


def nobody_raised(context):
    return context.street == "preflop" and all(past.action != "raise" for past in context.history)


def can_bet_on(context):
    others = [seat for seat in context.seats if not seat.folded and seat.id != context.player_id]
    return context.street != "river" and context.stack > context.cost_to_call and any(s.stack for s in others)


CLAIMS = {
    "open.": lambda c, why: nobody_raised(c),
    "open.limper": lambda c, why: any(past.action == "call" for past in c.history),
    "limp.": lambda c, why: c.street == "preflop",
    "limp.free": lambda c, why: not c.cost_to_call,
    "limp.cheap": lambda c, why: c.cost_to_call <= c.big_blind,
    "raise.ahead": lambda c, why: why.equity >= 0.5,
    "raise.far_ahead": lambda c, why: why.equity > 0.85 and made(c),
    "raise.draw": lambda c, why: outs(c) == why.args["outs"] >= 4,
    "bluff.nothing": lambda c, why: why.equity < 0.25,
    "bluff.read": lambda c, why: why.equity < 0.5 and c.memory,
    "call.trap": lambda c, why: why.equity >= 0.7 and can_bet_on(c),
    "call.any_hand": lambda c, why: c.pot >= why.args["to_one"] * c.cost_to_call,
    "call.improve": lambda c, why: can_bet_on(c),
    "call.chase": lambda c, why: outs(c) >= 4,
    "call.defend": lambda c, why: why.equity < 0.5,
    "fold.more_to_come": lambda c, why: can_bet_on(c),
    "fold.awkward": lambda c, why: can_bet_on(c),
    "fold.close": lambda c, why: why.probabilities["fold"] < 0.8,
    "check.showdown": lambda c, why: made(c),
    "check.free_card": lambda c, why: outs(c) >= 4,
    "check.mixed": lambda c, why: why.probabilities["raise"] > 0.5,
    "check.no_bluff": lambda c, why: not made(c),
    "check.habit": lambda c, why: 0.5 <= why.equity < 0.7,
    "check.behind": lambda c, why: why.equity < 0.5,
}


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.slow
def test_every_sentence_is_true(turns, seats):
    codes = Counter()
    for seed, level in enumerate(LEVELS):
        names = [*CAST, "baseline", "equity_bot", *CAST][seed * 3 :]
        brains = [{"personality": name, "difficulty": level} for name in names[:seats]]
        for menu, answer in turns(
            brains, 70, seat=None, seed=seed, stacks=[200, 90, 30, 200, 400, 60][:seats]
        ):
            context, why = menu.context, menu.context.reasoning
            codes[why.code] += 1
            plainly = sentence(why.code, why.to_wire()["args"])
            assert set(re.findall(r"\d+%", plainly)) == set(re.findall(r"\d+%", why.summary))
            assert (
                why.args["move"].split("_")[0] in ("bet", "raise", "all") or why.args["move"] == answer.action
            )
            for start, claim in CLAIMS.items():
                assert not why.code.startswith(start) or claim(context, why), (why.summary, context)
            if figures := re.search(r"(\d+)%.* need (\d+)%", plainly):
                wins, needs = map(int, figures.groups())
                assert wins == round(100 * why.equity)
                assert (wins <= needs) if answer.action == "fold" else (wins >= needs), why.summary
            if shown_equity(why, answer.action) is not None and (price := why.needed or why.pot_odds):
                assert why.equity < price if answer.action == "fold" else why.equity > price - 0.01
    assert len(codes) > 22


@pytest.mark.parametrize(("board", "splits"), [("As Ad Kh Kd Qc", True), ("As 9d 7h 2d Qc", False)])
def test_a_quoted_equity_says_when_it_counts_split_pots(board, splits):
    table = Table([200, 200]).deal("4c 3h", board=board)
    menu = table.play("p2 call, p1 check, " + "p1 check, p2 check, " * 2 + "p1 check, p2 4").menu
    plan = policy(menu.actions, menu.context)
    why = plan.explain(Option(max(plan.probabilities, key=plan.probabilities.get))).reasoning
    assert "equity" in why.args
    assert ("split pot" in why.summary) == splits


def test_a_sentence_takes_only_plain_arguments():
    names = {
        name
        for text in (HOLDING, *REASONS.values(), *MOVES.values())
        for _, name, _, _ in Formatter().parse(text)
    }
    assert names - {None} == {
        "holding",
        "cost",
        "amount",
        "equity",
        "needed",
        "outs",
        "rivals",
        "to_one",
    }
