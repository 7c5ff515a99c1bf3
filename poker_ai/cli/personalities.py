"""`poker-ai personalities`: who can sit down, and what each is like."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from poker_ai.brains.character.cast import CAST
from poker_ai.brains.character.traits import TRAIT_MEANINGS
from poker_ai.brains.plugins import load_plugin
from poker_ai.brains.registry import personalities, strategy_names
from poker_ai.cli._output import console, print_json
from poker_ai.text import plain


def command(
    plugin: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A Python file that registers personalities.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print them as JSON.")] = False,
) -> None:
    """List the personalities with their traits."""
    with redirect_stdout(sys.stderr):
        for path in plugin or ():
            load_plugin(path)
    cast = {name: {t: getattr(traits, t) for t in TRAIT_MEANINGS} for name, traits in personalities().items()}
    known_by = {name: CAST[name].known_by if name in CAST else "" for name in cast}
    others = [name for name in strategy_names() if name not in cast]
    if json:
        rows = [{"name": name, "knownBy": known_by[name], "traits": traits} for name, traits in cast.items()]
        print_json({"personalities": rows, "strategies": others})
        return
    out = console()
    for name, traits in cast.items():
        out.print(plain(name), style="bold", end="")
        out.print(f": {known_by[name]}" if known_by[name] else "")
        cells = [f"{trait} {value:.2f}".ljust(15) for trait, value in traits.items()]
        for row in (cells[:5], cells[5:]):
            out.print("  " + " ".join(row).rstrip(), soft_wrap=True)
    out.print("\nEach trait runs from 0 to 1:")
    for trait, meaning in TRAIT_MEANINGS.items():
        out.print(f"  {trait:<11} {meaning}", soft_wrap=True)
    out.print(f"\nStrategies with no traits: {plain(', '.join(others))}")
