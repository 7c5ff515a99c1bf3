"""The props of PokerAI."""

import os
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import (
    Field,
    PlainSerializer,
    PlainValidator,
    model_validator,
)

from poker_ai.brains.character.traits import Traits
from poker_ai.brains.character.voice import Voice, read_voice
from poker_ai.brains.registry import find_strategy, read_personality
from poker_ai.ecs import register_component
from poker_ai.errors import PokerError, quote
from poker_ai.game.thorough import FullyValidated
from poker_ai.models import NUMBER, Fraction
from poker_ai.protocol.fields import AnyDifficulty, Difficulty, PlayerId, nearest_difficulty

MAX_THINK_TIME = 1e9  # seconds; far past this, a frame's time is lost in rounding


def _read_personality(value: Any) -> str | Traits:
    if not isinstance(value, (str, os.PathLike, dict, Traits)):
        raise ValueError(f'should be a name, a file, or traits like {{"base": "rock"}}, not {quote(value)}')
    personality = Traits.model_validate(value) if isinstance(value, dict) else read_personality(value)
    find_strategy(personality)
    return personality


def _write_personality(value: str | Traits) -> str | dict[str, Any]:
    return value if isinstance(value, str) else value.given()


# A personality or voice file is read once, on validation. Saves and bundles then hold its contents, not its
# path.
PersonalityProp = Annotated[
    str | Traits,
    PlainValidator(_read_personality, json_schema_input_type=str | Traits),
    PlainSerializer(_write_personality),
]


def _write_voice(value: str | Voice) -> str | dict[str, Any]:
    return value if isinstance(value, str) else value.model_dump(by_alias=True, exclude_defaults=True)


VoiceProp = Annotated[
    str | Voice, PlainValidator(read_voice, json_schema_input_type=str | Voice), PlainSerializer(_write_voice)
]


@register_component
class PokerAI(FullyValidated):
    """An NPC brain that plays some seats, or all of them.

    A change to a prop takes effect from the next decision. If no `personality` is given it is `baseline`, or
    `pro` when there is a `difficulty` or a `skill`.
    """

    _telling_if_unset = frozenset({"personality", "difficulty"})

    seat_ids: list[PlayerId] | None = None
    """The seats that it plays, or None for all. They may belong to players who join later."""
    aggression: Fraction = 0.5
    """From 0 to 1. A higher value means more raising."""
    personality: PersonalityProp = "baseline"
    """A registered name, the path of a `.toml` or `.json` file, or traits such as `{"base": "rock"}`."""
    difficulty: AnyDifficulty = Difficulty.NORMAL
    """How well it plays: `easy`, `normal`, `hard` or `expert`."""
    skill: Fraction | None = None
    """A finer setting that overrides `difficulty`: 0 is easy, 0.5 normal and 1 hard."""
    memory: bool = True
    """Whether it learns players' habits, and has moods and grudges."""
    tells: bool = False
    """Whether it gives tells, which are gestures that hint at its hand."""
    voice: VoiceProp | None = None
    """The lines of its table talk: a built-in voice's name, a file or a `Voice`. None means no chatter."""
    think_time: Annotated[float, Field(ge=0, le=MAX_THINK_TIME, allow_inf_nan=False), NUMBER] = 0.0
    """The mean seconds of game time before it answers. Each wait is 0.5 to 1.5 times this."""

    @model_validator(mode="after")
    def _a_level_asks_for_pro(self) -> Self:
        if "personality" not in self.model_fields_set:
            vars(self)["personality"] = "pro" if asks_for_a_level(self) else "baseline"
        return self

    @classmethod
    def _hidden_mistakes(cls, props: Mapping[str, Any], where: str) -> Iterator[str]:
        traits = props.get("personality")
        if isinstance(traits, dict) and isinstance(base := traits.get("base"), str):
            try:
                find_strategy(Traits.model_construct(base=base))
            except PokerError as mistake:
                yield f"{where} > personality: {mistake}"

    @property
    def level(self) -> Difficulty:
        """The difficulty in effect: `difficulty`, or the level nearest to `skill` if that is set."""
        return self.difficulty if self.skill is None else nearest_difficulty(self.skill)

    def holds(self, seat_id: str) -> bool:
        """Check whether `seat_ids` covers a seat. If several brains do, the oldest entity's plays it.

        Args:
            seat_id: The seat's id.

        Returns:
            True if `seat_ids` lists the seat, or is None.
        """
        return self.seat_ids is None or seat_id in self.seat_ids


def asks_for_a_level(props: PokerAI) -> bool:
    return props.skill is not None or "difficulty" in props.model_fields_set
