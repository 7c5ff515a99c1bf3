"""What `pro` would do in a seat's place."""

from poker_ai.brains.answers import ask, reasoning_of
from poker_ai.brains.assumptions import completed
from poker_ai.brains.registry import find_strategy
from poker_ai.brains.sentences import retold
from poker_ai.errors import PokerError, quote
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.npcs.props import PokerAI
from poker_ai.models import Model
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.fields import Action, Amount, Difficulty
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.seeds import Stream
from poker_ai.table import ActionType

MAX_DRAWS = 12  # a move that is made half the time is missed once in 4,000 turns


class Advice(Model):
    """A legal move, and why."""

    action: Action
    raise_to: Amount | None = None
    reasoning: StrategyReasoning


def coach(hud: PokerHUD, difficulty: str = Difficulty.HARD) -> Advice | None:
    """The likeliest move of `pro` at that level, knowing only what the seat knows. None if it has no turn.

    Nothing in the game changes, and a turn always gets the same advice. `expert` solves before it returns.
    """
    if not isinstance(hud, PokerHUD):
        raise PokerError(f"coach takes a PokerHUD, not {quote(hud)}.")
    level = PokerAI.read({"difficulty": difficulty}, "coach").difficulty
    context, menu = hud.view.context, [button.action for button in hud.view.buttons]
    if context is None:
        return None
    context = completed(menu, context, lambda _: None)
    for draw in range(MAX_DRAWS):
        advice = _advice(menu, context, level, Stream.of("coach", hud.view.hand, len(context.history), draw))
        chances = advice.reasoning.probabilities or {}
        if advice.action not in chances or chances[advice.action] == max(chances.values()):
            break
    advice.reasoning = retold(advice.reasoning, hud.view.words)
    return advice


def _advice(menu: list[ActionType], context: NpcContext, level: Difficulty, rng: Stream) -> Advice:
    context = context.model_copy(deep=True)
    context.rng, context.difficulty = rng, level
    answer = ask(find_strategy("pro"), menu, context)
    why = reasoning_of(answer, context.hole_cards)
    return Advice(action=answer.action, raise_to=answer.raise_to, reasoning=why)
