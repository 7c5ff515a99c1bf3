"""One choice as the coach judges it: by what the player could know, and never by the cards that came."""

from collections.abc import Sequence

from poker_ai.brains.coaching.judging import Verdict, judging
from poker_ai.brains.coaching.points import habit_of, point_of
from poker_ai.brains.coaching.sentences import point_in_words, rounded, to_do, what_it_gains
from poker_ai.brains.sentences import retold
from poker_ai.brains.stepping import Steps
from poker_ai.language import ENGLISH, Words
from poker_ai.models import Model
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.fields import Action, Amount
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.table import ActionType, Option, Street


class ChoiceReview(Model):
    """One choice, beside the coach's. Amounts are in the history's own money."""

    hand: str
    player: str
    street: Street
    hole_cards: list[str]
    board: list[str]
    pot: Amount
    cost_to_call: Amount
    action: Action
    raise_to: Amount | None
    best: Action
    """The coach's advice: the simplest move that is nearly best."""
    best_raise_to: Amount | None
    loss: float
    """The big blinds by which his move falls short of the advice."""
    prize_loss: float | None
    """The same in prize money, where there are prizes."""
    verdict: Verdict
    is_mistake: bool
    habit: str | None
    """For an inaccuracy or worse, the code of the leak that it counts toward."""
    point: str
    """The code of the reason that the lesson gives."""
    lesson: str
    reasoning: StrategyReasoning
    """The brain's, for the advice."""

    @property
    def opens(self) -> bool:
        """Whether a raise here is what players call a bet."""
        return bool(self.board) and not self.cost_to_call


def reviewing(
    hand: str, menu: Sequence[ActionType], context: NpcContext, made: Option
) -> Steps[ChoiceReview]:
    """The review, in English. It yields after each frame's work.

    The judgement is the hint's, which has no memory. A mistake is judged again with the context's memory of
    the players, which may excuse it: a light call of a known bluffer is no mistake.
    """
    judge = yield from judging(menu, context.model_copy(update={"memory": None}), made.raise_to)
    grade = judge.grade(made)
    if grade.verdict.is_mistake and context.memory:
        yield None
        knowing = yield from judging(menu, context, made.raise_to)
        if not (excused := knowing.grade(made)).verdict.is_mistake:
            judge, grade = knowing, excused
    is_worse = grade.verdict not in (Verdict.BEST, Verdict.GOOD)
    review = ChoiceReview(
        hand=hand,
        player=context.player_id,
        street=context.street,
        hole_cards=context.hole_cards,
        board=context.community_cards,
        pot=context.pot,
        cost_to_call=context.cost_to_call,
        action=made.action,
        raise_to=made.raise_to,
        best=judge.advice.action,
        best_raise_to=judge.advice.raise_to,
        loss=grade.loss / (context.big_blind or 1),
        prize_loss=judge.in_prize_money(grade.loss),
        verdict=grade.verdict,
        is_mistake=grade.verdict.is_mistake,
        habit=habit_of(judge, grade.move) if is_worse else None,
        point=point_of(judge, grade.move if is_worse else None),
        lesson="",
        reasoning=judge.reasoning,
    )
    review.lesson = lesson_of(ENGLISH, review)
    return review


def in_language(say: Words, review: ChoiceReview) -> ChoiceReview:
    told = {"lesson": lesson_of(say, review), "reasoning": retold(review.reasoning, say)}
    return review.model_copy(update=told)


def lesson_of(say: Words, review: ChoiceReview) -> str:
    advice = Option(review.best, review.best_raise_to)
    point = point_in_words(say, review.point, review.reasoning)
    if review.verdict is Verdict.BEST:
        return point
    if review.verdict is Verdict.GOOD:
        move = to_do(say, advice, review.opens)
        as_good = say("That is about as good as the coach's choice, which was to {move}.", move=move)
        return f"{as_good} {point}"
    if not rounded(review.loss):
        return point
    return f"{point} {what_it_gains(say, advice, review.opens, review.loss, review.prize_loss)}"


def dearest_first(reviews: Sequence[ChoiceReview]) -> list[ChoiceReview]:
    """The mistakes among them."""
    return sorted([review for review in reviews if review.is_mistake], key=lambda review: -review.loss)
