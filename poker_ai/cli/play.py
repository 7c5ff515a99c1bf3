"""`poker-ai play`: sit down at a scene, in the terminal or in a window."""

import math
import os
import shlex
import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from poker_ai.brains.plugins import load_plugin
from poker_ai.cli import EXIT_SIGNALLED
from poker_ai.cli._options import Language
from poker_ai.cli._output import console
from poker_ai.errors import IllegalAction, PokerError, quote
from poker_ai.game.house.cashier import check_entry, set_house_rules
from poker_ai.game.house.seating import choose_seat, set_stack, table_of
from poker_ai.game.saves import load_game
from poker_ai.game.scenes.loading import read_scene, shipped_scenes
from poker_ai.game.world import World
from poker_ai.presenter.sitting import Sitting
from poker_ai.table import MAX_CHIPS
from poker_ai.text import plain
from poker_ai.views.interrupts import Interrupts
from poker_ai.views.save_slot import SaveSlot
from poker_ai.views.terminal import play_in_terminal

SLOWEST, FASTEST = 0.1, 1000.0


def command(
    scene: Annotated[str | None, typer.Argument(help="A built-in scene, or a scene file.")] = None,
    seat: Annotated[str | None, typer.Option(metavar="ID", help="Your seat, by id or name.")] = None,
    buy_in: Annotated[
        int | None,
        typer.Option(metavar="CHIPS", help="What you sit down with, and rebuy for."),
    ] = None,
    seed: Annotated[str | None, typer.Option(metavar="N", help="The same seed deals the same cards.")] = None,
    plugin: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A Python file to run first. May be repeated.")
    ] = None,
    load: Annotated[Path | None, typer.Option(metavar="FILE", help="Resume a saved game.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to save on quitting.")] = None,
    window: Annotated[bool, typer.Option("--window", help="Play in a window.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Watch the NPCs alone, with open cards.")] = False,
    speed: Annotated[float, typer.Option(metavar="X", help="The pace: 2 is twice as fast.")] = 1.0,
    hands: Annotated[int | None, typer.Option(metavar="N", min=1, help="Quit after N hands.")] = None,
    ascii: Annotated[bool, typer.Option("--ascii", help="Draw the terminal's table in ASCII.")] = False,
    language: Language = None,
) -> None:
    """Play against the NPCs, or watch them think. Quitting and Ctrl-C save the game."""
    if not (math.isfinite(speed) and SLOWEST <= speed <= FASTEST):
        raise PokerError(f"--speed should be from {SLOWEST:g} to {FASTEST:g}, not {speed:g}.")
    if buy_in is not None and not 1 <= buy_in <= MAX_CHIPS:
        raise PokerError(f"--buy-in should be from 1 to {MAX_CHIPS} chips, not {quote(buy_in)}.")
    if watch and (seat is not None or buy_in is not None):
        raise PokerError("--watch leaves every seat to the NPCs, so it takes no --seat or --buy-in.")
    if load is not None and seed is not None:
        raise PokerError("A saved game has its own seed. Leave out --seed, or --load.")
    play = _window() if window else partial(play_in_terminal, console=console(), ascii=ascii)
    for path in plugin or ():
        load_plugin(path)
    world, seat_id = _open(scene, load, seed, seat, buy_in, watch)
    if language is not None:
        world.language = language
    slot = SaveSlot(world.name, save, None if watch else load)
    sitting = Sitting(world, seat_id, buy_in=buy_in, speed=speed, hands=hands)

    with Interrupts() as interrupts:
        try:
            play(sitting, interrupts)
        finally:
            worth_keeping = slot.chosen or not (watch or sitting.stage == "finished")
            if worth_keeping and not interrupts.forced:
                flags = [word for path in plugin or () for word in ("--plugin", str(path))]
                _save(slot, sitting, [*flags, *["--window"] * window, *["--watch"] * watch])
    if interrupts.signal is not None:
        raise typer.Exit(EXIT_SIGNALLED + interrupts.signal)


def _window() -> Callable[[Sitting, Interrupts], None]:
    if find_spec("pygame") is None:
        raise PokerError('The window needs pygame-ce. Install it with: pip install "poker-ai-npc[window]"')
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from poker_ai.views.window.app import open_window, play_in_window

    open_window()
    return play_in_window


def _open(
    name: str | None, load: Path | None, seed: str | None, seat: str | None, buy_in: int | None, watch: bool
) -> tuple[World, str | None]:
    """Return the world and the player's seat id. A save is a whole game, so with `load` no scene is read."""
    if load is not None:
        scene, world = None, load_game(load)
    elif name is not None:
        scene = read_scene(name)
        world = scene.build(seed)
    else:
        raise PokerError(
            f"Name a scene ({', '.join(shipped_scenes())}, or a file), or resume with --load FILE."
        )
    if buy_in is not None:
        _check_buy_in(world)
    seat_id = None if watch else choose_seat(world, seat, may_be_new=buy_in is not None)
    if scene and seat_id and buy_in:
        set_stack(scene, seat_id, buy_in)
        world = scene.build(world.seed)
    return world, seat_id


def _check_buy_in(world: World) -> None:
    props, table = table_of(world)
    set_house_rules(props)
    try:
        check_entry(props, table.match.hands)
    except IllegalAction as refusal:
        raise PokerError(f"{refusal} Leave out --buy-in.") from None


def _save(slot: SaveSlot, sitting: Sitting, flags: list[str]) -> None:
    path, trouble = slot.write(sitting.world)
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    say, command = sitting.say, join(["poker-ai", "play", "--load", str(path), *flags])
    saved, resume = say("Saved to {path}.", path=str(path)), say("Resume with: {command}", command=command)
    over = sitting.tournament and sitting.stage == "finished"
    with suppress(OSError):  # the terminal may be gone, and the game is safe
        print(plain(f"{trouble} {saved} {'' if over else resume}".strip()), flush=True)
