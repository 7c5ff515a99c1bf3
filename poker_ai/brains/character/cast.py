"""The built-in personalities."""

from typing import Any, NamedTuple


class CastMember(NamedTuple):
    known_by: str
    traits: dict[str, Any]


# Tuned in the arena until each lay in the middle of its band. docs/guides/personalities.md has the bands.
CAST = {
    "pro": CastMember("The unbiased policy", {}),
    "tight_aggressive": CastMember(
        "Few hands, played hard",
        dict(looseness=0.28, aggression=0.62, trapping=0.4, sizing=0.55, tilt=0.1, honesty=0.65),
    ),
    "loose_aggressive": CastMember(
        "Pressure in position",
        dict(
            looseness=0.6,
            aggression=0.66,
            bluffing=0.62,
            sizing=0.32,
            position=0.75,
            tilt=0.3,
            honesty=0.25,
            showing=0.25,
        ),
    ),
    "rock": CastMember(
        "A raise means it",
        dict(
            looseness=0.08,
            aggression=0.32,
            bluffing=0.05,
            stickiness=0.42,
            sizing=0.68,
            tilt=0.1,
            honesty=0.9,
        ),
    ),
    "calling_station": CastMember(
        "Cannot be bluffed",
        dict(
            looseness=0.78, aggression=0.05, bluffing=0.15, stickiness=1.0, sizing=0.05, tilt=0.1, honesty=1.0
        ),
    ),
    "maniac": CastMember(
        "Overbets; tilts",
        dict(
            looseness=0.81,
            aggression=0.64,
            bluffing=0.8,
            stickiness=0.55,
            trapping=0.3,
            sizing=1.0,
            tilt=0.8,
            honesty=0.8,
            showing=0.5,
        ),
    ),
    "trapper": CastMember(
        "Slow-plays and check-raises",
        dict(looseness=0.44, aggression=0.39, bluffing=0.45, trapping=0.9, tilt=0.1, honesty=0.1),
    ),
}
