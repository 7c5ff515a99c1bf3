"""TypeScript types for everything that crosses the bridge, generated from the pydantic models."""

import json
from typing import Any

from pydantic import TypeAdapter

from poker_ai.bridge import WORLD_EVENTS
from poker_ai.bridge.calls import CALLS, RESULTS
from poker_ai.ecs import component_types
from poker_ai.game.schema import Generator
from poker_ai.protocol.events import EVENTS

Schema = dict[str, Any]
_PLAIN = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def declarations() -> str:
    """Return the declarations.

    Input and output have separate types, because a client may leave out a field with a default but always
    receives it.
    """
    events = {**EVENTS, **WORLD_EVENTS}
    sent: dict[str, dict[str, Any]] = {
        "Requests": events,
        "Arguments": dict(CALLS),
        "Props": dict(component_types()),
    }
    heard: dict[str, dict[str, Any]] = {
        "Events": events,
        "Results": RESULTS,
        "Components": dict(component_types()),
    }
    return "\n".join([*_declare(sent, "validation", "Input"), *_declare(heard, "serialization", ""), ""])


def _declare(tables: dict[str, dict[str, Any]], mode: Any, suffix: str) -> list[str]:
    adapters = [
        ((table, name), mode, TypeAdapter(kind)) for table in tables for name, kind in tables[table].items()
    ]
    found, document = TypeAdapter.json_schemas(adapters, schema_generator=_Heard if not suffix else Generator)
    lines = [
        f"{_comment(schema)}export type {_name(name, suffix)} = {_type(schema, suffix)};"
        for name, schema in document["$defs"].items()
    ]
    for table, kinds in tables.items():
        members = [f"  {json.dumps(name)}: {_type(found[(table, name), mode], suffix)};" for name in kinds]
        lines += [f"export interface {table} {{", *members, "}"]
    return lines


class _Heard(Generator):
    def field_is_required(self, field: Any, total: bool) -> bool:
        return not field.get("serialization_exclude_if")

    def generate_inner(self, schema: Any) -> Any:
        return super(Generator, self).generate_inner(schema)  # cards go out in one spelling


def _type(schema: Schema | bool, suffix: str) -> str:
    if isinstance(schema, bool):
        return "unknown"
    if "$ref" in schema:
        return _name(schema["$ref"].rpartition("/")[2], suffix)
    if forms := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(dict.fromkeys([_type(form, suffix) for form in forms]))
    if "const" in schema or 0 < len(schema.get("enum", ())) < 40:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if schema.get("type") == "array":
        return f"Array<{_type(schema.get('items', True), suffix)}>"
    if schema.get("type") == "object" and "properties" not in schema:
        return f"{{ [key: string]: {_type(schema.get('additionalProperties', True), suffix)} }}"
    if schema.get("type") == "object":
        members = [
            f"  {json.dumps(name)}{'?' * (name not in schema.get('required', ()))}: {_type(each, suffix)};\n"
            for name, each in schema["properties"].items()
        ]
        return f"{{\n{''.join(members)}}}"
    return _PLAIN.get(schema.get("type", ""), "unknown")


def _name(name: str, suffix: str) -> str:
    return "".join([letter for letter in name if letter.isalnum() or letter == "_"]) + suffix


def _comment(schema: Schema) -> str:
    return (
        f"/** {' '.join(schema['description'].split()).replace('*/', '* /')} */\n"
        if "description" in schema
        else ""
    )
