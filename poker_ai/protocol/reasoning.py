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
    """A brain's estimate of one opponent's range: the hands that he may hold."""

    weights: list[FiniteFloat]
    """For each of `STARTING_HANDS`, how well it fits the opponent's play: 1 for the best fit."""
    likely: dict[str, FiniteFloat]
    """The opponent's likeliest kinds of hand, each with its chance, likeliest first."""


class StrategyReasoning(OpenModel):
    """Why a strategy chose its move: a sentence, and the figures that went into the decision.

    Every field is optional. If a strategy leaves out `hand` or `tier`, PokerAI fills them in.
    """

    _error = StrategyError

    hand: str = ""
    """The hole cards in short form, such as `A♠K♥`."""
    tier: str = ""
    """The tier of the starting hand, as `classify_starting_hand` gives it."""
    summary: str = ""
    """The reason, in words for a player to read."""
    code: Annotated[str | None, OMITTED_IF_NONE] = None
    """A stable key for the summary's sentence, such as `fold.price`."""
    args: Annotated[dict[str, JsonValue] | None, OMITTED_IF_NONE] = None
    """The plain values that the summary's sentence is filled in with."""
    equity: Annotated[FiniteFloat | None, OMITTED_IF_NONE] = None
    """The hand's chance of winning at a showdown, from 0 to 1."""
    pot_odds: Annotated[FiniteFloat | None, OMITTED_IF_NONE] = None
    """The equity at which a call breaks even in chips."""
    needed: Annotated[FiniteFloat | None, OMITTED_IF_NONE] = None
    """The equity at which a call breaks even in prize money. It is set only when the prizes decided."""
    probabilities: Annotated[dict[str, FiniteFloat] | None, OMITTED_IF_NONE] = None
    """The chance of taking each action."""
    values: Annotated[dict[str, FiniteFloat] | None, OMITTED_IF_NONE] = None
    """Each action's expected value, in chips from this point on. A fold is worth 0."""
    values_estimated: Annotated[bool | None, OMITTED_IF_NONE] = None
    """True if `values` are estimates, rather than solved or exact."""
    cost: Annotated[FiniteFloat | None, OMITTED_IF_NONE] = None
    """The expected value that the chosen move gives up against the best move, in big blinds."""
    holding: Annotated[str | None, OMITTED_IF_NONE] = None
    """What the hand is, in words, such as "top pair, king kicker"."""
    purpose: Annotated[Purpose | None, OMITTED_IF_NONE] = None
    """What the move is for: `value`, `bluff`, `semi-bluff`, `trap` or `price`."""
    ranges: Annotated[dict[str, RangeReading] | None, OMITTED_IF_NONE] = None
    """The estimated range of each opponent, by id."""


@dataclass(frozen=True, slots=True)
class Decision:
    """A strategy's answer: an action, with an optional size, reasoning and tell."""

    action: str
    """The action's name, such as `call` or `raise`."""
    raise_to: float | None = None
    """For a raise, the player's total bet on this street."""
    reasoning: StrategyReasoning | Mapping[str, Any] | str | None = None
    """Why: a `StrategyReasoning`, a dict of its fields, or just the summary."""
    tell: str | None = None
    """The name of a gesture, which is sent as `poker.tell` before the move."""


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
    """Build a `StrategyReasoning` without validation, from figures that are known to be valid."""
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
