import random
import warnings
from decimal import Decimal

import pokerkit
import pytest

from poker_ai.errors import HistoryError
from poker_ai.history import UnplayableHand, parse_histories, read_histories, replay_history

DEAL = "d dh p1 KsKh, d dh p2 QsQh, d dh p3 AsAh"
BLIND_DEAL = "d dh p1 ????, d dh p2 ????, d dh p3 ????"
RUNOUT = "d db 2c7d9h, d db Js, d db 3s"
ALL_IN = "p3 cbr 100, p1 cc, p2 cc"


@pytest.mark.slow
def test_every_public_holdem_hand_reaches_its_recorded_result(hands_dir):
    files = [path for path in hands_dir.rglob("*.phh*") if path.name != "omaha.phh"]
    replays = (replay_history(hand) for path in files for hand in read_histories(path))
    results = [(replay.finished, replay.difference()) for replay in replays]
    assert len(results) > 11_000
    assert set(results) == {(True, None)}


def test_the_public_omaha_hand_is_refused_by_name(hands_dir):
    with pytest.raises(HistoryError, match='"PO" is pot-limit Omaha'):
        list(read_histories(hands_dir / "omaha.phh"))


def test_heads_up_the_blinds_and_antes_apply_reversed(history):
    assert replay_history(history("p2 f", "[100, 100]", antes=[0, 5])).stacks == [101, 99]


def test_heads_up_with_equal_blinds_either_may_start(history):
    for first, stacks in (("p1", [98, 102]), ("p2", [102, 98])):
        assert (
            replay_history(history(f"{first} f", "[100, 100]", blinds_or_straddles=[2, 2])).stacks == stacks
        )


def test_a_straddler_acts_last_and_has_the_option(history):
    hand = history("p4 cc, p1 f, p2 f, p3 cbr 12, p4 f", "[50, 50, 50, 50]", blinds_or_straddles=[1, 2, 4, 0])
    assert replay_history(hand).stacks == [49, 48, 57, 46]
    assert hand.blinds == (1, 2)


def test_a_raise_over_a_straddle_need_add_only_a_big_blind(history):
    table = {"stacks": "[50, 50, 50, 50]", "blinds_or_straddles": [1, 2, 4, 0]}
    assert replay_history(history("p4 cbr 6", **table)).stacks == [49, 48, 46, 44]
    with pytest.raises(UnplayableHand, match="the least is 6"):
        replay_history(history("p4 cbr 5", **table))


def test_a_late_post_is_live_but_buys_no_position(history):
    hand = history(
        "p3 cc, p4 cc, p1 f, p2 cbr 9, p3 f, p4 f", "[50, 50, 50, 50]", blinds_or_straddles=[1, 2, 0, -2]
    )
    assert replay_history(hand).stacks == [49, 55, 48, 48]


@pytest.mark.parametrize(("blinds", "actions"), [([0, 2, 0], "p3 f, p1 f"), ([2, 0, 0], "p2 f, p3 f")])
def test_a_hand_with_no_small_blind_is_read_either_way(history, blinds, actions):
    replay = replay_history(history(actions, blinds_or_straddles=blinds))
    assert (replay.finished, replay.stacks) == (True, [100, 100, 100])


def test_a_big_blind_ante_is_posted_after_the_blind_and_joins_the_main_pot(history):
    actions = "d dh p1 KsKh, d dh p2 AsAh, d dh p3 QsQh, p3 cc, p1 cc, d db 2c7d9h, p1 cc, p3 cc, d db Js, "
    actions += "p1 cc, p3 cc, d db 3s, p1 cc, p3 cc"
    hand = history(
        actions, "[5000, 300, 5000]", antes=[0, 200, 0], blinds_or_straddles=[100, 200, 0], min_bet=200
    )
    assert replay_history(hand).stacks == [4800, 700, 4800]


def test_decimal_amounts_are_read_exactly(history):
    hand = history(
        "p3 cbr 0.3, p1 f, p2 f",
        "[1.1, 2.20, 3.3]",
        blinds_or_straddles="[0.05, 0.1, 0]",
        min_bet=0.1,
        finishing_stacks="[1.05, 2.1, 3.45]",
    )
    replay = replay_history(hand)
    assert (hand.decimals, replay.stacks, replay.difference()) == (2, [105, 210, 345], None)


def test_a_stack_that_the_site_did_not_record_covers_every_bet(history):
    hand = history("p3 cbr 5000, p1 f, p2 f", "[inf, 100, inf]", finishing_stacks="[inf, 98, inf]")
    assert replay_history(hand).difference() is None


