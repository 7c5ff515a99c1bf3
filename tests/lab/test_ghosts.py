import tomllib

import pytest

from poker_ai import HistoryError, PokerAI, learn_personality, read_histories, run_arena, write_histories
from poker_ai.brains.character.cast import CAST
from poker_ai.brains.pro.prices import TRAITS
from tests.bridge.other_end import OtherEnd, named

PLAYERS = ["rock", "maniac", "calling_station"]


@pytest.fixture(scope="module")
def hands(tmp_path_factory):
    path = tmp_path_factory.mktemp("ghosts") / "hands.phhs"
    run_arena(PLAYERS, 90, seed=1, save=path, duplicate=False)
    return [*read_histories(path)]


def distance(ghost, name):
    return sum((ghost[trait] - CAST[name].traits.get(trait, 0.5)) ** 2 for trait in TRAITS)


@pytest.mark.parametrize("name", PLAYERS)
@pytest.mark.slow
def test_of_the_players_at_its_table_a_ghost_is_nearest_to_its_own(hands, name):
    ghost = learn_personality(hands, name.upper())
    assert min(PLAYERS, key=lambda other: distance(ghost, other)) == name
    assert PokerAI(personality=ghost).to_wire()["personality"] == ghost


@pytest.mark.slow
def test_with_few_hands_it_stays_near_an_ordinary_player_and_says_so(hands):
    few, many = (learn_personality(hands[:count], "maniac") for count in (1, 30))
    assert distance(learn_personality(hands[:6], "maniac"), "pro") < 0.05 < distance(many, "pro")
    assert few["learnt"]["sure"] < 0.05 < 0.1 < many["learnt"]["sure"] and few["learnt"]["hands"] == 1


@pytest.mark.parametrize(
    ("histories", "message"), [(None, 'Did you mean "rock"'), ([], "no player|No hand"), ([7], "not 7")]
)
def test_bad_input_is_named(hands, histories, message):
    with pytest.raises(HistoryError, match=message):
        learn_personality(hands if histories is None else histories, "rok")


def test_the_command_writes_a_file_that_it_replaces_only_until_somebody_edits_it(hands, command, tmp_path):
    write_histories(tmp_path / "few.phhs", hands[:5])
    words, file = ["learn", "few.phhs", "--player", "rock", "--to", "ghost.toml"], tmp_path / "ghost.toml"
    for _ in range(2):
        status, out, _ = command(*words)
        assert status == 0 and "% sure" in out
    assert tomllib.loads(file.read_text()) == learn_personality(hands[:5], "rock")
    assert command("check", "ghost.toml")[1] == "ghost.toml: no mistakes.\n"
    file.write_text(edited := file.read_text().replace('"pro"', '"rock"'))
    assert command(*words)[0] == 2 and file.read_text() == edited


def test_another_engine_learns_from_the_tables_hands_or_from_their_text():
    game = OtherEnd()
    game.hands(6)

    def call(function, **args):
        return named(game.send("world.call", {"function": function, "args": args}), "world.result")[0][
            "value"
        ]

    ghost = call("learn_personality", player="you")
    assert (
        ghost == call("learn_personality", player="you", histories=call("hand_histories"))
        and ghost["aggression"] < 0.5
    )
    assert (
        game.send("world.set", {"entity": "Brain", "component": "PokerAI", "props": {"personality": ghost}})
        == []
    )
    for function, args in ("hand_histories", {}), ("learn_personality", {"player": "npc0"}):
        assert (
            OtherEnd(seat="you").send("world.call", {"function": function, "args": args})[0][0]
            == "poker.rejected"
        )
