"""A ghost as the text of a personality's file, for a designer to read and edit."""

import json
from typing import Any

from poker_ai.brains.character.traits import TRAIT_MEANINGS
from poker_ai.files.kinds import as_a_ghost

HEADING = "# Each trait runs from 0 to 1, and an ordinary player has 0.5."


def as_toml(ghost: dict[str, Any]) -> str:
    learnt = ghost["learnt"]
    name = "".join([c if c.isprintable() else "?" for c in learnt["player"]])
    traits = [
        f"{trait} = {ghost[trait]}".ljust(20) + f"# {TRAIT_MEANINGS[trait]}" for trait in learnt["margins"]
    ]
    margins = ", ".join([f"{trait} = {margin}" for trait, margin in learnt["margins"].items()])
    text = "\n".join(
        [
            HEADING,
            f'base = "{ghost["base"]}"',
            *traits,
            "",
            "# How far to trust it. Sure is 0 if it knows nothing of him, and 1 if it knows him exactly.",
            f"learnt.player = {json.dumps(name, ensure_ascii=False)}",
            f"learnt.hands = {learnt['hands']}",
            f"learnt.sure = {learnt['sure']}",
            f"learnt.margins = {{ {margins} }}\n",
        ]
    )
    return as_a_ghost(text)
