from dataclasses import replace

import pytest

from poker_ai.errors import HistoryError
from poker_ai.history import format_history, open_histories, parse_histories, read_histories, write_histories
from poker_ai.table import Limits, Structure

WALK = "d dh p1 As??, p3 f # at once, , p1 f, p2 sm -"


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"stacks": "[100, 50]", "antes": [0, 2]},
        {"antes": [1, 3, 1], "finishing_stacks": [99.5, 100.5, 100]},
        {"antes": [1, 1, 1], "ante_trimming_status": "false"},
        {"stacks": "[inf, 10.25, 3]", "blinds_or_straddles": "[0.05, 0.1, -0.1]", "_rake": 0.01},
        {"variant": "'FT'", "min_bet": None, "small_bet": 2, "big_bet": 4},
        {"players": r"""["O'Hara", "\"\\\u001b[31m", "\U0001F0A1\n"]""", "time": "12:30:00"},
        {"_own": "{ a = [1.5, true], 'b c' = 2009-07-01 }", "winnings": "[0, 0.50, 0]"},
    ],
)
def test_what_is_written_reads_back_the_same(history, fields):
    hand = history(WALK, **fields)
    assert list(parse_histories(format_history(hand))) == [hand]


def test_public_hands_read_back_the_same(hands_dir, tmp_path):
    files = [hands_dir / "side-pots.phhs", hands_dir / "dwan-ivey-2009.phh", *hands_dir.glob("wsop/*")]
    hands = [hand for path in files for hand in read_histories(path)]
    write_histories(tmp_path / "all.phhs", hands)
    assert list(read_histories(tmp_path / "all.phhs")) == hands


def test_pot_limit_is_refused_by_name_and_the_old_file_stays(history, tmp_path):
    path = tmp_path / "a.phhs"
    path.write_text("variant = 'NT'")
    with pytest.raises(HistoryError, match="pot-limit"):
        write_histories(
            path, [history(WALK), replace(history(WALK), limits=Limits(Structure.POT_LIMIT, 2, 4))]
        )
    assert path.read_text() == "variant = 'NT'"


def test_a_phh_file_holds_one_hand_with_no_header(history, tmp_path):
    write_histories(tmp_path / "a.phh", history(WALK))
    with pytest.raises(HistoryError, match="holds one hand"):
        write_histories(tmp_path / "a.phh", [history(WALK)] * 2)
    assert (tmp_path / "a.phh").read_text().startswith("variant")


def test_an_interrupted_writer_keeps_its_hands(history, tmp_path):
    with pytest.raises(KeyboardInterrupt), open_histories(tmp_path / "a.phhs") as writer:
        writer.add(history(WALK))
        raise KeyboardInterrupt
    assert list(read_histories(tmp_path / "a.phhs")) == [history(WALK)]
