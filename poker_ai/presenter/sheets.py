"""The coach's pages: the review of a hand, and the report on a sitting."""

from collections.abc import Sequence

from poker_ai.brains.coaching.judging import Verdict
from poker_ai.brains.coaching.sentences import VERDICTS, big_blinds, to_do
from poker_ai.lab.review.choices import ChoiceReview, lesson_of
from poker_ai.lab.review.report import Leak, Tally
from poker_ai.language import Words, line
from poker_ai.models import Model
from poker_ai.presenter.wording import capital, does, format_cards
from poker_ai.table import Option
from poker_ai.text import plain

MOST_LEAKS = 3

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


class Entry(Model):
    """One heading of a sheet, with its lines. `kind` is a verdict, `leak`, `total` or `ending`."""

    kind: str
    heading: str
    lines: list[str]


class Sheet(Model):
    """A page of text. All of it is in the world's language, and safe to print."""

    title: str
    entries: list[Entry] = []
    footnote: str = ""

    def paragraphs(self) -> list[list[str]]:
        body = [[entry.heading, *entry.lines] for entry in self.entries]
        return [[self.title], *body, *[[self.footnote]] * bool(self.footnote)]

    def lines(self) -> list[str]:
        return [f"{'  ' * bool(at)}{text}" for each in self.paragraphs() for at, text in enumerate(each)]


def review_sheet(say: Words, hand: int, reviews: Sequence[ChoiceReview], big_blind: float) -> Sheet:
    if not reviews:
        return Sheet(title=say("There is no hand of yours to review yet."))
    return Sheet(
        title=say("{hand}, as the coach saw it", hand=say("Hand {hand}", hand=hand)),
        entries=[choice_entry(say, review) for review in reviews],
        footnote=_footnote(say, big_blind) if any(review.habit for review in reviews) else "",
    )


def report_sheet(
    say: Words,
    tally: Tally,
    big_blind: float = 0,
    *,
    for_chips: bool = True,
    most_leaks: int | None = MOST_LEAKS,
) -> Sheet:
    """Return the coach's report.

    `for_chips=False` leaves out the chips won, which are not the result of a tournament.
    """
    if not tally.verdicts:
        return Sheet(title=say("There is no hand of yours to review yet."))
    leaks = [leak_entry(say, leak) for leak in tally.leaks(say)[:most_leaks]]
    return Sheet(
        title=say.counting(
            "The coach's report on {count} hand", "The coach's report on {count} hands", tally.hands
        ),
        entries=[
            *[_result(say, tally)] * for_chips,
            _choices(say, tally, has_leaks=bool(leaks)),
            *leaks,
            *(choice_entry(say, mistake, named=True) for mistake in tally.mistakes),
        ],
        footnote=_footnote(say, big_blind),
    )


def choice_entry(say: Words, review: ChoiceReview, named: bool = False, who: str = "You") -> Entry:
    """Return the entry for one choice: the spot, the move with its verdict, and the lesson."""
    street = say(_STREETS[review.street], board=format_cards(review.board))
    form = line("{where}, with {cards}: pot {pot}")
    if review.cost_to_call:
        form = line("{where}, with {cards}: pot {pot}, {cost} to call")
    where, cards = f"{review.hand}, {street}" if named else capital(street), format_cards(review.hole_cards)
    spot = say(
        form, where=where, cards=cards, pot=say.number(review.pot), cost=say.number(review.cost_to_call)
    )
    made = "bet" if review.opens and review.raise_to else review.action
    if made in ("fold", "check", "call") or (made in _DID and review.raise_to):
        did = does(say, who, *_DID[made], amount=say.number(review.raise_to or 0))
    else:  # a game's own director need not say a size
        did = say("You chose to {move}.", move=to_do(say, Option(review.action), review.opens))
    lines = [f"{did} {say(VERDICTS[review.verdict])}.", lesson_of(say, review)]
    return Entry(kind=review.verdict, heading=plain(spot), lines=[*map(plain, lines)])


def leak_entry(say: Words, leak: Leak) -> Entry:
    cost = say.counting(
        "It came up {count} time, and cost about {amount}.",
        "It came up {count} times, and cost about {amount}.",
        leak.count,
        amount=big_blinds(say, leak.loss),
    )
    examples = say("For example: {hands}.", hands=say.listing(leak.hands))
    return Entry(kind="leak", heading=leak.text, lines=[plain(f"{cost} {examples}")])


def _result(say: Words, tally: Tally) -> Entry:
    def either(amount: float, above_zero: str, below_zero: str) -> str:
        return say(above_zero if amount >= 0 else below_zero, amount=big_blinds(say, abs(amount)))

    luck = either(
        tally.luck,
        line("The cards gave you about {amount} more than they do on average."),
        line("The cards gave you about {amount} less than they do on average."),
    )
    rest = either(
        tally.won - tally.luck,
        line("Without that, you would be up about {amount}."),
        line("Without that, you would be down about {amount}."),
    )
    won = either(tally.won, line("You won {amount}."), line("You lost {amount}."))
    return Entry(kind="total", heading=won, lines=[f"{luck} {rest}"])


def _choices(say: Words, tally: Tally, *, has_leaks: bool) -> Entry:
    counts = [f"{say(VERDICTS[each])}: {say.number(tally.verdicts.get(each, 0))}" for each in Verdict]
    habits = line("These habits cost you most.") if has_leaks else line("No costly habit stands out.")
    heading = say("Beside the coach's, your choices cost about {amount}.", amount=big_blinds(say, tally.loss))
    return Entry(kind="total", heading=heading, lines=[" · ".join(counts), say(habits)])


def _footnote(say: Words, big_blind: float) -> str:
    average = say("A cost is an average over all that could have happened, and not what did happen.")
    unit = say.counting(
        "The big blind is now {count} chip.", "The big blind is now {count} chips.", big_blind
    )
    return f"{average} {unit}" if big_blind else average
