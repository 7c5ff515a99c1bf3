"""One judgement for the hint and the review, its verdicts and lessons, leaks and luck."""

import json
import re
from collections import Counter
from statistics import mean, stdev, variance

import pytest

from benchmarks.coach import LEAKS, SOBER, hands_with, played
from poker_ai import (
    HistoryError,
    PokerHUD,
    Recorder,
    coach,
    find_leaks,
    format_history,
    kernel,
    review_hand,
    session_report,
    write_histories,
)
from poker_ai.lab.review.report import result_in
from tests.tables import Table

pytestmark = pytest.mark.skipif(not kernel.can_solve(), reason="needs the C kernel")

TO_THE_RIVER = "p2 5, p1 call, " + "p1 check, p2 check, " * 2


def last_review(stacks, cards, board, moves, player="p1", **options):
    table, hands = Table(stacks), []
    Recorder(table.world, hands.append)
    table.deal(*cards, board=board).play(moves).check_down()
    made = sum(move.split()[0] == player for move in moves.split(", "))
    return review_hand(hands[0], player, **options)[made - 1]


def test_all_in_for_twelve_pots_with_jack_high_is_a_blunder():
    review = last_review([211, 211], ["Jc 4d"], "Ks 9h 7s", "p2 8, p1 call, p1 all_in")
    assert (review.verdict, review.is_mistake) == ("blunder", True) and review.loss > 2
    assert re.search(r"by about [\d.]+ big blinds\.$", review.lesson)


def test_a_large_call_with_queen_high_and_a_player_still_to_act_is_a_blunder():
    moves = "p3 6, p1 call, p2 call, " + "p1 check, p2 check, p3 check, " * 2 + "p1 78, p2 call"
    review = last_review([200] * 3, [None, "Qc 4d"], "Ks 9h 7s 2c 3d", moves, "p2")
    assert (review.verdict, review.best, review.habit) == ("blunder", "fold", "calling_with_nothing")
    assert 20 < review.loss < 42
    assert re.fullmatch(
        r"A call has to win 45% of the time, and your hand wins about \d+%\. "
        r"Folding saves about \d\d big blinds\.",
        review.lesson,
    )


@pytest.mark.parametrize("cards", ["2d 3h", "2s 5h", "6c 5c", "Ah 4h"])
@pytest.mark.parametrize("bet", [4, 10, 20])
@pytest.mark.slow
def test_a_weak_hand_is_never_told_to_bluff_for_more_than_the_pot(cards, bet):
    review = last_review([200, 200], [cards], "Ks 9h 7s 2c Qd", f"{TO_THE_RIVER}p1 check, p2 {bet}, p1 call")
    assert (review.best_raise_to or 0) - bet < 1.2 * (10 + 2 * bet)


HEADS_UP = """
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [200, 200]
actions = ["d dh p1 {first}", "d dh p2 {second}", "p2 cbr 6", "p1 cc", "d db Jh9h4c", {rest}]
"""


def test_a_fold_when_checking_is_free_is_never_praised():
    review = review_hand(HEADS_UP.format(first="Ks5d", second="????", rest='"p1 f"'), "p1")[-1]
    assert review.habit and review.lesson.startswith("Checking costs nothing")


def test_a_record_that_stops_before_the_showdown_is_no_win():
    rest = '"p1 cc", "p2 cc", "d db 2c", "p1 cc", "p2 cc", "d db Kd", "p1 cbr 100", "p2 cc"'
    assert (
        session_report(HEADS_UP.format(first="????", second="7s3h", rest=rest), "p2", difficulty="hard").won
        == 0
    )


def test_a_lesson_is_in_the_players_language():
    review = last_review([200] * 6, [None, None, "7c 2d"], "", "p3 call", "p3", language="es")
    assert review.habit == "too_many_hands" and "Retirarse ahorra" in review.lesson


def test_with_prizes_the_loss_is_also_in_prize_money():
    spot = [120, 40, 4, 4], [None, "Ks Td"], "", "p3 fold, p4 fold, p1 all_in, p2 call", "p2"
    small, large = (last_review(*spot, payouts=[5 * unit, 3 * unit, 2 * unit]) for unit in (10, 1000))
    assert small.is_mistake and small.lesson.endswith("in prize money.") and 1 < small.prize_loss < 30
    assert large.prize_loss == pytest.approx(100 * small.prize_loss, rel=0.01)
    assert last_review(*spot).prize_loss is None


