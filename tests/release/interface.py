"""All that a program may rely on, as one fact a line: names, arguments, fields, events, props and flags.

python -m tests.release.interface    adds what is new to interface.txt, at a release. It removes nothing
"""

import dataclasses
import inspect
import os
from enum import Enum
from importlib import import_module
from pathlib import Path

import typer
from pydantic import BaseModel

import poker_ai
from poker_ai.bridge import WORLD_EVENTS
from poker_ai.cli import build_app

RELEASED = Path(__file__).with_name("interface.txt")
PLAIN = (type(None), bool, int, float, str, tuple, list, dict)


def shown(value):
    value = value.value if isinstance(value, Enum) else value
    return repr(value) if isinstance(value, PLAIN) else "..."


def signature_facts(name, function):
    """A `needs` fact is the one kind that may go, and may not come."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(parameters):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name}() takes {each.kind.description} arguments"
            continue
        if each.kind != each.KEYWORD_ONLY:
            yield f"{name}() takes {each.name} at {place}"
        if each.kind != each.POSITIONAL_ONLY:
            yield f"{name}() takes {each.name} by name"
        if each.default is each.empty:
            yield f"{name}() needs {each.name}"
        else:
            yield f"{name}() has {each.name} = {shown(each.default)}"


def class_facts(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("poker_ai")]
    yield from (f"{name} is a {base.__name__}" for base in ours[1:] if base.__name__ in poker_ai.__all__)
    if issubclass(kind, Enum):
        yield from (f"{name}.{member.name} = {shown(member)}" for member in kind)
        return
    if issubclass(kind, BaseModel):
        for field, info in kind.model_fields.items():
            yield f"{name}.{field} is written {info.alias}"
            yield f"{name} needs {field}" if info.is_required() else f"{name}.{field} = {shown(info.default)}"
            for inner in classes_in(info.annotation):
                yield from class_facts(inner.__name__, inner)  # the schema names it
    elif dataclasses.is_dataclass(kind):
        yield from (f"{name}.{f.name}" for f in dataclasses.fields(kind) if not f.name.startswith("_"))
    constructor = next((vars(base)["__init__"] for base in ours if "__init__" in vars(base)), None)
    if constructor and not issubclass(kind, BaseModel):
        yield from (fact for fact in signature_facts(name, constructor) if " _" not in fact)
    for member in {member for base in ours for member in vars(base)}:
        if not member.startswith(("_", "model_")):
            yield f"{name}.{member}"
            if inspect.isfunction(inspect.getattr_static(kind, member)):
                yield from signature_facts(f"{name}.{member}", getattr(kind, member))


def classes_in(annotation):
    for argument in getattr(annotation, "__args__", ()):
        yield from classes_in(argument)
    if isinstance(annotation, type) and issubclass(annotation, (BaseModel, Enum)):
        yield annotation


def command_facts():
    for name, command in typer.main.get_command(build_app()).commands.items():
        yield f"poker-ai {name}"
        for place, each in enumerate(command.params):
            flags = [flag for flag in each.opts if flag.startswith("-")] or [f"argument {place}"]
            for flag in flags:
                yield f"poker-ai {name} takes {flag}"
                rule = f"needs {flag}" if each.required else f"has {flag} = {shown(each.default)}"
                yield f"poker-ai {name} {rule}"


def facts():
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    window, world = import_module("poker_ai.views.window"), poker_ai.World()
    named = {name: getattr(module, name) for module in (poker_ai, window) for name in module.__all__}
    found = [*named, *command_facts()]
    for name, value in {**named, **WORLD_EVENTS}.items():
        if isinstance(value, type):
            found += class_facts(name, value)
        elif inspect.isfunction(value):
            found += signature_facts(name, value)
        if hasattr(value, "event_name"):
            found.append(f"{name} is {value.event_name}, {value.audience}")
    for method in ("emit", "on", "once", "off"):
        found += signature_facts(f"World.bus.{method}", getattr(world.bus, method))
    found += [f"World.{name}" for name in vars(world) if name in ("name", "seed", "bus", "frames")]
    return set(found)


if __name__ == "__main__":
    kept = set(RELEASED.read_text(encoding="utf-8").splitlines()) if RELEASED.exists() else set()
    RELEASED.write_text("".join(f"{fact}\n" for fact in sorted(kept | facts())), encoding="utf-8")
