"""What an arena is to play: all that a worker on another machine needs to know."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from poker_ai.game.director.props import Payouts
from poker_ai.models import NUMBER, Model
from poker_ai.protocol.fields import MAX_NAME_LENGTH, AnyStructure
from poker_ai.seeds import Seed
from poker_ai.table import Structure

SMALL_BLIND, BIG_BLIND = 50, 100
MAX_STACK = 100_000  # big blinds

LONGEST_DEFAULT_BLOCK = 250  # hands: long enough for a memory of habits to pay
FEWEST_DEFAULT_BLOCKS = 20  # enough to spread over workers, and to take an interval from

Positive = Annotated[int, Field(ge=1, le=10**12), NUMBER]


class Settings(Model):
    """The numbers that a caller gives, checked."""

    hands: Positive
    stack: Annotated[float, Field(ge=1, le=MAX_STACK, allow_inf_nan=False), NUMBER]
    structure: AnyStructure
    block: Annotated[int, Field(ge=1, le=10**6), NUMBER] | None
    jobs: Annotated[int, Field(ge=1, le=1024), NUMBER] | None
    duplicate: bool


class Contest(Model):
    """The extra numbers that a caller gives for sit-and-gos, checked."""

    games: Positive
    payouts: Payouts | None


@dataclass(frozen=True, slots=True)
class Plan:
    names: tuple[str, ...]
    # PokerAI props as JSON, since a worker must run its plug-ins before validating.
    props: tuple[dict[str, Any], ...]
    seed: Seed
    deals: int
    block: int  # the deals in a block, after which the players' memories are reset
    stack: int  # chips
    structure: Structure
    duplicate: bool
    plugins: tuple[tuple[str, str], ...]  # each one's source and file name
    keep_hands: bool
    payouts: tuple[float, ...] = ()  # with these, each deal is a whole sit-and-go

    @property
    def rotations(self) -> int:
        return len(self.names) if self.duplicate else 1

    @property
    def blocks(self) -> int:
        return -(-self.deals // self.block)

    def deals_in(self, block: int) -> int:
        return min(self.block, self.deals - block * self.block)


def default_block(deals: int) -> int:
    return min(math.ceil(deals / FEWEST_DEFAULT_BLOCKS), LONGEST_DEFAULT_BLOCK)


def distinct_labels(names: Sequence[str]) -> list[str]:
    """The names, with a number after any that appears twice."""
    short = [name[-(MAX_NAME_LENGTH - 10) :].encode(errors="replace").decode() for name in names]
    return [
        f"{name} #{short[: at + 1].count(name)}" if short.count(name) > 1 else name
        for at, name in enumerate(short)
    ]