@pytest.mark.parametrize("structure", ["no-limit", "pot-limit", "fixed-limit"])
def test_a_hint_that_was_followed_is_the_best_move(structure):
    table, hands = Table([60, 200, 90], structure=structure, resetStacks=True), []
    huds = [table.world.spawn(id, PokerHUD(seat_id=id))[PokerHUD] for id in ("p1", "p2", "p3")]
    Recorder(table.world, hands.append)
    for _ in range(5):
        table.world.bus.emit("poker.dealRequest")
        while hud := next((each for each in huds if each.view.buttons), None):
            advice = coach(hud) if hud is huds[0] else None
            assert advice is None or advice.lesson.endswith(".")
            move = hud.view.button(advice.action) if advice else hud.view.button("check", "call")
            table.world.bus.emit(move.press(advice and advice.raise_to))
    reviews = [review for hand in hands for review in review_hand(hand, "p1")]
    assert len(reviews) > 5 and {(review.verdict, review.loss) for review in reviews} == {("best", 0)}


@pytest.fixture(scope="module")
def loose():
    return hands_with("too_many_hands", ["rock"] * 5, 1, 30)


@pytest.mark.slow
@pytest.mark.xdist_group("loose")
def test_the_report_names_the_habit_and_adds_up(loose):
    report = session_report(loose, "YOU", difficulty="hard")
    leak = report.leaks[0]
    assert leak.code == "too_many_hands" and leak.text.startswith("You play too many hands. Fold")
    assert leak.count > 5 and 0 < leak.loss <= report.loss and len(leak.hands) == 3
    choices = Counter(
        action.place == hand.ids.index("you")
        for hand in loose
        for action in hand.actions
        if action.verb in ("f", "cc", "cbr")
    )
    assert (report.hands, sum(report.verdicts.values())) == (30, choices[True])
    assert report.won == pytest.approx(
        sum(hand.finishing_stacks[hand.ids.index("you")] - 1000 for hand in loose) / 10
    )


@pytest.mark.slow
@pytest.mark.xdist_group("loose")
def test_the_command_and_the_function_agree(loose, command, tmp_path):
    write_histories(tmp_path / "night.phhs", loose[:12])
    words = "review", "night.phhs", "--leaks", "--player", "you", "--difficulty", "hard"
    found = json.loads(command(*words, "--json")[1])["leaks"]
    text = "\n".join(f"[{at}]\n{format_history(hand)}" for at, hand in enumerate(loose[:12], 1))
    leaks = find_leaks(text, "you", difficulty="hard")
    assert (
        [(each["code"], each["loss"]) for each in found] == [(each.code, each.loss) for each in leaks] != []
    )
    assert "You play too many hands." in command(*words)[1]
    assert "--player NAME" in command(*words[:3])[2]
    with pytest.raises(HistoryError, match='Did you mean "you"'):
        find_leaks(loose, "yuo")


@pytest.mark.parametrize("sees_all", [True, False])
@pytest.mark.slow
def test_luck_averages_zero_and_takes_variance_out(sees_all):
    hands = played(["always_call", "equity_bot", "random"], 1, 400)
    won, luck = zip(*[result_in(hand, "p0", sees_all=sees_all) for hand in hands], strict=True)
    assert abs(mean(luck)) < 2.5 * stdev(luck) / len(luck) ** 0.5
    assert variance([a - b for a, b in zip(won, luck, strict=True)]) < 0.7 * variance(won)


def test_aces_that_lose_all_in_were_unlucky_by_most_of_the_pot():
    table, hands = Table([200, 200]), []
    Recorder(table.world, hands.append)
    table.deal("As Ad", "Kc Kh", board="Ks 7h 2c 3d 9s").play("p2 all_in, p1 call")
    won, luck = result_in(hands[0], "p1")
    assert won == -100 and -175 < luck < -150


@pytest.mark.slow
@pytest.mark.parametrize("leak", [LEAKS[1], None])
def test_a_planted_leak_is_named_first_and_none_is_made_up(leak):
    found = find_leaks(hands_with(leak, SOBER, 0, 50), "you")
    assert [each.code for each in found[:1]] == [leak] * bool(leak)
