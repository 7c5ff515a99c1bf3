import numpy as np
import pytest

from poker_ai import kernel
from poker_ai.cli.preflop_table import command
from poker_ai.odds import load_preflop_hu_table, preflop_table
from tests.kernel.plain import random_hands


def quick_showdowns(board, dead, deals):
    """Stands in for half a minute of counting. Like it, this goes by ranks and by which suits match."""
    ranks, suits = deals.astype(np.int64) % 13 + 1, deals // 13
    marks = ranks * ((suits[:, :, None] == suits[:, None, :]) * (ranks**2)[:, None, :]).sum(axis=2)
    counts = np.ones((len(deals), 2, 3), np.int64)
    one, other = marks.reshape(-1, 2, 2).sum(axis=2).T
    counts[:, 0, 0], counts[:, 1, 0] = 856_151 + one - other, 856_151 - one + other
    counts[:, :, 1] = 2
    return counts


def test_the_built_table_holds_every_matchup_from_47008_counted(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(preflop_table, "_entries", None)
    monkeypatch.setattr(kernel.active(), "showdowns", quick_showdowns)
    command(tmp_path / "table.bin", threads=2)
    assert "47008/47008" in capsys.readouterr().err
    assert load_preflop_hu_table((tmp_path / "table.bin").read_bytes())
    deals = random_hands(1, 5000, 4)
    counts, found = preflop_table.look_up(deals)
    assert found.all()
    assert np.array_equal(counts[:, :, :2], quick_showdowns(b"", b"", deals)[:, :, :2])


def test_a_stopped_build_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def interrupted(*_):
        assert [file.name for file in tmp_path.iterdir()] == ["table.bin"]
        raise KeyboardInterrupt

    (tmp_path / "table.bin").write_bytes(b"EQPH old")
    monkeypatch.setattr(kernel.active(), "showdowns", interrupted)
    with pytest.raises(KeyboardInterrupt):
        command(tmp_path / "table.bin", threads=1)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"EQPH old"]


def test_a_file_that_cannot_be_written_is_refused_before_the_work(poker_ai_command):
    done = poker_ai_command("preflop-table", "nowhere/table.bin")
    assert done.returncode == 2
    assert "cannot be written" in done.stderr
    assert "Matchups" not in done.stderr
