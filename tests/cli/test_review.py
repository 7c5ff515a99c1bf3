import json

import pytest

HAND = """variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [0.25, 0.5]
min_bet = 0.5
starting_stacks = [50, 50]
players = ['Ann', 'Bob']
actions = ['d dh p1 7c2d', 'd dh p2 AsKh', 'p2 cbr 1.5', 'p1 cc', 'd db 2c7dTs', 'p1 cc', 'p2 cc']
"""


@pytest.fixture
def review(poker_ai_command, tmp_path):
    (tmp_path / "a.phh").write_text(HAND)
    (tmp_path / "caller.json").write_text('{"personality": "always_call"}')
    return lambda *words: poker_ai_command("review", "a.phh", "--personality", "caller.json", *words)


def test_each_choice_is_shown_beside_the_real_one_and_the_agreement_comes_last(review):
    lines = [" ".join(line.split()) for line in review().stdout.splitlines()]
    assert "Bob A♠K♥ pot 0.75, 0.25 to call real: raise to 1.50 brain: call differs" in lines
    assert "call 100%. I never fold and never raise. I call." in lines
    assert lines[-2:] == ["before the flop 50.0% (1 of 2)", "after the flop 100.0% (2 of 2)"]


def test_json_is_one_object_with_or_without_the_choices(review):
    whole = json.loads(review("--json", "--player", "bob").stdout)
    choices = whole.pop("choices")
    assert [choice["real"] for choice in choices] == [
        {"action": "raise", "raiseTo": 1.5},
        {"action": "check", "raiseTo": None},
    ]
    assert whole == json.loads(review("--json", "--player", "bob", "--summary").stdout)


def test_a_misspelt_player_gets_the_nearest_name(review):
    done = review("--player", "Bobb")
    assert (done.returncode, 'Did you mean "Bob"?' in done.stderr) == (2, True)


def test_the_brain_speaks_in_the_hands_own_money(poker_ai_command, tmp_path):
    (tmp_path / "a.phh").write_text(HAND.replace("AsKh", "AsAh"))
    words = ("review", "a.phh", "--difficulty", "hard")
    first = json.loads(poker_ai_command(*words, "--json").stdout)["choices"][0]
    assert first["drawn"]["raiseTo"] == 1.25 and first["reasoning"]["args"]["amount"] == 1.25
    assert first["reasoning"]["summary"] in poker_ai_command(*words).stdout