@pytest.mark.parametrize(
    ("actions", "stacks"),
    [
        (f"{DEAL}, {ALL_IN}, p3 sm -, p1 sm -, p2 sm QsQh, {RUNOUT}", [0, 0, 300]),
        (f"{DEAL}, {ALL_IN}, p3 sm, p1 sm -, p2 sm -, {RUNOUT}", [300, 0, 0]),
        (f"{DEAL}, {ALL_IN}, p3 sm, p1 sm", [0, 300, 0]),
        (f"{DEAL}, {ALL_IN}, p3 sm ????, p3 sm ????, {RUNOUT}, p3 sm ????", [0, 0, 300]),
        (f"{BLIND_DEAL}, {ALL_IN}, p1 sm ????, {RUNOUT}, p1 sm 4d5h, p2 sm ????", [300, 0, 0]),
        (f"{BLIND_DEAL}, {ALL_IN}, {RUNOUT}, p1 sm 4d5h, p2 sm Jd??", [300, 0, 0]),
        (f"{BLIND_DEAL}, {ALL_IN}, {RUNOUT}, p1 sm, p2 sm ????, p3 sm", [0, 300, 0]),
        (f"{BLIND_DEAL}, {ALL_IN}, {RUNOUT}", [100, 100, 100]),
        (f"{DEAL}, p3 f, p1 f, p2 sm QhQs, p3 sm -, p1 sm", [99, 101, 100]),
        (f"{DEAL.upper()}, , # a note, P3 F # too soon, p1  f", [99, 101, 100]),
    ],
)
def test_shows_mucks_and_unknown_cards_decide_the_pot(history, actions, stacks):
    replay = replay_history(history(actions))
    assert (replay.finished, replay.stacks) == (True, stacks)


def test_the_last_to_muck_a_side_pot_has_already_won_it(history):
    hand = history(f"{DEAL}, p3 cbr 10, p1 cbr 100, p2 cc, {RUNOUT}, p3 sm -, p1 sm, p2 sm", "[100, 100, 10]")
    assert replay_history(hand).stacks == [0, 180, 30]


def test_the_last_player_with_chips_may_check_to_nobody(history):
    hand = history(f"{DEAL}, p3 cc, p1 f, p2 cc, {RUNOUT}", "[100, 100, 2]")
    assert replay_history(hand).stacks == [99, 98, 5]


@pytest.mark.parametrize("actions", ["", DEAL, f"{DEAL}, p3 cc", f"{DEAL}, {ALL_IN}, d db 2c7d9h"])
def test_a_history_may_stop_in_mid_hand(history, actions):
    replay = replay_history(history(actions))
    assert (replay.finished, replay.difference()) == (False, None)


def test_a_result_that_the_actions_stop_short_of_differs(history):
    assert replay_history(history("p3 cc", finishing_stacks=[99, 98, 98])).difference() is None
    assert "stop in mid-hand" in replay_history(history("p3 cc", finishing_stacks=[99, 98, 103])).difference()


@pytest.mark.parametrize(
    ("recorded", "rake", "agrees"),
    [
        ([0, 0, 300], None, True),
        ([0, 0, 295], 5, True),
        ([0, 0, 295], None, False),
        ([0, 0, 295], 4, False),
        ([0, 0, 300], 5, False),
        ([1, 0, 294], 5, False),
        ([1, 0, 299], None, False),
    ],
)
def test_rake_is_what_the_winners_fall_short_by(history, recorded, rake, agrees):
    hand = history(f"{DEAL}, {ALL_IN}, {RUNOUT}", finishing_stacks=recorded, _rake=rake)
    assert (replay_history(hand).difference() is None) == agrees


def test_a_loser_pays_no_rake(history):
    hand = history("p3 f, p1 f", finishing_stacks=[98, 101, 100], _rake=1)
    assert "p1 has 99, not the recorded 98" in replay_history(hand).difference()


