"""The format of a line, and the `world.` events, which the bridge handles instead of the bus."""

import codecs
import json
import re
from functools import reduce
from operator import or_
from typing import Annotated, Any

from pydantic import BaseModel, PlainValidator, StrictStr, WithJsonSchema
from pydantic_core import PydanticSerializationError, to_json, to_jsonable_python

from poker_ai.bridge.calls import CALLS, RESULTS
from poker_ai.errors import EventError, PokerError, quote, suggest
from poker_ai.files import MEGABYTE
from poker_ai.files.strict_json import MAX_NESTING, parse_json
from poker_ai.game.saves import MAX_SAVE_BYTES
from poker_ai.models import Model, Seconds
from poker_ai.protocol.fields import Name

MAX_LINE_BYTES = MEGABYTE
MAX_LOAD_BYTES = MAX_SAVE_BYTES + MAX_LINE_BYTES
# Nesting added by the line and its `data`. The save inside may itself be nested to the limit.
_ENVELOPE_DEPTH = 2

WORLD_PREFIX = "world."
REQUESTS = UPDATE, SAVE, LOAD, GET, SET, LIST, CALL, SET_LANGUAGE = tuple(
    WORLD_PREFIX + verb for verb in ("update", "save", "load", "get", "set", "list", "call", "setLanguage")
)
SAVED, COMPONENT, ENTITIES, RESULT, IDLE = (
    WORLD_PREFIX + noun for noun in ("saved", "component", "entities", "result", "idle")
)

