"""A size or cards under another name are rejected, and never replaced by the least raise or a shuffle."""

import pytest

from tests.tables import Table


@pytest.mark.parametrize("word", ["Amount", "raiseAmount", "bet_size", "betSize", "bet", "raise", "raiseBy"])
def test_a_raise_whose_size_has_another_name_is_rejected(word):
    reason = Table([99, 99]).deal().refuses("turnAction", action="raise", **{word: 10})
    assert reason == f'"{word}" is not read. Did you mean "raiseTo"?'


def test_a_deal_whose_board_has_the_name_that_a_context_gives_it_is_rejected():
    reason = Table([99, 99]).refuses("dealRequest", holeCards={"p1": "As Ah"}, communityCards="2c 3c 4c")
    assert reason == '"communityCards" is not read. Did you mean "board"?'


@pytest.mark.parametrize("more", [{"replyTo": 3}, {"fontSize": 12}, {"raiseTo": 4, "betSize": "small"}])
def test_a_games_own_fields_still_pass(more):
    table = Table([99, 99]).deal()
    table.emit("turnAction", action="raise", **more)
    assert table.last("actionTaken").raise_to == 4
