import struct

import pytest

from poker_ai.odds import (
    calculate_combo_equity_exact,
    is_preflop_hu_table_loaded,
    load_preflop_hu_table,
    preflop_table,
)

EMPTY = (b"EQPH" + struct.pack("<HHHHI", 1, 6, 1326, 1, 1_712_304)).ljust(5_270_866, b"\0")
ACES_AND_KINGS = 16 + 6 * (1311 * (2651 - 1311) // 2 + 1325 - 1311 - 1)  # KhKs is combo 1311, and AhAs 1325


@pytest.fixture(autouse=True)
def no_table(monkeypatch):
    monkeypatch.setattr(preflop_table, "_entries", None)


def table_with(kings_win, chops):
    table = bytearray(EMPTY)
    table[ACES_AND_KINGS : ACES_AND_KINGS + 6] = kings_win.to_bytes(3, "little") + chops.to_bytes(3, "little")
    return table


@pytest.mark.parametrize(
    "data",
    [b"", EMPTY[:-1], EMPTY + b"\0", b"EQPX" + EMPTY[4:], b"EQPH\2" + EMPTY[5:], "EQPH", None],
    ids=lambda _: "",
)
def test_a_table_of_the_wrong_size_or_header_does_not_load(data):
    assert not load_preflop_hu_table(data)
    assert not is_preflop_hu_table_loaded()


def test_a_loaded_table_answers_for_hands_in_any_order_unless_a_card_is_known():
    assert load_preflop_hu_table(table_with(1_712_304 // 4, 1_712_304 // 4))
    assert is_preflop_hu_table_loaded()
    assert not load_preflop_hu_table(EMPTY)
    assert calculate_combo_equity_exact("AsAh,KsKh") == "0.625000,0.375000"
    assert calculate_combo_equity_exact("KhKs,AhAs") == "0.375000,0.625000"
    assert calculate_combo_equity_exact("AsAh,KsKh", "", "2c").startswith("0.8")


@pytest.mark.parametrize("entry", [(0, 0), (1_712_304, 1)])
def test_an_entry_of_zeros_or_above_the_runouts_is_enumerated(entry):
    assert load_preflop_hu_table(table_with(*entry))
    assert calculate_combo_equity_exact("AsAh,KsKh") == "0.826366,0.173634"
