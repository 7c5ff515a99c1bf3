"""The types of the fields that contexts, events and props share."""

from collections.abc import Collection
from itertools import pairwise
from math import isclose
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema

from poker_ai.cards import DECK_IDS, distinct_cards
from poker_ai.errors import quote, suggest
from poker_ai.models import NUMBER
from poker_ai.odds.prize_equity import MAX_PLAYERS
from poker_ai.table import BOARD_SIZES, MAX_CHIPS, ActionType, Street, Structure
from poker_ai.table.rules import Word

MAX_NAME_LENGTH = 200
MOST_DECIMALS = 8  # of money
_FLOAT_ERROR = 1e-10  # the rounding error that sums of floats can build up


class Difficulty(Word):
    """How well a personality plays. A name is read in any letter case.

    `easy` and `normal` have the habits of weak players, and `hard` has none of them. `expert` plays as `hard`
    does, but solves the turn and the river when two players are left.
    """

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"


SKILL_OF = {Difficulty.EASY: 0.0, Difficulty.NORMAL: 0.5, Difficulty.HARD: 1.0, Difficulty.EXPERT: 1.0}


def nearest_difficulty(skill: float) -> Difficulty:
    """Return the level nearest to a skill. It is never `expert`, which has the same skill as `hard`."""
    return min(SKILL_OF, key=lambda level: (abs(SKILL_OF[level] - skill), level is not Difficulty.NORMAL))


def one_of(words: type[Word], noun: str) -> BeforeValidator:
    """Return a validator that reads one of `words` in any spelling. Its error suggests the nearest."""

    def read(value: Any) -> Word:
        try:
            return words(value if isinstance(value, str) else "")
        except ValueError:
            raise ValueError(f"no {noun} {quote(value)}. {suggest(value, words)}") from None

    return BeforeValidator(read)


def decimals_of(amounts: Collection[float | None]) -> int:
    """Return the decimal places that the amounts need: 0 for whole chips, or else at least 2."""
    if float not in map(type, amounts):
        return 0
    exact = (n for n in range(2, MOST_DECIMALS) if all(isclose(x, round(x, n)) for x in amounts if x))
    return next(exact, MOST_DECIMALS)


def _deck_ids(cards: Any) -> list[str]:
    return [DECK_IDS[card] for card in distinct_cards(cards)]


def _deck_id(card: Any) -> str:
    ids = _deck_ids([card])
    if len(ids) != 1:
        raise ValueError(f"should be one card, not {len(ids)}")
    return ids[0]


def _with_gaps(cards: Any) -> list[str | None]:
    gapped = isinstance(cards, (list, tuple)) and any(card is None for card in cards)
    if not gapped:
        return [*_deck_ids(cards)]
    named = [card for card in cards if card is not None]
    given = [id for card in named for id in _deck_ids([card])]  # a deal refuses a card that comes twice
    if len(given) != len(named):
        raise ValueError("with a null in it, each item should be one card")
    return [None if card is None else given.pop(0) for card in cards]


def _sized(sizes: tuple[int, ...], expected: str) -> AfterValidator:
    def check(cards: list[str]) -> list[str]:
        if len(cards) not in sizes:
            raise ValueError(f"should be {expected}, not {len(cards)}")
        return cards

    return AfterValidator(check)


def _first_prize_first(payouts: list[float]) -> list[float]:
    for place, (prize, next_prize) in enumerate(pairwise(payouts), 1):
        if next_prize > prize:
            raise ValueError(
                f"pays {next_prize} for place {place + 1}, and only {prize} for place {place}. "
                "List the first prize first"
            )
    return payouts


def _turn_id(value: Any) -> int | str:
    if getattr(value, "shape", None) == ():  # one of NumPy's numbers
        value = value.item()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, str) and len(value) <= MAX_NAME_LENGTH and value.isprintable():
        return value
    if type(value) is int and abs(value) < 2**64:
        return value
    raise ValueError(f"should be a whole number or a short text, not {quote(value)}")


def _amount(value: Any) -> int | float:
    if isinstance(value, bool) or not hasattr(value, "__float__") or not -_FLOAT_ERROR < value <= MAX_CHIPS:
        raise ValueError(f"should be a number from 0 to {MAX_CHIPS}, not {quote(value)}")
    number = float(value)
    return round(number) if abs(number - round(number)) < _FLOAT_ERROR else number


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


_CARDS_IN = {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": ["string", "integer"]}}]}

Chips = Annotated[int, Field(ge=0, le=MAX_CHIPS), NUMBER]
SomeChips = Annotated[int, Field(ge=1, le=MAX_CHIPS), NUMBER]
Amount = Annotated[int | float, BeforeValidator(_amount)]  # a game's own rules may count in fractions
SignedChips = Annotated[int, Field(ge=-MAX_CHIPS, le=MAX_CHIPS), NUMBER]
Amounts = Annotated[list[Amount], Field(max_length=MAX_PLAYERS, fail_fast=True)]
PrizeList = Annotated[Amounts, AfterValidator(_first_prize_first)]
PlayerId = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH, strict=True)]
Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH, strict=True)]
Token = Annotated[int | str, PlainValidator(_turn_id, json_schema_input_type=int | str)]
Action = Annotated[ActionType, one_of(ActionType, "action")]
AnyStructure = Annotated[Structure, one_of(Structure, "structure")]
AnyDifficulty = Annotated[Difficulty, one_of(Difficulty, "difficulty")]
AnyStreet = Annotated[Street, BeforeValidator(_lower)]
DeckIds = Annotated[list[str], BeforeValidator(_deck_ids), WithJsonSchema(_CARDS_IN, mode="validation")]
OneCard = Annotated[str, BeforeValidator(_deck_id, json_schema_input_type=str | int)]
TwoCards = Annotated[DeckIds, _sized((2,), "two cards")]
BoardCards = Annotated[DeckIds, _sized(BOARD_SIZES, "0, 3, 4 or 5 cards")]
UpToTwoCards = Annotated[DeckIds, _sized((0, 1, 2), "at most two cards")]
UpToFiveCards = Annotated[DeckIds, _sized((0, 1, 2, 3, 4, 5), "at most five cards")]
BoardWithGaps = Annotated[
    list[str | None], BeforeValidator(_with_gaps), _sized((0, 1, 2, 3, 4, 5), "at most five cards")
]
MoodName = Literal["calm", "confident", "annoyed", "tilted"]
