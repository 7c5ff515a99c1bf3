"""`poker-ai schema`: JSON Schema for editors and code generators."""

import json
import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from poker_ai.errors import PokerError, quote, suggest


def command(
    kind: Annotated[
        str | None,
        typer.Argument(help="scene, event, save or personality. Left out, it takes any of the first three."),
    ] = None,
    plugin: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Include this Python file's components and personalities."),
    ] = None,
) -> None:
    """Print JSON Schema for scenes, events, saves and personalities."""
    from poker_ai.brains.plugins import load_plugin
    from poker_ai.bridge import WORLD_EVENTS
    from poker_ai.game.schema import KINDS, json_schema

    chosen = next((known for known in KINDS if kind and kind.lower().removesuffix("s") == known), None)
    if kind is not None and chosen is None:
        raise PokerError(f"There is no schema {quote(kind)}. {suggest(kind, KINDS)}")
    with redirect_stdout(sys.stderr):
        for path in plugin or ():
            load_plugin(path)
    print(json.dumps(json_schema(chosen, WORLD_EVENTS), indent=2))