@pytest.mark.parametrize(
    ("recorded", "agrees"),
    [
        ([99, 100.5, 100.5], True),
        ([99, 101, 100], True),
        ([99, 100, 101], False),
        ([99.5, 101.5, 100.5], False),
    ],
)
def test_half_a_chip_either_way_is_a_match(history, recorded, agrees):
    actions = f"{DEAL}, p3 cbr 100, p1 f, p2 cc, d db TdJdQd, d db Kd, d db Ad"
    assert (replay_history(history(actions, finishing_stacks=recorded)).difference() is None) == agrees


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ("p1 f", 'action 1, "p1 f": it is p3\'s turn'),
        ("p3 cbr 3", "cannot raise to 3: the least is 4 and the most is 100"),
        ("p3 cbr 3.5", "cannot raise to 3.50: the least is 4.00"),
        ("p3 cbr 101", "the most is 100"),
        ("p3 cbr 0", "cannot raise to 0"),
        ("p3 cbr lots", '"lots" is no amount'),
        ("p3 cbr -4", "is no amount"),
        ("p3 cbr 1e99", "past the limit"),
        ("p9 f", "only 3 players"),
        ("p0 f", "is no player"),
        ("p3 sd", "no hold'em action"),
        ("d dh p1 AsXx", 'action 1, "d dh p1 AsXx"'),
        ("d dh p1 AsKsQs", "dealt two cards"),
        ("d dh p1 AsKs, d dh p2 AsQs", "As has been dealt already"),
        ("d db 2c7d9h", "p3 is still to act"),
        ("p3 cc, p1 cc, p2 cc, p1 cc", "the flop is next"),
        ("p3 cc, p1 cc, p2 cc, d db 2c7d, p1 cc", "the flop has three cards, not 2"),
        ("p3 cc, p1 cc, p2 cc, d db 2c7d9hJs", "p1 is still to act"),
        ("p3 f, p1 f, p2 cc", "the betting is over"),
        ("p3 f, p1 f, d db 2c7d9h", "the hand is over"),
        ("p3 sm", "mucked at the showdown"),
        (f"{DEAL}, {ALL_IN}, p1 sm 2c2d", "p1 holds KsKh"),
        (f"{ALL_IN}, {RUNOUT}, d db 4s", "has its five cards"),
    ],
)
def test_an_action_that_cannot_be_played_is_named(history, actions, message):
    with pytest.raises(UnplayableHand, match=r"^hand\.phh: action") as refusal:
        replay_history(history(actions))
    assert message in str(refusal.value)


def _pokerkit_cash_hand(rng):
    """A hand of random play in dollars and cents, with antes, straddles, late posts and mucks."""
    count = rng.randint(2, 9)
    blinds = [Decimal("0.25"), Decimal("0.50")] + [0] * (count - 2)
    if count > 3 and rng.random() < 0.3:
        blinds[2] = Decimal(1)
    if count > 3 and rng.random() < 0.3:
        blinds[-1] = Decimal("-0.50")
    automations = set(pokerkit.Automation) - {pokerkit.Automation.CARD_BURNING}
    automations -= {pokerkit.Automation.HOLE_DEALING, pokerkit.Automation.BOARD_DEALING}
    game = pokerkit.NoLimitTexasHoldem(
        tuple(automations),
        False,
        rng.choice([0, Decimal("0.05")]),
        blinds,
        Decimal("0.50"),
        mode=pokerkit.Mode.CASH_GAME,
    )
    state = game([Decimal(rng.randint(200, 6000)).scaleb(-2) for _ in range(count)], count)
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    rng.shuffle(deck)
    while state.status:
        if state.can_burn_card("??"):
            state.burn_card("??")
        elif state.can_deal_hole():
            state.deal_hole(deck.pop() + deck.pop())
        elif state.can_deal_board():
            state.deal_board("".join(deck.pop() for _ in range(state.board_dealing_count)))
        elif rng.random() < 0.25 and state.can_complete_bet_or_raise_to():
            full_raise = 2 * max(state.bets) + 1
            most = state.max_completion_betting_or_raising_to_amount
            if most < full_raise:  # PokerKit and the tournament rules differ on short all-ins
                state.check_or_call()
            else:
                state.complete_bet_or_raise_to(rng.choice([full_raise, full_raise, most]))
        elif rng.random() < 0.4 and state.checking_or_calling_amount:
            state.fold()
        else:
            state.check_or_call()
    return pokerkit.HandHistory.from_game_state(game, state).dumps(), state.stacks


def test_cash_hands_that_pokerkit_writes_reach_its_stacks():
    rng = random.Random(1)
    for _ in range(200):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            text, stacks = _pokerkit_cash_hand(rng)
        replay = replay_history(next(parse_histories(text)))
        assert replay.finished, text
        odd_cents = max(len(pot.player_ids) for pot in replay.pots) > 1 and len(
            replay.pots
        )  # it splits cents
        for ours, theirs in zip(replay.stacks, stacks, strict=True):
            assert abs(ours - 100 * theirs) <= odd_cents, text
