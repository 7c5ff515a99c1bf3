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
    """The coach's recommendation for one turn: a legal move, and the reasons for it."""

    action: Action
    raise_to: Amount | None = None
    """For a bet or a raise, the total to raise to."""
    lesson: str = ""
    """An explanation addressed to the player, in the world's language."""
    reasoning: StrategyReasoning
    """The reasoning of the brain behind the coach, with its figures."""


def coach(hud: PokerHUD, difficulty: str = COACH_LEVEL) -> Advice | None:
    """Recommend the simplest move that is nearly best, using only what the HUD's seat knows.

    Nothing in the game changes, and the same turn always gets the same advice.

    Args:
        hud: The HUD of the player to advise.
        difficulty: The level that the coach thinks at: `easy`, `normal`, `hard` or `expert`. At `expert` the
            call blocks until any solve is finished.

    Returns:
        The advice, or None if the HUD has no open turn with a context.

    Raises:
        PokerError: If `hud` is not a `PokerHUD`.
        SceneError: If `difficulty` is not a level.
    """
    if not isinstance(hud, PokerHUD):
        raise PokerError(f"coach takes a PokerHUD, not {quote(hud)}.")
    return at_once(advising(hud.view, PokerAI.read({"difficulty": difficulty}, "coach").difficulty))


def advising(view: HudView, level: Difficulty = COACH_LEVEL) -> Steps[Advice | None]:
    """Compute the advice of `coach` as a generator, which yields after each frame's share of the work."""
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
