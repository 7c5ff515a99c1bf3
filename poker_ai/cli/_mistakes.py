"""`poker-ai review --mistakes` and `--leaks`: what players' choices cost them, costliest first."""

from collections import defaultdict

from rich.text import Text

from poker_ai.cli import EXIT_INTERRUPTED
from poker_ai.cli._histories import HistoryFiles
from poker_ai.cli._output import console, print_json, print_lines
from poker_ai.cli._progress import progress_bar
from poker_ai.errors import HistoryError, quote
from poker_ai.history import HandHistory
from poker_ai.lab.review.choices import ChoiceReview, costliest_first
from poker_ai.lab.review.report import Tally, result_in
from poker_ai.lab.review.run import MAX_SEATS_IN_MIND
from poker_ai.lab.review.tutor import Tutor
from poker_ai.language import ENGLISH
from poker_ai.presenter.sheets import choice_entry, report_sheet


class _Findings:
    def __init__(self, player: str | None, difficulty: str) -> None:
        self._player = player
        self._tutors: dict[str, Tutor] = defaultdict(lambda: Tutor(difficulty))
        self.mistakes: list[ChoiceReview] = []
        self.tally = Tally()
        self.counts = dict.fromkeys(("hands", "choices", "priced", "unknownCards"), 0)

    def add(self, history: HandHistory) -> None:
        ids = [id for id in history.ids if self._player is None or id.casefold() == self._player.casefold()]
        if history.players is None or len(self._tutors) > MAX_SEATS_IN_MIND:
            self._tutors.clear()  # in a history with no names, p1 is a different person in each hand
        for id in ids:
            tutor = self._tutors[id]
            unknown = tutor.unknown
            reviews = tutor.review(history, id)
            if self._player is not None:
                self.tally.add_choices(reviews)
                self.tally.add_hand(*result_in(history, id))
            self.mistakes += [review for review in reviews if review.is_mistake]
            self.counts["choices"] += len(reviews)
            self.counts["priced"] += len(reviews)
            self.counts["unknownCards"] += tutor.unknown - unknown
        self.counts["hands"] += bool(ids)


def list_leaks(histories: HistoryFiles, player: str, difficulty: str, json: bool) -> int:
    """Print the coach's report on one player, and return the exit status."""
    findings, status = _find(histories, player, difficulty)
    tally, unknown = findings.tally, findings.counts["unknownCards"]
    if not tally.hands:
        histories.refuse_player(None if status else player)
    elif unknown and not tally.verdicts:
        raise HistoryError(f"No hand says what cards {quote(player)} could see.")
    elif json:
        print_json({**tally.report(ENGLISH).to_wire(), "unknownCards": unknown})
    else:
        lines = report_sheet(ENGLISH, tally, most_leaks=None).lines()
        print_lines(console(), [*map(Text, [*lines, *_passed_over(unknown)])])
    return status or histories.status


def list_mistakes(
    histories: HistoryFiles, player: str | None, difficulty: str, brief: bool, json: bool
) -> int:
    """Print the mistakes, and return the exit status."""
    findings, status = _find(histories, player, difficulty)
    counts, mistakes = findings.counts, costliest_first(findings.mistakes)
    if not counts["hands"]:
        histories.refuse_player(None if status else player)
    elif json:
        listed = [
            each.model_dump(mode="json", by_alias=True, exclude={"reasoning": {"ranges"}})
            for each in mistakes
        ]
        print_json({**({} if brief else {"mistakes": listed}), **counts, "loss": _total(mistakes)})
    else:
        lines = [line for each in mistakes * (not brief) for line in _told(each)]
        print_lines(console(), [*lines, *map(Text, _summary(counts, mistakes))])
    return status or histories.status


def _find(histories: HistoryFiles, player: str | None, difficulty: str) -> tuple[_Findings, int]:
    """Review every hand, and return the findings and an exit status. Ctrl-C returns the findings so far."""
    findings = _Findings(player, difficulty)
    try:
        with progress_bar() as show:
            for _ in histories.each(findings.add):
                show(findings.counts["hands"], None)
    except KeyboardInterrupt:
        return findings, EXIT_INTERRUPTED
    return findings, 0


def _told(mistake: ChoiceReview) -> list[Text]:
    entry = choice_entry(ENGLISH, mistake, named=True, who=mistake.player)
    return [Text(entry.heading, "bold"), *(Text(f"  {line}") for line in entry.lines), Text()]


def _passed_over(count: int) -> list[str]:
    return [f"Choices passed over, because the cards are not recorded: {count:,}."] * bool(count)


def _total(mistakes: list[ChoiceReview]) -> float:
    return sum([mistake.loss for mistake in mistakes])


def _summary(counts: dict[str, int], mistakes: list[ChoiceReview]) -> list[str]:
    return [
        *_passed_over(counts["unknownCards"]),
        "Hands: {hands:,}. Choices: {choices:,}.".format_map(counts),
        f"Mistakes: {len(mistakes):,}, which cost {_total(mistakes):,.1f} big blinds in all.",
    ]
