import pytest

from poker_ai import ActionTaken
from poker_ai.models import trusted


def test_a_trusted_model_has_the_default_of_a_field_that_is_not_named():
    assert trusted(ActionTaken, player_id="a", action="fold") == ActionTaken(
        player_id="a", action="fold", paid=0, raise_to=None, all_in=False
    )


@pytest.mark.parametrize("fields", [{"player_id": "a"}, {"player_id": "a", "action": "fold", "chips": 1}])
def test_a_trusted_model_refuses_a_missing_or_unknown_field(fields):
    with pytest.raises(TypeError, match=r"action|chips"):
        trusted(ActionTaken, fields)
