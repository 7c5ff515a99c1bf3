"""The coach's review of the hands that a player plays, and the sentences that tell it."""

from collections import deque
from dataclasses import replace
from itertools import islice

from poker_ai.brains.stepping import Steps
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.director.state import TableState
from poker_ai.game.hud.view import format_chips
from poker_ai.game.story.recorder import Recorder
from poker_ai.game.world import World
from poker_ai.history import HandHistory
from poker_ai.lab.review.mistakes import ChoiceReview, Tutor, dearest_first
from poker_ai.table import ActionType
from poker_ai.text import plain
from poker_ai.views.wording import capital, spell

THINKING = "The coach is thinking…"
DEAREST = 3  # mistakes that are shown on leaving


class Lessons:
    """Reviews each hand once it is over, a frame's work at a time, so that no question has long to wait."""

    def __init__(self, world: World, seat_id: str, props: PokerBetting, table: TableState) -> None:
        self._seat_id, self._props, self._table, self._tutor = seat_id, props, table, Tutor()
        self._waiting: deque[Steps[None]] = deque()
        self._last: list[ChoiceReview] = []
        self._mistakes: list[ChoiceReview] = []
        self._judged = 0
        Recorder(world, self._on_hand)

    def work(self, frames: int | None = 1) -> None:
        """Do so many frames' work, or with None all that there is."""
        while self._waiting and frames != 0:
            taken = sum([1 for _ in islice(self._waiting[0], frames)])
            if taken != frames:
                self._waiting.popleft()
            frames = frames and frames - taken

    def last_hand(self) -> list[list[str]]:
        """A heading, and a paragraph for each choice, of the last hand in which he had one."""
        if self._waiting:
            return [[THINKING]]
        if not self._last:
            return [["There is no hand of yours to review yet."]]
        return [[f"{self._last[0].hand}, as the coach saw it"], *map(about, self._last)]

    def evening(self) -> list[list[str]]:
        """The same for his dearest mistakes. It is empty if no choice of his could be priced."""
        if self._waiting:
            return [[THINKING]]
        if not self._mistakes:
            return [["The coach found no costly mistake."]] if self._judged else []
        heading = "Your dearest mistake" + "s" * (len(self._mistakes) > 1)
        return [[heading], *(about(mistake, named=True) for mistake in self._mistakes)]

    def _on_hand(self, history: HandHistory) -> None:
        names = [seat.name for seat in self._table.match.seats if seat.id == self._seat_id]
        if player := next((name for name in (*names, self._seat_id) if name in history.ids), None):
            history = replace(history, where=capital(history.where))
            self._waiting.append(
                self._reviewing(history, player, self._props.payouts, self._props.other_stacks)
            )

    def _reviewing(self, history: HandHistory, player: str, *prizes: object) -> Steps[None]:
        if reviews := (yield from self._tutor.reviewing(history, player, *prizes)):
            self._last, self._mistakes = reviews, dearest_first([*self._mistakes, *reviews])[:DEAREST]
            self._judged += sum([review.loss is not None for review in reviews])


def as_lines(paragraphs: list[list[str]]) -> list[str]:
    return [f"{'  ' * bool(at)}{line}" for paragraph in paragraphs for at, line in enumerate(paragraph)]


def about(review: ChoiceReview, named: bool = False, who: str = "You") -> list[str]:
    """The spot, the verdict, and the coach's reason if it would have done otherwise."""
    street = "before the flop" if review.street == "preflop" else f"{review.street} {spell(review.board)}"
    price = f", {format_chips(review.cost_to_call)} to call" if review.cost_to_call else ""
    where = f"{review.hand}, {street}" if named else capital(street)
    spot = f"{where}, with {spell(review.hole_cards)}: pot {format_chips(review.pot)}{price}"
    opens = not review.cost_to_call and review.street != "preflop"
    did = f"{who} {_move(_DID, review.action, review.raise_to, opens)}."
    better = _move(_TO_DO, review.best, review.best_raise_to, opens)
    why = f'"{review.reasoning.summary}"'
    often = (review.reasoning.probabilities or {}).get(review.action, 0)
    if review.is_mistake and review.loss:
        roughly = "about " * bool(review.reasoning.values_estimated)
        lines = [f"{did} That cost {roughly}{review.loss:,.1f} big blinds: better to {better}.", why]
    elif review.loss is not None and review.loss < 0.05:
        lines = [f"{did} Nothing was better."]
    elif review.loss is not None:
        lines = [f"{did} That is close to the best, which was to {better}."]
    elif review.best is review.action:
        lines = [f"{did} A pro would too."]
    elif often >= 0.1:
        lines = [f"{did} A pro does so {often:.0%} of the time, and would sooner {better}."]
    else:
        lines = [f"{did} A pro would {better}.", why]
    return [plain(line) for line in (spot, *lines)]


_DID = {"fold": "folded", "check": "checked", "call": "called", "bet": "bet {}", "raise": "raised to {}"}
_TO_DO = {"fold": "fold", "check": "check", "call": "call", "bet": "bet {}", "raise": "raise to {}"}


def _move(words: dict[str, str], action: ActionType, raise_to: float | None, opens: bool) -> str:
    return words["bet" if opens and raise_to else action].format(format_chips(raise_to or 0))
