from contextlib import nullcontext

import pytest

from poker_ai import StrategyError, policy, register_personality, run_arena
from poker_ai.brains.pro.weights import SHIPPED, shipped_weights
from tuning import fits, habits


@pytest.fixture
def backwards(tmp_path):
    """Weights that open the worst hands first."""
    fitted = shipped_weights()
    fits.write_weights(
        fits.with_part(fitted, "preflop", {**fitted.preflop, "opening": -fitted.preflop["opening"]}), tmp_path
    )
    return tmp_path


def test_two_sets_of_weights_meet_in_the_arena(backwards):
    register_personality("backwards", weights=backwards)
    context = {"holeCards": "7c 2d", "pot": 3, "costToCall": 2}
    folds = [
        policy(["fold", "call", "raise"], context, who).probabilities["fold"] for who in ("pro", "backwards")
    ]
    assert folds == [1, 0]
    result = run_arena(["pro", "backwards"], hands=200, seed=1, difficulty="hard")
    assert result.players[0].bb_per_100 != 0 and not result.players[1].errors


@pytest.mark.parametrize(
    ("text", "message"),
    [(None, "no folder of weights"), ("[1]", "arrays of finite numbers"), ('{"opening": [1]}', "of shape")],
)
def test_a_folder_that_holds_no_weights_is_refused(tmp_path, text, message):
    if text:
        (tmp_path / "preflop.json").write_text(text)
    with pytest.raises(StrategyError, match=message):
        register_personality("odd", weights=tmp_path)


@pytest.mark.parametrize("stopped", [True, False])
def test_a_fit_writes_only_where_it_is_told_and_only_when_it_has_finished(tmp_path, monkeypatch, stopped):
    def count(seats):
        if stopped and seats > 2:
            raise KeyboardInterrupt
        return {name: rates[0] for name, rates in shipped_weights().habits.items() if name != "seats"}

    def shipped():
        return {path.name: path.read_bytes() for path in SHIPPED.glob("*.json")}

    before = shipped()
    monkeypatch.setattr(habits, "count", count)
    for limit in ("HALVE_AT", "HALVE_WAGERS_AT"):  # the fit lifts them
        monkeypatch.setattr(habits.memory, limit, getattr(habits.memory, limit))
    with pytest.raises(KeyboardInterrupt) if stopped else nullcontext():
        habits.main(shipped_weights(), tmp_path)
    assert shipped() == before and len(list(tmp_path.iterdir())) == (0 if stopped else len(before))
