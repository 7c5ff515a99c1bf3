"""`poker-ai run`: watch NPCs play a scene."""

import json
import secrets
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.text import Text

from poker_ai.brains.plugins import load_plugin
from poker_ai.cli._kills import kills_as_ctrl_c
from poker_ai.cli._options import Language
from poker_ai.cli._output import console, print_lines
from poker_ai.game.following import tracker_of
from poker_ai.game.house.stand_ins import STAND_IN_PERSONALITY
from poker_ai.game.house.unattended import Unattended
from poker_ai.game.scenes.loading import load_scene
from poker_ai.game.story.recorder import save_hands
from poker_ai.game.world import World
from poker_ai.models import Model
from poker_ai.presenter.wording import structure
from poker_ai.text import plain
from poker_ai.views.commentary import Commentary

L = TypeVar("L")

# Limits for when --hands is not given. Deep stacks at fixed blinds can last for thousands of hands.
MOST_HANDS = 1000
HANDS_WHEN_STACKS_RESET = 20


@kills_as_ctrl_c()
def command(
    scene: Annotated[str, typer.Argument(help="A name from `poker-ai scenes`, or a scene file.")],
    hands: Annotated[
        int | None,
        typer.Option(min=1, help=f"Stop after this many. Left out: at a winner, or after {MOST_HANDS:,}."),
    ] = None,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same game.")] = None,
    plugin: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A Python file that registers strategies. May be repeated."),
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE.phhs", help="Add the hands to it.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each event as a line of JSON.")] = False,
    stand_in: Annotated[
        str, typer.Option(metavar="NAME", help="The personality for a seat that has no brain.")
    ] = STAND_IN_PERSONALITY,
    language: Language = None,
) -> None:
    """Watch NPCs play, with their reasoning beside each move."""
    chosen = str(secrets.randbelow(10**9)) if seed is None else seed
    with redirect_stdout(sys.stderr):  # what a plug-in prints is not part of the game
        for path in plugin or ():
            load_plugin(path)
        world = load_scene(scene, chosen, language=language)
        table = Unattended(world, scene, stand_in)
    limit = hands or (HANDS_WHEN_STACKS_RESET if table.props.reset_stacks else MOST_HANDS)
    with ExitStack() as stack:
        saved = stack.enter_context(save_hands(world, save)) if save else None
        if as_json and seed is None:
            _note(f"The seed is {chosen}.")
        (_play_as_json if as_json else _play_as_text)(world, table, limit)
    if hands is None and table.match.contenders > 1:
        why = "stacks reset, so nobody can win" if table.props.reset_stacks else "there is no winner yet"
        _note(f"Stopped after {limit:,} hands: {why}. --hands plays more.")
    if seed is None and not as_json:
        _note(f"--seed {chosen} plays this game again.")
    if saved:
        for line in saved.omissions:
            _note(line)
        _note(f"Hands saved in {save}: {saved.written:,}.")


def _play_as_text(world: World, table: Unattended, limit: int) -> None:
    say = world.words
    commentary, out, match = Commentary(tracker_of(world), say), console(), table.match
    brains = {seat.id: _brain_name(table, seat.id) for seat in table.props.seats}
    title = " · ".join(
        [
            say.given(world.name) or say("Poker"),
            structure(say, table.props.structure),
            say("seed {seed}", seed=world.seed),
        ]
    )
    print_lines(out, [Text(plain(title), "bold"), *commentary.introduce(brains)])
    lines: list[Text] = []
    world.bus.on("*", lambda _, event: lines.extend(commentary.hear(event)))
    _play(table, limit, lines, lambda told: print_lines(out, told))
    if match.contenders > 1 and not table.props.reset_stacks:
        counts = commentary.chip_counts({seat.id: seat.stack for seat in match.seats})
        print_lines(
            out, [Text(), Text(say("Chips after hand {hand}", hand=say.number(match.hands)), "bold"), *counts]
        )


def _play_as_json(world: World, table: Unattended, limit: int) -> None:
    lines: list[str] = []
    world.bus.on("*", lambda name, event: lines.append(_json_line(name, event)))
    _play(table, limit, lines, lambda told: print(*told, sep="\n", flush=True))


def _play(table: Unattended, limit: int, lines: list[L], show: Callable[[Iterable[L]], None]) -> None:
    """Play hands, and print between them.

    Printing inside a listener would let the bus catch a closed pipe and report it as the listener's error.
    """
    while table.match.hands < limit and table.match.contenders > 1:
        with redirect_stdout(sys.stderr):
            table.play_hand()
        show(lines)
        lines.clear()


def _brain_name(table: Unattended, seat_id: str) -> str:
    personality = table.brain_of(seat_id).personality
    return personality if isinstance(personality, str) else f"{personality.base}, with traits of its own"


def _json_line(name: str, event: object) -> str:
    try:
        return json.dumps({"event": name, "data": event}, allow_nan=False, default=_wire_form)
    except (TypeError, ValueError):  # a plug-in's own event may hold anything
        return json.dumps({"event": name, "data": None})


def _wire_form(value: object) -> object:
    return value.to_wire() if isinstance(value, Model) else None


def _note(text: str) -> None:
    print(plain(text), file=sys.stderr)
