import pytest

from poker_ai.errors import PokerError
from poker_ai.game.npcs.props import PokerAI
from poker_ai.lab.entrants import read_entrant


def test_a_bare_name_plays_at_the_defaults():
    assert read_entrant("Always-Call").to_wire() == PokerAI(personality="Always-Call").to_wire()


@pytest.mark.parametrize("form", ["{}", '{{"PokerAI": {}}}'])
def test_a_file_of_props_holds_every_seat_and_answers_at_once(tmp_path, form):
    props = '{"personality": {"base": "rock"}, "aggression": 0.9, "seatIds": ["x"], "thinkTime": 2}'
    (tmp_path / "rock.json").write_text(form.format(props), encoding="utf-16")
    read = read_entrant(str(tmp_path / "rock.json"))
    assert (read.personality.base, read.aggression, read.seat_ids, read.think_time) == ("rock", 0.9, None, 0)


def test_a_players_own_difficulty_wins_over_the_tables():
    assert read_entrant("pro", "hard").difficulty == "hard"
    assert read_entrant({"difficulty": "normal"}, "hard").difficulty == "normal"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"agression": 1}', 'Did you mean "aggression"'),
        ("{", "is not JSON"),
        ("[]", "an object"),
        (None, "read"),
    ],
)
def test_a_bad_file_is_named(tmp_path, text, message):
    if text:
        (tmp_path / "a.json").write_text(text)
    with pytest.raises(PokerError, match=rf"a\.json.*{message}"):
        read_entrant(str(tmp_path / "a.json"))
