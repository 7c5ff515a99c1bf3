"""What a strategy answers with: a choice, and why it made it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import FiniteFloat, JsonValue

from poker_ai.cards import short_hand
from poker_ai.errors import StrategyError
from poker_ai.hands import classify_starting_hand
from poker_ai.models import OMITTED_IF_NONE, Model, OpenModel, trusted

Purpose = Literal["value", "bluff", "semi-bluff", "trap", "price"]


class RangeReading(Model):
    """What a brain puts one opponent on."""

    weights: list[FiniteFloat]
    """For each of `STARTING_HANDS`, how well it fits his play: 1 for the best fit."""
    likely: dict[str, FiniteFloat]
    """His likeliest kinds of hand, each with its chance, likeliest first."""


class StrategyReasoning(OpenModel):
    """The numbers that made a decision. If a strategy leaves out `hand` or `tier`, PokerAI fills them in."""

    _error = StrategyError

    hand: str = ""
    tier: str = ""
    summary: str = ""
    code: Annotated[str | None, OMITTED_IF_NONE] = None
    """With `args`, what the summary was made from."""
    args: Annotated[dict[str, JsonValue] | None, OMITTED_IF_NONE] = None
    equity: Annotated[FiniteFloat | None, OMITTED_IF_NONE] = None
    pot_odds: Annotated[FiniteFloat | None, OMITTED_IF_NONE] = None
    needed: Annotated[FiniteFloat | None, OMITTED_IF_NONE] = None
    """The equity at which a call breaks even in prize money, where that and not `pot_odds` decided."""
    probabilities: Annotated[dict[str, FiniteFloat] | None, OMITTED_IF_NONE] = None
    values: Annotated[dict[str, FiniteFloat] | None, OMITTED_IF_NONE] = None
    """The chips that this hand expects from here on, for each action. A fold's is 0."""
    values_estimated: Annotated[bool | None, OMITTED_IF_NONE] = None
    cost: Annotated[FiniteFloat | None, OMITTED_IF_NONE] = None
    """The big blinds by which the move that it made falls short of its best."""
    holding: Annotated[str | None, OMITTED_IF_NONE] = None
    purpose: Annotated[Purpose | None, OMITTED_IF_NONE] = None
    ranges: Annotated[dict[str, RangeReading] | None, OMITTED_IF_NONE] = None


@dataclass(frozen=True, slots=True)
class Decision:
    """An action. It may have the total to raise to, the reasoning, and the tell to give."""

    action: str
    raise_to: float | None = None
    reasoning: StrategyReasoning | Mapping[str, Any] | str | None = None
    tell: str | None = None


@lru_cache(maxsize=4096)
def _name_and_tier(*hole_cards: str) -> tuple[str, str]:
    return short_hand(hole_cards), classify_starting_hand(hole_cards)


def reason(
    hole_cards: Sequence[str],
    summary: str,
    *,
    code: str | None = None,
    args: dict[str, Any] | None = None,
    equity: float | None = None,
    pot_odds: float | None = None,
    needed: float | None = None,
    probabilities: dict[str, float] | None = None,
    values: dict[str, float] | None = None,
    values_estimated: bool | None = None,
    cost: float | None = None,
    holding: str | None = None,
    purpose: Purpose | None = None,
    ranges: dict[str, RangeReading] | None = None,
) -> StrategyReasoning:
    """Reasoning from figures that need no checking."""
    hand, tier = _name_and_tier(*hole_cards)
    fields = {
        "hand": hand,
        "tier": tier,
        "summary": summary,
        "code": code,
        "args": args,
        "equity": equity,
        "pot_odds": pot_odds,
        "needed": needed,
        "probabilities": probabilities,
        "values": values,
        "values_estimated": values_estimated,
        "cost": cost,
        "holding": holding,
        "purpose": purpose,
        "ranges": ranges,
    }
    return trusted(StrategyReasoning, fields)
