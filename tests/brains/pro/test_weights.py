import json
import shutil

import numpy as np
import pytest

from poker_ai import StrategyError, policy, register_personality, run_arena
from poker_ai.brains.pro.weights import HABITS, NETWORKS, SHIPPED, read_weights, shipped_weights
from tuning import habits


def saved(folder, **changes):
    with np.load(SHIPPED / NETWORKS) as arrays:
        np.savez(folder / NETWORKS, **{name: changes.get(name, np.copy)(arrays[name]) for name in arrays})
    return folder


def test_two_sets_of_weights_meet_in_the_arena(tmp_path):
    register_personality("blank", weights=saved(tmp_path, policy=np.zeros_like, value=np.zeros_like))
    context = {"holeCards": "7c 2d", "pot": 3, "costToCall": 2, "difficulty": "hard"}
    pro, blank = (policy(["fold", "call", "raise"], context, who).probabilities for who in ("pro", "blank"))
    assert pro["fold"] == 1 > blank["fold"]
    result = run_arena(["pro", "blank"], hands=30, seed=1, difficulty="hard")
    assert result.players[0].bb_per_100 != 0 and not result.players[1].errors


def test_the_weights_are_under_three_megabytes():
    assert 0 < (SHIPPED / NETWORKS).stat().st_size < 3_000_000


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("notes.txt", b"", "no folder of weights"),
        ("preflop.json", b"{}", "an earlier release.*tuning.train"),
        (NETWORKS, b"", "is damaged"),
        (NETWORKS, (SHIPPED / NETWORKS).read_bytes()[:-5000], "is damaged"),
    ],
    ids=["none", "for the old brain", "empty", "cut short"],
)
def test_a_folder_that_holds_no_weights_is_refused(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(StrategyError, match=message):
        register_personality("odd", weights=tmp_path)


@pytest.mark.parametrize("change", [lambda each: each[:-1], lambda each: each * np.nan], ids=["short", "nan"])
def test_a_network_that_is_not_whole_is_refused(tmp_path, change):
    with pytest.raises(StrategyError, match="is damaged"):
        read_weights(saved(tmp_path, value=change))


@pytest.mark.parametrize(("text", "message"), [("[1]", "finite numbers"), ('{"seats": [1]}', "of shape")])
def test_bad_habits_are_refused(tmp_path, text, message):
    (saved(tmp_path) / HABITS).write_text(text)
    with pytest.raises(StrategyError, match=message):
        read_weights(tmp_path)


def test_habits_are_counted_beside_the_weights(tmp_path):
    shutil.copy(SHIPPED / NETWORKS, tmp_path)
    habits.main(tmp_path, {2: 30, 3: 10, 6: 20, 9: 5})
    counted = read_weights(tmp_path).habits
    assert list(json.loads((tmp_path / HABITS).read_text())) == list(shipped_weights().habits)
    assert counted["unraised"][0, 0] < counted["unraised"][2, 0]  # it folds more at six seats than at two
