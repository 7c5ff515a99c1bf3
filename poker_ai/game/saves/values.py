"""A game's own values in a save, and the checksum over it all."""

import json
import math
from hashlib import sha256
from typing import Any

from poker_ai.errors import SaveError, quote
from poker_ai.files.strict_json import MAX_NESTING
from poker_ai.protocol.events import ActionRequired, Event

_EXACT_IN_A_DOUBLE = 2**53
_TUPLE, _PAIRS, _INTEGER, _FLOAT = "$tuple", "$pairs", "$integer", "$float"


def pack(value: object, where: str, depth: int = 0) -> Any:
    """Encode a value as JSON data, tagging tuples, numbers above 2**53 and dicts with non-string keys."""
    if value is None or type(value) in (str, bool):
        return value
    if depth > MAX_NESTING:
        raise SaveError(f"{where[:200]} is nested more than {MAX_NESTING} deep.")
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        value = value.item()  # a NumPy scalar
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return int(value) if abs(value) <= _EXACT_IN_A_DOUBLE else {_INTEGER: hex(value)}
    if isinstance(value, float) and math.isfinite(value):
        return float(value) if abs(value) <= _EXACT_IN_A_DOUBLE else {_FLOAT: float(value).hex()}
    if type(value) is list or type(value) is tuple:
        items = [
            item if type(item) is float and abs(item) <= 1 else pack(item, f"{where}[{place}]", depth + 1)
            # Small floats skip `pack` for speed: most of a save is a HUD's range weights.
            for place, item in enumerate(value)
        ]
        return items if type(value) is list else {_TUPLE: items}
    if type(value) is dict:
        pairs = [
            [pack(key, f"a key of {where}", depth + 1), pack(item, f"{where}[{quote(key)}]", depth + 1)]
            for key, item in value.items()
        ]
        plain = all(isinstance(key, str) and not key.startswith("$") for key, _ in pairs)
        return dict(pairs) if plain else {_PAIRS: pairs}
    kind = str(value) if isinstance(value, float) else f"a {type(value).__name__}"
    raise SaveError(
        f"{where} is {kind}. A save holds dicts, lists, tuples, text, finite numbers, bools and None."
    )


def unpack(value: Any) -> Any:
    """The value that `pack` was given."""
    if isinstance(value, list):
        return [unpack(item) for item in value]
    if not isinstance(value, dict):
        return value
    try:
        if _TUPLE in value:
            return tuple(unpack(value[_TUPLE]))
        if _PAIRS in value:
            return {unpack(key): unpack(item) for key, item in value[_PAIRS]}
        if _INTEGER in value:
            return int(value[_INTEGER], 16)
        if _FLOAT in value:
            return float.fromhex(value[_FLOAT])
    except (OverflowError, TypeError, ValueError):
        raise SaveError(f"{quote(value)} is not a saved value.") from None
    return {key: unpack(item) for key, item in value.items()}


def pack_event(event: object, where: str) -> Any:
    """Encode an event. Unset fields are left out, because a brain treats unset and default differently."""
    if not isinstance(event, Event):
        return pack(event, where)
    wire = event.model_dump(mode="json", by_alias=True, exclude_unset=True)
    return pack({"spellings": None, **wire} if isinstance(event, ActionRequired) else wire, where)


def checksum(save: dict[str, Any]) -> str:
    """Return a digest that survives another engine's JSON: reordered keys, `2.0` for `2`, fewer decimals."""
    try:
        text = json.dumps(_canonical({**save, "checksum": None}), sort_keys=True, allow_nan=False)
    except (TypeError, ValueError) as cause:
        raise SaveError(f"holds something that JSON cannot: {cause}.") from None
    return sha256(text.encode()).hexdigest()[:32]


def _canonical(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _canonical(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_canonical(item) for item in value]
    if isinstance(value, float) and not value.is_integer():
        value = float(f"{value:.9g}")
    return int(value) if isinstance(value, float) and value.is_integer() else value
