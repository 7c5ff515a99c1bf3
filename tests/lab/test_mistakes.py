import json

import pytest

from poker_ai import HistoryError, PokerError, kernel, parse_histories, review_hand

pytestmark = pytest.mark.skipif(not kernel.can_solve(), reason="needs the C kernel")


def hand(hers="7c3d", his="AsAd", river="5c", end=("p1 cbr 90", "p2 cc"), unit=1):
    """Bo raises, both check to the river, and then Ann, who is first, does as `end` says."""
    actions = [f"d dh p1 {hers}", f"d dh p2 {his}", "p2 cbr 30", "p1 cc", "d db QsJh2h", "p1 cc", "p2 cc"]
    actions += ["d db 8d", "p1 cc", "p2 cc", f"d db {river}", *end]
    actions = [f"{a[:7]}{int(a[7:]) / unit:g}" if "cbr" in a else a for a in actions]
    return f"""
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [{5 / unit:g}, {10 / unit:g}]
min_bet = {10 / unit:g}
starting_stacks = [{400 / unit:g}, {400 / unit:g}]
actions = {json.dumps(actions)}
players = ["Ann", "Bo"]
"""


CALLS_WITH_NOTHING = {"end": ("p1 cc", "p2 cbr 120", "p1 cc")}
FOLDS_THE_NUTS = {"hers": "Ts9s", "end": ("p1 cc", "p2 cbr 40", "p1 f")}


def test_there_is_a_review_for_each_choice_with_its_loss():
    reviews = review_hand(hand(**CALLS_WITH_NOTHING), "ann")
    assert [(each.street, each.action, each.loss >= 0) for each in reviews] == [
        ("preflop", "call", True),
        ("flop", "check", True),
        ("turn", "check", True),
        ("river", "check", True),
        ("river", "call", True),
    ]
    last = reviews[-1]
    assert (last.best, last.is_mistake) == ("fold", True) and last.reasoning.summary.endswith(". I fold.")
    assert 10 < last.loss <= 12  # the call, of which it wins back little
    assert [each.habit for each in reviews[:4]] == ["too_many_hands", None, None, None]  # seven-three folds


def test_folding_the_nuts_costs_at_least_the_pot():
    last = review_hand(hand(**FOLDS_THE_NUTS), "Ann")[-1]
    assert last.best == "raise" and last.best_raise_to > 40 and 10 < last.loss < 45


def test_a_size_of_his_own_is_priced():
    last = review_hand(hand(hers="Js9s", end=("p1 cbr 370", "p2 cc")), "Ann")[-1]
    assert (last.raise_to, last.is_mistake) == (370, True)


def test_he_is_judged_by_what_he_could_know():
    seen = review_hand(hand(**CALLS_WITH_NOTHING), "Ann")
    assert review_hand(hand(his="4s3s", **CALLS_WITH_NOTHING), "Ann") == seen  # though now her call wins
    assert review_hand(hand(his="????", **CALLS_WITH_NOTHING), "Ann") == seen
    assert review_hand(hand(river="7d", **CALLS_WITH_NOTHING), "Ann")[:3] == seen[:3]


def test_amounts_are_in_the_historys_own_money_and_the_loss_in_big_blinds():
    chips, dollars = (review_hand(hand(unit=unit, **FOLDS_THE_NUTS), "Ann")[-1] for unit in (1, 100))
    assert (dollars.pot, dollars.cost_to_call) == (1, 0.4) and dollars.loss == pytest.approx(chips.loss)
    assert dollars.best_raise_to == pytest.approx(chips.best_raise_to / 100)
    assert dollars.reasoning.values["call"] == pytest.approx(chips.reasoning.values["call"] / 100)


def test_a_fold_for_the_prizes_loses_nothing():
    text = """
variant = "NT"
antes = [0, 0, 0, 0]
blinds_or_straddles = [5, 10, 0, 0]
min_bet = 10
starting_stacks = [600, 200, 20, 20]
actions = ["d dh p1 ????", "d dh p2 AsKd", "d dh p3 ????", "d dh p4 ????",
    "p3 f", "p4 f", "p1 cbr 600", "p2 f"]
"""
    [chips], [prizes] = review_hand(text, "p2"), review_hand(text, "p2", payouts=[50, 30, 20])
    assert (chips.best, chips.is_mistake) == ("call", True)
    assert (prizes.best, prizes.loss, prizes.is_mistake) == ("fold", 0, False)


def test_bad_input_is_named():
    [history] = parse_histories(hand(his="????"))
    with pytest.raises(HistoryError, match='Did you mean "Ann"'):
        review_hand(history, "Anne")
    with pytest.raises(HistoryError, match='what cards "Bo" could see'):
        review_hand(history, "Bo")
    with pytest.raises(HistoryError, match="one HandHistory"):
        review_hand([history], "Ann")
    with pytest.raises(PokerError, match='Did you mean "expert"'):
        review_hand(history, "Ann", difficulty="exprt")


@pytest.mark.slow
def test_the_command_lists_a_players_costliest_first(poker_ai_command, tmp_path):
    hands = (
        hand(hers="Js9s", end=("p1 cc", "p2 cbr 20", "p1 f")),
        hand(**CALLS_WITH_NOTHING),
        hand(hers="AhKh", end=("p1 cc", "p2 cc")),
    )
    (tmp_path / "night.phhs").write_text("".join(f"[{at}]{text}" for at, text in enumerate(hands, 1)))
    words = "review", "night.phhs", "--mistakes", "--player", "ann"
    found = json.loads(poker_ai_command(*words, "--json").stdout)
    losses = [mistake["loss"] for mistake in found["mistakes"]]
    assert [mistake["action"] for mistake in found["mistakes"]][:2] == ["call", "fold"]
    assert losses == sorted(losses, reverse=True) and (found["hands"], found["loss"]) == (3, sum(losses))
    assert f"Folding saves about {losses[0]:.0f} big blinds." in poker_ai_command(*words).stdout
    assert 'Did you mean "Ann"' in poker_ai_command(*words[:-1], "Anne").stderr
