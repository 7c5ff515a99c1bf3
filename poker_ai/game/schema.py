"""JSON Schema for scenes, events, saves and personalities, from the models that read them.

It describes the form that we write: camelCase keys and lower-case words. Our readers accept other forms too.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal, get_args

from pydantic import BaseModel
from pydantic.alias_generators import to_camel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema

from poker_ai.brains.registry import personalities, strategy_names
from poker_ai.cards.card import DECK_IDS, DECK_SIZE
from poker_ai.cards.spelling import USUAL_SPELLINGS
from poker_ai.ecs import component_types
from poker_ai.game.saves import Save
from poker_ai.protocol.events import EVENTS
from poker_ai.protocol.fields import Amount, BoardWithGaps, DeckIds
from poker_ai.table import MAX_CHIPS

Document = Literal["scene", "event", "save", "personality"]
KINDS: tuple[Document, ...] = get_args(Document)
Schema = dict[str, Any]

_TEXT = {"type": "string"}
CARD = {
    "description": "A deck id, which is how cards are sent, or a code, a short name or a number.",
    "anyOf": [
        {"type": "string", "enum": [name for name, card in USUAL_SPELLINGS.items() if not card.joker]},
        {"type": "integer", "minimum": 0, "maximum": DECK_SIZE - 1},
    ],
}
_MOST_CARDS = 7
_BOUNDS = {"ge": "minimum", "le": "maximum"}  # pydantic does not translate a bound that wraps a validator

# These types are validated in code, which pydantic cannot describe. `Generator` recognises them by their
# validator functions.
_READ_CARDS, _READ_GAPS, _READ_AMOUNT = (get_args(kind)[1].func for kind in (DeckIds, BoardWithGaps, Amount))


class Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False  # code generators would make a type of each title

    def handle_invalid_for_json_schema(self, schema: object, error_info: str) -> JsonSchemaValue:
        return {}  # a game's own component may hold a type that has no schema

    def nullable_schema(self, schema: Any) -> JsonSchemaValue:
        written = super().nullable_schema(schema)
        for form in written.get("anyOf", ()):  # quicktype's C# would ask a null for its length, and crash
            form.pop("minLength", None)
            form.pop("maxLength", None)
        return written

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        inner, checks = schema, []
        while inner["type"] == "function-after":
            checks.append(inner["function"]["function"])
            inner = inner["schema"]
        reader = inner["function"]["function"] if inner["type"] == "function-before" else None
        if reader is _READ_AMOUNT:
            return {"type": "number", "minimum": 0, "maximum": MAX_CHIPS}
        if reader is _READ_CARDS:
            return _cards(checks)
        if reader is _READ_GAPS:
            gapped = {"type": "array", "items": {"anyOf": [CARD, {"type": "null"}]}, "maxItems": 5}
            return {"anyOf": [*_cards(checks)["anyOf"], {**gapped, "contains": {"type": "null"}}]}
        written = super().generate_inner(schema)
        for bound in written.keys() & _BOUNDS:
            written[_BOUNDS[bound]] = written.pop(bound)
        return written


def json_schema(
    kind: Document | None = None, more_events: Mapping[str, type[BaseModel]] | None = None
) -> Schema:
    """Return the schema for one kind of document, using the components and personalities registered now.

    With no `kind`, the schema accepts a scene, an event or a save.
    """
    components, events = component_types(), {**EVENTS, **(more_events or {})}
    models: list[type[BaseModel]] = [*components.values(), *events.values(), Save]
    found, document = models_json_schema([(m, "validation") for m in models], schema_generator=Generator)
    refs = {model: ref for (model, _), ref in found.items()}
    definitions: dict[str, Schema] = _share_card(document["$defs"])

    def definition(ref: Schema) -> Schema:
        return definitions[ref["$ref"].rpartition("/")[2]]

    props = {name: refs[component] for name, component in components.items()}
    _name_personalities(definition(props["PokerAI"])["properties"]["personality"], definitions)
    saved_entity = definition(definition(refs[Save])["properties"]["entities"]["items"])
    saved_entity["properties"]["components"]["items"] = {
        "oneOf": [_pair({"const": name}, ref) for name, ref in props.items()]
    }
    for model in events.values():
        if "save" in model.model_fields:
            definition(refs[model])["properties"]["save"] = refs[Save]
    lines = [
        _line(name, refs[model], "required" in definition(refs[model])) for name, model in events.items()
    ]
    for model_schema in definitions.values():
        _describe_in_camel_case(model_schema)
    roots = {"scene": _scene(), "event": _event(list(events)), "save": definition(refs[Save])}
    traits = definitions["Traits"]
    roots["personality"] = {**traits, "properties": {"$schema": _TEXT, **traits["properties"]}}
    definitions |= _scene_parts(props) | {
        "Card": CARD,
        "poker-ai-line": {
            "title": "Line",
            "description": "An event that is not a game's own.",
            "oneOf": lines,
        },
        "poker-ai-scene": roots["scene"],
        "poker-ai-event": roots["event"],
    }
    any_kind = {"anyOf": [_ref("poker-ai-scene"), _ref("poker-ai-event"), refs[Save]]}
    root = {"title": "A poker-ai scene, event or save", **any_kind} if kind is None else roots[kind]
    return {"$schema": Generator.schema_dialect, **root, "$defs": _reachable(root, definitions)}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _object(properties: Schema, *required: str, others: Schema | bool = False) -> Schema:
    demands = {"required": list(required)} if required else {}
    return {"type": "object", "properties": properties, **demands, "additionalProperties": others}


def _pair(first: Schema, second: Schema) -> Schema:
    return {"type": "array", "prefixItems": [first, second], "minItems": 2, "maxItems": 2}


def _scene() -> Schema:
    return {
        "title": "Scene",
        "description": "Entities with a name and a description round them, or a bare map of entities.",
        "anyOf": [_ref("poker-ai-named-scene"), _ref("poker-ai-bare-scene")],
    }


def _scene_parts(props: Mapping[str, Schema]) -> dict[str, Schema]:
    entity = _ref("poker-ai-entity")
    components = {"title": "Components", **_object(dict(props))}
    entities = {"type": "object", "additionalProperties": entity}
    named = {"$schema": _TEXT, "name": _TEXT, "description": _TEXT, "entities": entities}
    parts = {"components": components, "tags": {"type": "array", "items": _TEXT}}
    return {
        "poker-ai-entity": {"title": "Entity", **_object(parts)},
        "poker-ai-named-scene": {"title": "NamedScene", **_object(named, "entities")},
        "poker-ai-bare-scene": {"title": "BareScene", **_object({"$schema": _TEXT}, others=entity)},
    }


def _line(name: str, data: Schema, needs_data: bool) -> Schema:
    required = ("event", "data") if needs_data else ("event",)
    return {"title": name, **_object({"event": {"const": name}, "data": data}, *required)}


def _event(names: list[str]) -> Schema:
    taken = {"anyOf": [{"pattern": r"^(poker|world)\."}, {"enum": ["", "*", *names]}]}
    own = {"title": "OwnEvent", **_object({"event": {**_TEXT, "not": taken}, "data": {}}, "event")}
    # A game's own event can have any name, so it is kept out of the union of known events. Generated code can
    # then tell that union's members apart by `event`.
    forms = [_ref("poker-ai-line"), own]
    return {"title": "Event", "description": "One line of the bridge, either way.", "oneOf": forms}


def _describe_in_camel_case(model: Schema) -> None:
    """Respell the field names in a model's description, which is its docstring, in camelCase."""

    def respell(word: re.Match[str]) -> str:
        return to_camel(word[0]) if to_camel(word[0]) in model.get("properties", ()) else word[0]

    if "description" in model:
        model["description"] = re.sub(r"(?<=`)\w+(?=`)", respell, model["description"])


