"""The coach's hint for a seat's turn."""

from poker_ai.brains.assumptions import completed
from poker_ai.brains.coaching.judging import COACH_LEVEL, judging
from poker_ai.brains.coaching.points import point_of
from poker_ai.brains.coaching.sentences import point_in_words
from poker_ai.brains.notes import Notes
from poker_ai.brains.sentences import retold
from poker_ai.brains.stepping import Steps, at_once
from poker_ai.errors import PokerError, quote
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.hud.view import HudView
from poker_ai.game.npcs.props import PokerAI
from poker_ai.models import Model
from poker_ai.protocol.fields import Action, Amount, Difficulty
from poker_ai.protocol.reasoning import StrategyReasoning


class Advice(Model):
    """A legal move, and why. `lesson` speaks to the player, and `reasoning` is the brain's own."""

    action: Action
    raise_to: Amount | None = None
    lesson: str = ""
    reasoning: StrategyReasoning


def coach(hud: PokerHUD, difficulty: str = COACH_LEVEL) -> Advice | None:
    """The simplest move that is nearly best, knowing only what the seat knows. None if it has no turn.

    Nothing in the game changes, and a turn always gets the same advice. `expert` solves before it returns.
    """
    if not isinstance(hud, PokerHUD):
        raise PokerError(f"coach takes a PokerHUD, not {quote(hud)}.")
    return at_once(advising(hud.view, PokerAI.read({"difficulty": difficulty}, "coach").difficulty))


def advising(view: HudView, level: Difficulty = COACH_LEVEL) -> Steps[Advice | None]:
    """The same, with a yield after each frame's work."""
    menu = [button.action for button in view.buttons]
    if view.context is None:
        return None
    context = completed(menu, view.context, lambda _: None).model_copy(
        update={"difficulty": level, "notes": Notes()}
    )
    judge = yield from judging(menu, context)
    return Advice(
        **judge.advice._asdict(),
        lesson=point_in_words(view.words, point_of(judge), judge.reasoning),
        reasoning=retold(judge.reasoning, view.words),
    )
