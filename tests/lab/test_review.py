import copy

import pytest

from poker_ai.brains import registry
from poker_ai.brains.registry import register_strategy
from poker_ai.history import parse_histories, read_histories
from poker_ai.lab.arena.run import run_arena
from poker_ai.lab.review.run import Review, review_histories
from poker_ai.lab.review.turns import recorded_turns
from poker_ai.protocol.reasoning import Decision

HAND = """
variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, 100, 100]
players = ['Ann', 'Bob', 'Cy']
actions = [
  'd dh p1 ????', 'd dh p2 ????', 'd dh p3 AsAh', 'p3 cbr 6', 'p1 f', 'p2 cc', 'd db 2c7d9h',
  'p2 cc', 'p3 cc', 'd db Js', 'p2 cc', 'p3 cc', 'd db 3s', 'p2 cbr 10', 'p3 cc', 'p2 sm KsKh', 'p3 sm',
]
"""


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})


@pytest.fixture
def spy():
    class Spy:
        def __init__(self):
            self.knew = []

        def __call__(self, available, context):
            self.knew.append((context.to_wire(), copy.deepcopy(context.state), copy.deepcopy(context.memory)))
            return "call"

        def observe(self, name, event, state):
            state.setdefault("heard", []).append((name, event.to_wire()))

    return register_strategy("spy", Spy())


def test_turns_come_with_the_players_own_view_even_if_his_cards_are_written_late():
    turns = list(recorded_turns(next(parse_histories(HAND))))
    assert [turn.context.player_id for turn in turns] == ["Cy", "Bob"] + ["Bob", "Cy"] * 3
    menu, context, taken = turns[1]
    assert (menu, taken.action) == (("fold", "call", "raise"), "call")
    assert (context.hole_cards, context.community_cards) == (["king_of_spades", "king_of_hearts"], [])
    assert (context.pot, context.cost_to_call, len(context.history)) == (9, 4, 2)


def test_other_players_cards_and_the_future_change_nothing_that_a_brain_knows(spy):
    other = HAND.replace("p1 ????", "p1 4c4d").replace("KsKh", "QsQh").replace("'p2 cbr 10'", "'p2 cbr 50'")
    for text in (HAND, other.replace("db 3s", "db Ad")):
        review_histories(parse_histories(text), "spy", player="cy")
    assert len(spy.knew) == 8
    assert spy.knew[:3] == spy.knew[4:7]  # up to the river
    assert "king" not in repr(spy.knew[3])


def test_a_brain_remembers_what_was_shown_but_not_a_muck_or_a_hand_that_it_missed(spy):
    without_bob = HAND.replace("'Bob'", "'Dee'").replace("KsKh", "QsQh")
    review_histories(parse_histories(f"[1]{HAND}[2]{without_bob}[3]{HAND}"), "spy")
    context, state, memory = spy.knew[-2]
    assert context["playerId"] == "Bob"
    assert ("Dee" in memory, memory["Cy"].hands) == (False, 1)
    assert "ace_of" not in repr(state) and "queen_of" not in repr(state)
    assert "queen_of_spades" in repr(spy.knew[-1][1])


def test_agreement_is_counted_before_and_after_the_flop_and_unknown_cards_are_passed_over():
    result = review_histories(parse_histories(HAND), "always_call")
    assert (result.preflop.agreed, result.preflop.choices, result.preflop.percent) == (1, 2, 50)
    assert (result.postflop.agreed, result.postflop.choices, result.unknown_cards) == (5, 6, 1)


def test_the_likeliest_choice_adds_up_the_words_that_mean_the_same():
    chances = {"fold": 0.4, "raise": 0.3, "all_in": 0.3}
    register_strategy("mixer", lambda available, context: Decision("fold", None, {"probabilities": chances}))
    first = Review("mixer").add(next(parse_histories(HAND)))[0]
    assert (first.action, first.likeliest, first.agrees) == ("fold", "raise", True)


def test_a_brain_that_never_mixes_agrees_with_all_its_own_play(tmp_path):
    run_arena(["equity_bot", "random", "baseline"], 60, seed=1, save=tmp_path / "a.phhs")
    result = review_histories(read_histories(tmp_path / "a.phhs"), "equity_bot", player="equity_bot")
    assert (result.preflop.percent, result.postflop.percent, result.postflop.ci95) == (100, 100, 0)


def test_a_strategys_errors_are_counted():
    register_strategy("broken", lambda available, context: 1 / 0)
    result = review_histories(parse_histories(HAND), "broken")
    assert (result.errors, result.first_error) == (8, "ZeroDivisionError: division by zero")


def test_a_few_hands_have_no_interval(tmp_path):
    run_arena(["always_call", "random"], 4, seed=1, jobs=1, save=tmp_path / "few.phhs")
    assert review_histories(read_histories(tmp_path / "few.phhs"), "always_call").preflop.ci95 is None
