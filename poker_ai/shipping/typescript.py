"""TypeScript types for everything that crosses the bridge. A converter makes them from our JSON Schema."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from poker_ai.bridge import WORLD_EVENTS
from poker_ai.bridge.calls import CALLS, RESULTS
from poker_ai.ecs import component_types
from poker_ai.game.schema import CARD, Generator
from poker_ai.protocol.events import EVENTS
from poker_ai.shipping import tools
from poker_ai.shipping.cache import cached

CONVERTER = "json-schema-to-typescript@15"
_FLAGS = ["--additionalProperties=false", "--ignoreMinAndMaxItems", "--bannerComment="]


def declarations() -> Path:
    """Return the file of types, which includes any components that a plug-in has registered."""
    events, components = {**EVENTS, **WORLD_EVENTS}, dict(component_types())
    # A field with a default may be left out of what is sent, but is always in what is received.
    sent = _definitions(_Sent, "Input", Requests=events, Arguments=dict(CALLS), Props=components)
    received = _definitions(_Received, "", Events=events, Results=RESULTS, Components=components)
    tables = "Requests", "Arguments", "Props", "Events", "Results", "Components"
    root = {"title": "Bridge", "properties": {name: {"$ref": f"#/$defs/{name}"} for name in tables}}
    schema = json.dumps({**root, "$defs": sent | received})
    return (
        cached("types", [CONVERTER.encode(), schema.encode()], lambda to: _convert(schema, to)) / "types.d.ts"
    )


def _convert(schema: str, to: Path) -> None:
    (to / "schema.json").write_text(schema)
    command = "exec", "--yes", "--prefer-offline", f"--package={CONVERTER}", "--", "json2ts", *_FLAGS
    tools.run("write the types", *tools.program("npm"), *command, "schema.json", "types.d.ts", cwd=to)


def _definitions(generator: type[Generator], suffix: str, **tables: dict[str, Any]) -> dict[str, Any]:
    """Return the schema of each table and of each model in it, by the name that TypeScript will give it."""
    mode: Any = "validation" if generator is _Sent else "serialization"
    adapters = [
        ((table, name), mode, TypeAdapter(kind)) for table in tables for name, kind in tables[table].items()
    ]
    found, document = TypeAdapter.json_schemas(
        adapters, schema_generator=generator, ref_template="#/$defs/{model}" + suffix
    )
    named = {name + suffix: schema for name, schema in document["$defs"].items()}
    for table, kinds in tables.items():
        members = {name: found[(table, name), mode] for name in kinds}
        named[table] = {"type": "object", "properties": members, "required": [*members]}
    return {name: {**schema, "title": re.sub(r"\W", "", name)} for name, schema in named.items()}


class _Sent(Generator):
    def model_schema(self, schema: Any) -> Any:
        """Allow no unknown field, so that the compiler catches a misspelt one."""
        return {**super().model_schema(schema), "additionalProperties": False}

    def generate_inner(self, schema: Any) -> Any:
        """A card is any string, or each field would list all 52."""
        written = json.dumps(super().generate_inner(schema))
        return json.loads(written.replace(json.dumps(CARD), '{"type": "string"}'))

    def default_schema(self, schema: Any) -> Any:
        """Leave the default out, or the converter would copy a named type for each default that it has."""
        return self.generate_inner(schema["schema"])


class _Received(_Sent):
    def field_is_required(self, field: Any, total: bool) -> bool:
        return not field.get("serialization_exclude_if")

    def generate_inner(self, schema: Any) -> Any:
        return super(Generator, self).generate_inner(schema)  # cards go out in one spelling
