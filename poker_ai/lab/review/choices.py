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
    """The coach's judgement of one choice, based only on what the player could know at the time.

    Amounts are in the history's own money, unless a field says otherwise.
    """

    hand: str
    """The name of the hand in which the choice was made."""
    player: str
    street: Street
    hole_cards: list[str]
    board: list[str]
    pot: Amount
    cost_to_call: Amount
    action: Action
    """What the player did."""
    raise_to: Amount | None
    """If the player raised, his total bet on the street."""
    best: Action
    """The coach's advice: the simplest move that is nearly best."""
    best_raise_to: Amount | None
    """If the advice is a raise, the total to raise to."""
    loss: float
    """The expected value that the player's move gave up against the advice, in big blinds."""
    prize_loss: float | None
    """The same loss in prize money, if there are prizes."""
    verdict: Verdict
    """`best`, `good`, `inaccuracy`, `mistake` or `blunder`."""
    is_mistake: bool
    """Whether the verdict is `mistake` or `blunder`."""
    habit: str | None
    """For an inaccuracy or worse, the code of the leak that it counts toward."""
    point: str
    """The code of the reason that the lesson gives."""
    lesson: str
    """The explanation, in words for the player to read."""
    reasoning: StrategyReasoning
    """The brain's reasoning behind the advice."""

    @property
    def opens(self) -> bool:
        """Whether a raise here is what players call a bet."""
        return bool(self.board) and not self.cost_to_call


def reviewing(
    hand: str, menu: Sequence[ActionType], context: NpcContext, made: Option
) -> Steps[ChoiceReview]:
    """Review one choice in English, yielding after each frame's work.

    The choice is judged as a hint is, with no memory of the players. A mistake is judged again with that
    memory, which may excuse it: calling a known bluffer with a weak hand is no mistake.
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


def costliest_first(reviews: Sequence[ChoiceReview]) -> list[ChoiceReview]:
    """Return the reviews that are mistakes, costliest first."""
    return sorted([review for review in reviews if review.is_mistake], key=lambda review: -review.loss)
