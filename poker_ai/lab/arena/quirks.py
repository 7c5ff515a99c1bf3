"""For each quirk: how often it fired, how often a player could have seen it, and what it cost."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from poker_ai.brains.character.quirks import Quirk
from poker_ai.brains.personality import Personality
from poker_ai.brains.registry import base_asked_for, find_strategy
from poker_ai.brains.sentences import QUIRK
from poker_ai.game.npcs.props import PokerAI
from poker_ai.models import Model
from poker_ai.protocol.reasoning import StrategyReasoning

QuirkCounts = Counter[tuple[str, str]]  # by a quirk's id, and "fired", "seen" or "cost"

THOUSANDTHS = 1000  # of a big blind. Costs are whole numbers of these, so they add up alike in any order


class QuirkResult(Model):
    """One quirk's counts. It counts as `seen` if the cards were shown, or if it depends on no hidden card."""

    id: str
    fired: int
    seen: int
    cost: float
    """The expected value that the quirk gave up in all, in big blinds, by the personality's own estimates."""
    cost_per_100: Annotated[float, Field(alias="costPer100")]


def quirks_of(props: PokerAI) -> dict[str, Quirk]:
    """Return the personality's quirks from all of its phases, by id."""
    strategy = find_strategy(props.personality)
    character = strategy if isinstance(strategy, Personality) else base_asked_for(props.personality)
    if character is None:
        return {}
    forms = [character, *map(character.in_phase, character.traits.phases)]
    return {quirk.id: quirk for form in forms for quirk in form.traits.quirks}


def count_quirk(
    counts: QuirkCounts, quirks: dict[str, Quirk], reasoning: StrategyReasoning, were_shown: bool
) -> None:
    group, _, id = (reasoning.code or "").partition(".")
    if group == QUIRK:
        counts[id, "fired"] += 1
        counts[id, "seen"] += were_shown or (id in quirks and not quirks[id].when.is_on_cards)
        counts[id, "cost"] += round(THOUSANDTHS * (reasoning.cost or 0))


def quirk_results(props: dict[str, object], counts: QuirkCounts, hands: int) -> list[QuirkResult]:
    """Return a result for each of the player's quirks, whether or not it fired."""
    ids = dict.fromkeys([*quirks_of(PokerAI.read(props, "arena")), *sorted(id for id, _ in counts)])
    costs = {id: counts[id, "cost"] / THOUSANDTHS for id in ids}
    return [
        QuirkResult(
            id=id,
            fired=counts[id, "fired"],
            seen=counts[id, "seen"],
            cost=cost,
            cost_per_100=100 * cost / max(hands, 1),
        )
        for id, cost in costs.items()
    ]
