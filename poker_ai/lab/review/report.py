"""A player's hands added up: his costly habits, and how much of his result was luck."""

from collections.abc import Iterable

from poker_ai.brains.coaching.judging import COACH_LEVEL, Verdict
from poker_ai.brains.coaching.sentences import HABITS
from poker_ai.errors import HistoryError, quote
from poker_ai.files import FilePath
from poker_ai.history import HandHistory, replay_history
from poker_ai.lab.review.choices import ChoiceReview, costliest_first
from poker_ai.lab.review.luck import luck_in
from poker_ai.lab.review.players import Histories, hands_of
from poker_ai.lab.review.tutor import Tutor
from poker_ai.language import Words, find_language
from poker_ai.models import Model

# A habit counts as a leak once it reaches all of these: a number of choices, a total loss in big blinds, and
# a loss in big blinds per hand played.
LEAST_COUNT, LEAST_LOSS, LEAST_LOSS_A_HAND = 3, 1.0, 0.01
EXAMPLES = 3


class Leak(Model):
    """A costly habit that shows in a player's hands."""

    code: str
    """A stable key for the habit."""
    text: str
    """The habit, described for the player."""
    count: int
    """How many of the player's choices showed the habit."""
    loss: float
    """The expected value that those choices gave up in all, in big blinds."""
    hands: list[str]
    """The names of up to three hands in which it cost the most."""


class SessionReport(Model):
    """A summary of one player's hands. Amounts are in big blinds."""

    hands: int
    """How many hands the player was dealt."""
    won: float
    """The net result, which is negative for a loss."""
    luck: float
    """The part of the result that came from the cards being better or worse than average."""
    loss: float
    """The expected value that the player's choices gave up, compared with the coach's."""
    verdicts: dict[str, int]
    """How many choices were judged `best`, `good`, `inaccuracy`, `mistake` and `blunder`."""
    leaks: list[Leak]
    """The player's costly habits, costliest first."""


def find_leaks(
    histories: Histories,
    player: str,
    *,
    difficulty: str = COACH_LEVEL,
    payouts: list[float] | None = None,
    other_stacks: list[float] | None = None,
    language: FilePath | None = None,
) -> list[Leak]:
    """Find the habits that cost a player the most.

    Args:
        histories: The hands, a single hand, or their PHH text.
        player: The player's name in the record, in any letter case.
        difficulty: The level at which the coach thinks.
        payouts: In a tournament, the prizes, first place first.
        other_stacks: In a tournament, the stacks at the other tables.
        language: The language of the text: a code such as `es`, or a `.po` file. None is English.

    Returns:
        The leaks, costliest first. A habit counts once it shows in three choices, and has cost at least one
        big blind in all and 0.01 per hand.

    Raises:
        HistoryError: A hand cannot be read or played, the player is in none, or his cards are never known.
        LanguageError: The language cannot be found or read.
        StrategyError: `difficulty`, `payouts` or `other_stacks` is invalid.
    """
    say = find_language(language)
    return tally_of(histories, player, Tutor(difficulty, payouts, other_stacks)).leaks(say)


def session_report(
    histories: Histories,
    player: str,
    *,
    difficulty: str = COACH_LEVEL,
    payouts: list[float] | None = None,
    other_stacks: list[float] | None = None,
    language: FilePath | None = None,
) -> SessionReport:
    """Report what a player won, how much of that was luck, what his choices cost, and his leaks.

    Args:
        histories: The hands, a single hand, or their PHH text.
        player: The player's name in the record, in any letter case.
        difficulty: The level at which the coach thinks.
        payouts: In a tournament, the prizes, first place first.
        other_stacks: In a tournament, the stacks at the other tables.
        language: The language of the text: a code such as `es`, or a `.po` file. None is English.

    Returns:
        The totals over all of the player's hands.

    Raises:
        HistoryError: A hand cannot be read or played, the player is in none, or his cards are never known.
        LanguageError: The language cannot be found or read.
        StrategyError: `difficulty`, `payouts` or `other_stacks` is invalid.
    """
    say = find_language(language)
    return tally_of(histories, player, Tutor(difficulty, payouts, other_stacks)).report(say)


def tally_of(histories: Histories, player: str, tutor: Tutor, *, sees_all: bool = True) -> "Tally":
    tally = Tally()
    for history, name in hands_of(histories, player):
        tally.add_choices(tutor.review(history, name))
        tally.add_hand(*result_in(history, name, sees_all=sees_all))
    if tutor.unknown and not tally.verdicts:
        raise HistoryError(f"No hand says what cards {quote(player)} could see.")
    return tally


def result_in(history: HandHistory, player: str, *, sees_all: bool = True) -> tuple[float, float]:
    """Return the player's net result and luck in big blinds. Both are 0 if his result is not recorded."""
    replay, me, blind = replay_history(history), history.ids.index(player), history.blinds[1]
    recorded = history.finishing_stacks[me] if history.finishing_stacks else None  # this allows for rake
    settled = {action.place for action in history.actions if action.verb == "muck"}
    settled |= {place for place, cards in enumerate(history.hole_cards) if len(cards) == 2}
    live = {place for place, each in enumerate(replay.hand.players) if not each.folded}
    has_ended = replay.finished and (len(live) == 1 or live <= settled or recorded is not None)
    if me in live and not has_ended:
        return 0.0, 0.0
    won = (replay.stacks[me] if recorded is None else recorded) - history.starting_stacks[me]
    return float(won / blind), luck_in(history, player, sees_all=sees_all) / blind


class HabitTally(Model):
    count: int = 0
    loss: float = 0.0
    examples: list[tuple[float, str]] = []  # the loss and hand of the costliest choices


class Tally(Model):
    """Running totals, whose size does not grow with the hands."""

    hands: int = 0
    won: float = 0.0
    luck: float = 0.0
    loss: float = 0.0
    verdicts: dict[Verdict, int] = {}
    mistakes: list[ChoiceReview] = []  # the costliest few
    habits: dict[str, HabitTally] = {}

    def add_hand(self, won: float, luck: float) -> None:
        self.hands, self.won, self.luck = self.hands + 1, self.won + won, self.luck + luck

    def add_choices(self, reviews: Iterable[ChoiceReview]) -> None:
        for review in reviews:
            self.verdicts[review.verdict] = self.verdicts.get(review.verdict, 0) + 1
            self.loss += review.loss
            self.mistakes = costliest_first([*self.mistakes, review])[:EXAMPLES]
            if review.habit:
                habit = self.habits.setdefault(review.habit, HabitTally())
                habit.count, habit.loss = habit.count + 1, habit.loss + review.loss
                habit.examples = sorted([*habit.examples, (review.loss, review.hand)], reverse=True)[
                    :EXAMPLES
                ]

    def leaks(self, say: Words) -> list[Leak]:
        least = max(LEAST_LOSS, LEAST_LOSS_A_HAND * self.hands)
        return [
            Leak(
                code=code,
                text=" ".join(map(say, HABITS[code])),
                count=habit.count,
                loss=habit.loss,
                hands=[*dict.fromkeys([hand for _, hand in habit.examples])],
            )
            for code, habit in sorted(self.habits.items(), key=lambda pair: -pair[1].loss)
            if habit.count >= LEAST_COUNT and habit.loss >= least
        ]

    def report(self, say: Words) -> SessionReport:
        return SessionReport(
            hands=self.hands,
            won=self.won,
            luck=self.luck,
            loss=self.loss,
            verdicts={verdict.value: self.verdicts.get(verdict, 0) for verdict in Verdict},
            leaks=self.leaks(say),
        )
