"""PHH as other programs write it, and as our own first release did."""

import pokerkit
import pytest

from poker_ai.history import UnplayableHand, format_history, parse_histories, replay_history

DEAL = "d dh p1 KsKh, d dh p2 QsQh, d dh p3 AsAh"
RUNOUT = "d db 2c7d9h, d db Js, d db 3s"
CHECKED_DOWN = ", p1 cc, p2 cc, ".join([DEAL, *RUNOUT.split(", "), "p1 sm -, p2 sm -, p3 sm -"])
SHORT_ANTE = {"stacks": "[100, 100, 3]", "blinds_or_straddles": [5, 10, 0], "min_bet": 10}
UNKNOWN = "[inf, inf, inf]"

# As version 0.1.0 wrote it, for an ante of 5 and a big-blind ante of 10.
RELEASED = """variant = 'NT'
ante_trimming_status = false
antes = [5, 15, 5]
blinds_or_straddles = [5, 10, 0]
min_bet = 10
starting_stacks = [100, 100, 3]
actions = ['d dh p1 KsKh', 'd dh p2 QsQh', 'd dh p3 AsAh', 'p1 cc', 'p2 cc', 'd db 2c7d9h', 'p1 cc', 'p2 cc',
  'd db Js', 'p1 cc', 'p2 cc', 'd db 3s', 'p1 cc', 'p2 cc', 'p1 sm KsKh', 'p2 sm QsQh', 'p3 sm AsAh']
hand = 1
players = ['a', 'b', 'c']
finishing_stacks = [109, 75, 19]
"""


@pytest.mark.parametrize(
    ("antes", "trims", "stacks"),
    [
        ([5, 5, 5], None, [105, 85, 13]),
        ([5, 5, 5], "false", [105, 85, 13]),
        ([5, 5, 5], "true", [109, 85, 9]),
        ([5, 15, 5], None, [105, 75, 23]),
        ([5, 15, 5], "false", [105, 75, 23]),
    ],
)
def test_a_short_ante_wins_all_the_others_unless_the_file_trims_them(history, antes, trims, stacks):
    hand = history(CHECKED_DOWN, **SHORT_ANTE, antes=antes, ante_trimming_status=trims)
    *_, theirs = pokerkit.HandHistory.loads(format_history(hand))
    assert replay_history(hand).stacks == theirs.stacks == stacks


@pytest.mark.parametrize(
    ("result", "agrees"), [("109, 75, 19", True), ("105, 75, 23", True), ("107, 75, 21", False)]
)
def test_beside_a_big_blind_ante_the_result_says_whether_the_ante_was_trimmed(result, agrees):
    (hand,) = parse_histories(RELEASED.replace("109, 75, 19", result))
    assert (replay_history(hand).difference() is None) == agrees
    assert list(parse_histories(format_history(hand))) == [hand]


@pytest.mark.parametrize(
    ("winnings", "last_stack", "agrees"),
    [
        ([0, 0, 39], 119, True),
        ([0, 0, 39.25], 119.25, True),
        ([0, 0, 37.5], 117.5, True),
        ([0, 0, 69], 119, True),  # with the 30 that nobody called
        ([0, 0, 41], 119, False),
        ([0, 0, 38], 119, False),
        ([39, 0, 0], 119, False),
        ([0, 0, 0], 80, False),
        ([0, 0, 43], 123, False),
        ([0, 39], 119, False),
        ("['a', 'b', 'c']", 121, True),
    ],
)
def test_winnings_account_for_a_rake_that_is_not_recorded(history, winnings, last_stack, agrees):
    actions = "p3 cbr 20, p1 f, p2 cc, d db 2c7d9h, p2 cc, p3 cbr 30, p2 f"
    hand = history(actions, winnings=winnings, finishing_stacks=[99, 80, last_stack])
    assert (replay_history(hand).difference() is None) == agrees


@pytest.mark.parametrize(
    ("written", "cents"),
    [
        ("19.599999999999998", 1960),
        ("4.300000000000001", 430),
        ("4.599999999999909", 460),
        ("123456789.10000001", 12345678910),
    ],
)
def test_a_binary_floats_noise_is_not_money(history, written, cents):
    hand = history(
        f"p3 cbr {written}, p1 f, p2 f",
        f"[100, 100, {written}]",
        antes="[0, -3.552713678800501e-15, 1.1102230246251565e-16]",
        finishing_stacks=[99, 98, float(written) + 3],
    )
    assert (hand.decimals, hand.starting_stacks[2], hand.actions[0].raise_to) == (2, cents, cents)
    assert replay_history(hand).difference() is None


@pytest.mark.parametrize(
    ("actions", "gains"),
    [
        (f"p3 cbr 3, p1 f, p2 cc, {RUNOUT}", [-1, -3, 4]),
        (f"p3 cbr 10, p1 cbr 12, p2 f, p3 cc, {RUNOUT}", [-12, -2, 14]),
        ("p3 cbr 3, p1 cc, p2 cc, d db 2c7d9h, p1 cbr 9, p2 cc, d db Js, d db 3s", [6, -12, 6]),
        (f"p3 cbr 50, p1 cc, p2 f, {RUNOUT}", [-50, -2, 52]),
        (
            "p3 cc, p1 f, p2 cc, d db 2c7d9h, p2 cc, p3 cc, d db Js, p2 cbr 8, p3 cc, p3 sm -, d db 3s",
            [-1, -10, 11],
        ),
    ],
    ids=["short raise", "short re-raise", "side pot", "full raise", "on the turn"],
)
def test_a_player_whose_stack_is_not_recorded_may_be_all_in(history, actions, gains):
    hand = history(f"{DEAL}, {actions}", UNKNOWN, finishing_stacks=UNKNOWN)
    replay = replay_history(hand)
    assert (replay.finished, replay.difference()) == (True, None)
    assert [end - start for start, end in zip(hand.starting_stacks, replay.stacks, strict=True)] == gains
    assert list(parse_histories(format_history(hand))) == [hand]


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ("p3 cbr 3, p1 cbr 9, p2 f, p3 cc", "action 1.*the least is 4"),
        ("p3 cbr 2", "the least is 4"),
        ("p3 cbr 10, p1 cbr 12, p2 cc, p3 cbr 40", "action 4.*does not reopen"),
        ("p1 f", "p3's turn"),
        ("p3 f, p1 cc, p2 cc, d db 2c7d9h, p1 cc, d db Js", "p2 is still to act"),
    ],
)
def test_a_stack_that_is_not_recorded_excuses_no_other_slip(history, actions, message):
    with pytest.raises(UnplayableHand, match=message):
        replay_history(history(actions, UNKNOWN))
