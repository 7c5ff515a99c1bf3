"""The coach's review of the hands that a player plays, and the sentences that tell it."""

from collections import deque
from dataclasses import replace
from itertools import islice

from poker_ai.brains.sentences import retold
from poker_ai.brains.stepping import Steps
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.story.recorder import Recorder
from poker_ai.game.world import World
from poker_ai.history import HandHistory
from poker_ai.lab.review.mistakes import ChoiceReview, Tutor, dearest_first
from poker_ai.language import Words, line
from poker_ai.text import plain
from poker_ai.views.wording import capital, does, spell

THINKING = line("The coach is thinking…")
DEAREST = 3  # mistakes that are shown on leaving


class Lessons:
    """Reviews each hand once it is over, a frame's work at a time, so that no question has long to wait."""

    def __init__(self, world: World, seat_id: str, props: PokerBetting) -> None:
        self._seat_id, self._props, self._tutor = seat_id, props, Tutor()
        self._world = world
        self._waiting: deque[Steps[None]] = deque()
        self._last: list[ChoiceReview] = []
        self._mistakes: list[ChoiceReview] = []
        self._judged = 0
        Recorder(world, self._on_hand, lambda _: setattr(self, "_last", []), by_id=True)

    def work(self, frames: int | None = 1) -> None:
        """Do so many frames' work, or with None all that there is."""
        while self._waiting and frames != 0:
            taken = sum([1 for _ in islice(self._waiting[0], frames)])
            if taken != frames:
                self._waiting.popleft()
            frames = frames and frames - taken

    def last_hand(self) -> list[list[str]]:
        """A heading, and a paragraph for each choice, of the last hand in which he had one."""
        say = self._world.words
        if self._waiting:
            return [[say(THINKING)]]
        if not self._last:
            return [[say("There is no hand of yours to review yet.")]]
        heading = say("{hand}, as the coach saw it", hand=self._last[0].hand)
        return [[heading], *(about(say, review) for review in self._last)]

    def evening(self) -> list[list[str]]:
        """The same for his dearest mistakes. It is empty if no choice of his could be priced."""
        say = self._world.words
        if self._waiting:
            return [[say(THINKING)]]
        if not self._mistakes:
            return [[say("The coach found no costly mistake.")]] if self._judged else []
        heading = say.counting("Your dearest mistake", "Your dearest mistakes", len(self._mistakes))
        return [[heading], *(about(say, mistake, named=True) for mistake in self._mistakes)]

    def _on_hand(self, history: HandHistory) -> None:
        if self._seat_id in history.ids:
            history = replace(
                history, where=self._world.words("Hand {hand}", hand=str(history.details["hand"]))
            )
            self._waiting.append(
                self._reviewing(history, self._seat_id, self._props.payouts, self._props.other_stacks)
            )

    def _reviewing(self, history: HandHistory, player: str, *prizes: object) -> Steps[None]:
        if reviews := (yield from self._tutor.reviewing(history, player, *prizes)):
            self._last, self._mistakes = reviews, dearest_first([*self._mistakes, *reviews])[:DEAREST]
            self._judged += sum([review.loss is not None for review in reviews])


def as_lines(paragraphs: list[list[str]]) -> list[str]:
    return [f"{'  ' * bool(at)}{text}" for paragraph in paragraphs for at, text in enumerate(paragraph)]


def about(say: Words, review: ChoiceReview, named: bool = False, who: str = "You") -> list[str]:
    """The spot, the verdict, and the coach's reason if it would have done otherwise."""
    street = say(_STREETS[review.street], board=spell(review.board))
    form = line("{where}, with {cards}: pot {pot}")
    if review.cost_to_call:
        form = line("{where}, with {cards}: pot {pot}, {cost} to call")
    where, cards = f"{review.hand}, {street}" if named else capital(street), spell(review.hole_cards)
    spot = say(
        form, where=where, cards=cards, pot=say.number(review.pot), cost=say.number(review.cost_to_call)
    )
    opens = not review.cost_to_call and review.street != "preflop"
    made, best = (
        "bet" if opens and size else action
        for action, size in ((review.action, review.raise_to), (review.best, review.best_raise_to))
    )
    did = does(say, who, *_DID[made], amount=say.number(review.raise_to or 0))
    better = say(_TO_DO[best], amount=say.number(review.best_raise_to or 0))
    often, why = (review.reasoning.probabilities or {}).get(review.action, 0), []
    if review.is_mistake and review.loss:
        verdict, why = _cost(say, review.loss, review.reasoning.values_estimated, better), [review.reasoning]
    elif review.loss is not None and review.loss < 0.05:
        verdict = say("Nothing was better.")
    elif review.loss is not None:
        verdict = say("That is close to the best, which was to {move}.", move=better)
    elif review.best is review.action:
        verdict = say("A pro would too.")
    elif often >= 0.1:
        verdict = say(
            "A pro does so {often} of the time, and would sooner {move}.",
            often=say.percent(often),
            move=better,
        )
    else:
        verdict, why = say("A pro would {move}.", move=better), [review.reasoning]
    return [
        plain(text)
        for text in (spot, f"{did} {verdict}", *(f'"{retold(each, say).summary}"' for each in why))
    ]


_STREETS = {
    "preflop": line("before the flop"),
    "flop": line("flop {board}"),
    "turn": line("turn {board}"),
    "river": line("river {board}"),
}
_DID = {
    "fold": (line("{name} folded."), line("You folded.")),
    "check": (line("{name} checked."), line("You checked.")),
    "call": (line("{name} called."), line("You called.")),
    "bet": (line("{name} bet {amount}."), line("You bet {amount}.")),
    "raise": (line("{name} raised to {amount}."), line("You raised to {amount}.")),
}
_TO_DO = {
    "fold": line("advice|fold"),
    "check": line("advice|check"),
    "call": line("advice|call"),
    "bet": line("advice|bet {amount}"),
    "raise": line("advice|raise to {amount}"),
}


def _cost(say: Words, loss: float, estimated: bool | None, better: str) -> str:
    loss = round(loss, 1)
    values = {"loss": say.number(loss, ",.1f" if loss % 1 else ""), "move": better}
    if estimated:
        return say.counting(
            "That cost about {loss} big blind: better to {move}.",
            "That cost about {loss} big blinds: better to {move}.",
            loss,
            **values,
        )
    return say.counting(
        "That cost {loss} big blind: better to {move}.",
        "That cost {loss} big blinds: better to {move}.",
        loss,
        **values,
    )
