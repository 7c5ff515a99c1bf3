import sys

import pytest

from poker_ai import (
    PokerError,
    SceneError,
    StrategyError,
    find_strategy,
    load_plugin,
    policy,
    register_strategy,
)
from tests.tables import Table

pytestmark = pytest.mark.usefixtures("registries")


def first_move(personality):
    return Table([50, 50], brain={"personality": personality}).deal().all("actionTaken")[0]


def test_decorator_names_a_strategy_in_any_letter_case():
    @register_strategy("Big Bully")
    def bully(available, context):
        return "all_in"

    assert find_strategy("big_bully") is bully
    assert first_move("BIG-BULLY").raise_to == 50


def test_installed_package_is_found_by_its_entry_point(tmp_path, monkeypatch):
    info = tmp_path / "card_sharks-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: card-sharks\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[poker_ai.strategies]\nshover = card_sharks:shove\nbroken = card_sharks:missing\n"
    )
    (tmp_path / "card_sharks.py").write_text("def shove(available, context):\n    return 'all_in'\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SceneError, match='Did you mean "shover"'):
        first_move("shovr")
    assert "card_sharks" not in sys.modules
    assert first_move("Shover").raise_to == 50
    with pytest.raises(SceneError, match=r"card_sharks:missing\) failed to load"):
        first_move("broken")


def test_what_cannot_be_a_strategy_is_refused():
    class Needy:
        def __init__(self, level): ...

    for arguments in [(print,), ("", print), ("three", 3), ("needy", Needy)]:
        with pytest.raises(StrategyError):
            register_strategy(*arguments)


@pytest.mark.parametrize(
    "source", ["x = 1\ndef broken(:\n", "x = 1\nimport no_such_module\n", "\nraise SystemExit\n"]
)
def test_plug_in_that_fails_is_named_with_its_line(source, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(StrategyError, match=r"mine\.py, line 2"):
        load_plugin(tmp_path / "mine.py")


@pytest.mark.parametrize(
    "menu, context", [(None, {"holeCards": "AsKs"}), ("fold", {"holeCards": "AsKs"}), (["fold"], None)]
)
def test_policy_refuses_what_is_no_menu_or_no_context(menu, context):
    with pytest.raises(PokerError, match=r"A menu is a list|context: should be an object"):
        policy(menu, context)