def _name_personalities(prop: Schema, definitions: dict[str, Schema]) -> None:
    for model in "Traits", "Phase":
        properties = definitions[model]["properties"]
        properties["base"]["enum"] = list(personalities())
        for name in properties.keys() - {"base"} if model == "Traits" else properties:
            properties[name].pop("default", None)  # filling it in would override the base
    [named] = [form for form in prop["anyOf"] if "$ref" not in form]
    named["enum"] = strategy_names()
    prop["anyOf"].append({**_TEXT, "pattern": r"\.([tT][oO][mM][lL]|[jJ][sS][oO][nN])$"})


def _cards(checks: list[Callable[[list[str]], object]]) -> Schema:
    """Return the schema for a list of cards whose length passes `checks`, or for the cards as one string."""
    sizes = []
    for size in range(_MOST_CARDS + 1):
        with suppress(ValueError):
            for check in checks:
                check(list(DECK_IDS[:size]))
            sizes.append(size)
    cards: Schema = {"type": "array", "items": CARD, "uniqueItems": True}
    cards |= {"minItems": min(sizes), "maxItems": max(sizes)}
    if gaps := [size for size in range(min(sizes), max(sizes)) if size not in sizes]:
        cards["not"] = {"minItems": min(gaps), "maxItems": max(gaps)}
    return {"anyOf": [cards, _TEXT]}


def _share_card(part: Any) -> Any:
    """`part`, with a reference in the place of each copy of the long list of cards."""
    if isinstance(part, list):
        return [_share_card(item) for item in part]
    if not isinstance(part, dict):
        return part
    return _ref("Card") if part == CARD else {key: _share_card(item) for key, item in part.items()}


def _reachable(root: Schema, definitions: dict[str, Schema]) -> dict[str, Schema]:
    used: set[str] = set()
    parts: list[Any] = [root]
    while parts:
        part = parts.pop()
        if isinstance(part, list):
            parts += part
        elif isinstance(part, dict):
            parts += part.values()
            name = str(part.get("$ref", "")).rpartition("/")[2]
            if name in definitions and name not in used:
                used.add(name)
                parts.append(definitions[name])
    return {name: definitions[name] for name in sorted(used)}
