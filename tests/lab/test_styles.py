import pytest

from poker_ai.history import parse_histories, read_histories, replay_history
from poker_ai.lab.styles import StyleBook, player_styles

HAND = """
variant = 'NT'
antes = [0, 0, 0, 0, 0, 0]
blinds_or_straddles = [1, 2, 0, 0, 0, 0]
min_bet = 2
starting_stacks = [500, 500, 500, 500, 500, 500]
actions = [
  'p3 f', 'p4 cbr 5', 'p5 cc', 'p6 cbr 20', 'p1 f', 'p2 f', 'p4 cc', 'p5 cc',
  'd db 2c7d9h', 'p4 cc', 'p5 cc', 'p6 cbr 21', 'p4 f', 'p5 cc',
  'd db Js', 'p5 cbr 105', 'p6 cc', 'd db 3s', 'p5 cc', 'p6 cc',
]
"""


def test_each_figure_counts_only_its_own_spot():
    figures = {
        name: style.model_dump(exclude_none=True, exclude={"samples", "hands"})
        for name, style in player_styles(parse_histories(HAND)).items()
    }
    entered, raised = {"vpip": 100, "pfr": 0}, {"vpip": 100, "pfr": 100}
    assert figures["p1"] == figures["p2"] == {"vpip": 0, "pfr": 0}
    assert figures["p3"] == {"vpip": 0, "pfr": 0, "open_utg": 0}
    assert figures["p4"] == raised | dict(
        open_hijack=100, open_size=2.5, fold_to_continuation_bet=100, showdowns_per_flop=0
    )
    assert figures["p5"] == entered | dict(
        three_bet=0, fold_to_continuation_bet=0, showdowns_per_flop=100, aggression_factor=1, turn_bet_size=1
    )
    assert figures["p6"] == raised | dict(
        three_bet=100,
        three_bet_size=4,
        continuation_bet=100,
        flop_bet_size=0.33,
        showdowns_per_flop=100,
        aggression_factor=1,
    )


def test_a_hand_that_stops_part_way_is_no_showdown():
    styles = player_styles(parse_histories(HAND.replace("'d db 3s', 'p5 cc', 'p6 cc',", "")))
    assert (styles["p4"].showdowns_per_flop, styles["p5"].showdowns_per_flop) == (0, None)


@pytest.mark.slow
def test_the_professionals_figures_come_near_those_of_the_full_set(hands_dir):
    book = StyleBook()
    for history in read_histories(hands_dir / "pluribus.phhs"):
        book.add(replay_history(history))
    humans = book.pooled(name for name in book.styles() if name != "Pluribus")
    full_set = dict(
        vpip=26.3,
        pfr=17.5,
        three_bet=7.9,
        open_utg=18,
        open_hijack=21,
        open_cutoff=30,
        open_button=43,
        open_small_blind=33,
        continuation_bet=52,
        fold_to_continuation_bet=46,
        showdowns_per_flop=30,
        aggression_factor=2.25,
        open_size=2.25,
        three_bet_size=4,
        flop_bet_size=0.5,
        turn_bet_size=0.7,
        river_bet_size=0.75,
    )
    assert humans.model_dump(exclude={"hands", "samples"}) == pytest.approx(full_set, rel=0.03)