# Some engines sort an object's keys, and so write `data` first.
_LOAD_OPENING = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*\{\s*(?:"event"\s*:\s*"world\.load"|"data"\s*:\s*\{\s*"save"\s*:)'
)
# JSON allows these characters unescaped in a string, but some line readers treat them as line ends.
_OTHER_LINE_ENDS = [(end.encode(), b"\\u%04x" % ord(end)) for end in "\x85\u2028\u2029"]

SaveData = Annotated[dict[str, Any], WithJsonSchema({"type": "object"})]


class WorldEvent(Model):
    _error = EventError


class WorldUpdate(WorldEvent):
    """Move game time on by `dt` seconds."""

    dt: Seconds


class WorldSave(WorldEvent):
    """Ask for `world.saved`."""


class WorldSaved(WorldEvent):
    """The whole game, as data for `world.load`."""

    save: SaveData


class WorldLoad(WorldEvent):
    """Replace the game with a saved one."""

    save: SaveData


class WorldGet(WorldEvent):
    """Ask for `world.component`. `entity` may be left out where only one has that component."""

    entity: Name | None = None
    component: Name


class WorldSet(WorldEvent):
    """Change the given props of a component. A missing component or entity is added."""

    entity: Name
    component: Name
    props: SaveData = {}


class WorldComponent(WorldEvent):
    """A component's props. Those of a PokerHUD include its `view`."""

    entity: str
    component: str
    props: SaveData


class WorldList(WorldEvent):
    """Ask for `world.entities`."""


class WorldEntities(WorldEvent):
    """The names of each entity's components."""

    entities: dict[str, list[str]]


def _function(name: object) -> str:
    if not isinstance(name, str) or name not in CALLS:
        raise ValueError(f"cannot be {quote(name)}. {suggest(name, CALLS)}")
    return name


def _keywords(args: object) -> dict[str, Any]:
    if not isinstance(args, dict):
        raise ValueError(f"should be an object of keywords, not {quote(args)}")
    return args


class WorldCall(WorldEvent):
    """Ask for `world.result`."""

    function: Annotated[str, PlainValidator(_function), WithJsonSchema({"type": "string", "enum": [*CALLS]})]
    args: Annotated[
        dict[str, Any], PlainValidator(_keywords, json_schema_input_type=reduce(or_, CALLS.values()))
    ] = {}


class WorldResult(WorldEvent):
    """The value that a `world.call` function returned."""

    value: Annotated[
        Any, PlainValidator(lambda value: value, json_schema_input_type=reduce(or_, RESULTS.values()))
    ]


class WorldSetLanguage(WorldEvent):
    """Set the language of all text that a player reads: the code of a shipped language, or a `.po` file."""

    language: StrictStr


class WorldIdle(WorldEvent):
    """The last line of every answer."""


WORLD_EVENTS: dict[str, type[Model]] = {
    UPDATE: WorldUpdate,
    SAVE: WorldSave,
    SAVED: WorldSaved,
    LOAD: WorldLoad,
    GET: WorldGet,
    SET: WorldSet,
    COMPONENT: WorldComponent,
    LIST: WorldList,
    ENTITIES: WorldEntities,
    CALL: WorldCall,
    RESULT: WorldResult,
    SET_LANGUAGE: WorldSetLanguage,
    IDLE: WorldIdle,
}


def size_limit(opening: bytes) -> int:
    """Return the most bytes that a line may have. One that starts like a `world.load` may have more."""
    return MAX_LOAD_BYTES if _LOAD_OPENING.match(opening) else MAX_LINE_BYTES


def decode_line(line: bytes) -> tuple[str, Any]:
    """A line's event name and its data."""
    size = len(line) - line.endswith(b"\n") - line.endswith(b"\r\n")
    if size > MAX_LINE_BYTES and size > size_limit(line):
        raise _too_long()
    loading = _LOAD_OPENING.match(line) is not None
    try:
        message = parse_json(_as_text(line), MAX_NESTING + _ENVELOPE_DEPTH * loading)
    except PokerError as cause:
        raise EventError(f"The line {cause}") from None
    name = message.get("event") if isinstance(message, dict) else None
    if not isinstance(name, str):
        raise EventError(f'A line should be {{"event": name, "data": {{…}}}}, not {quote(message)}.')
    if size > MAX_LINE_BYTES and name != LOAD:
        raise _too_long()
    for key in message:
        if key not in ("event", "data"):
            raise EventError(f"A line has no key {quote(key)}. {suggest(key, ['event', 'data'])}")
    data = message.get("data")
    return name, {} if data is None else data


def encode_line(name: str, data: object) -> bytes:
    """An event as a line. Raises `EventError` if its data is not JSON."""
    try:
        if isinstance(data, BaseModel):
            body = data.__pydantic_serializer__.to_json(data, by_alias=True)
        else:
            body = to_json({} if data is None else data, by_alias=True, inf_nan_mode="null")
        line = b'{"event":%b,"data":%b}\n' % (to_json(name), body)
    except (PydanticSerializationError, ValueError, TypeError):
        return _encode_escaped(name, data)
    if not line.isascii():
        for bare, escaped in _OTHER_LINE_ENDS:
            line = line.replace(bare, escaped)
    return line


def _encode_escaped(name: str, data: object) -> bytes:
    """A slower encoder for text with a lone surrogate, which JSON can escape but UTF-8 cannot encode."""
    try:
        plain = data.model_dump(by_alias=True) if isinstance(data, BaseModel) else data
        message = {"event": name, "data": {} if plain is None else plain}
        text = json.dumps(message, allow_nan=False, separators=(",", ":"), default=to_jsonable_python)
    except (ValueError, TypeError, RecursionError) as cause:
        raise EventError(f"{quote(name)} cannot be sent, as its data is not JSON: {cause}") from None
    return text.encode() + b"\n"


def _as_text(line: bytes) -> str:
    if b"\0" in line[:4]:
        raise PokerError("is not UTF-8 text. It looks like UTF-16.")
    try:
        return line.removeprefix(codecs.BOM_UTF8).decode()  # .NET's writers open with a byte-order mark
    except UnicodeDecodeError as failure:
        raise PokerError(f"is not UTF-8 text, at byte {failure.start + 1}.") from None


def _too_long() -> EventError:
    return EventError(
        f"The line is longer than the limit of {MAX_LINE_BYTES // MEGABYTE} MB "
        f"({MAX_SAVE_BYTES // MEGABYTE} MB for the save in a {LOAD})."
    )
