import json

import pytest

from poker_ai.history import parse_histories


@pytest.fixture
def phh():
    """The text of a hand. Actions are split by commas, and the other fields are written as TOML."""

    def write(actions, stacks="[100, 100, 100]", **fields):
        count = stacks.count(",") + 1
        fields = {
            "variant": "'NT'",
            "antes": [0] * count,
            "blinds_or_straddles": [1, 2] + [0] * (count - 2),
            "min_bet": 2,
            "starting_stacks": stacks,
            "actions": json.dumps([line.strip() for line in actions.split(",")]),
            **fields,
        }
        return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)

    return write


@pytest.fixture
def history(phh):
    return lambda *words, **fields: next(parse_histories(phh(*words, **fields), "hand.phh"))
