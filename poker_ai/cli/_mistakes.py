"""`poker-ai review --mistakes`: what players' choices cost them, dearest first."""

from collections import defaultdict

from rich.text import Text

from poker_ai.brains.stepping import at_once
from poker_ai.cli import EXIT_INTERRUPTED
from poker_ai.cli._histories import HistoryFiles
from poker_ai.cli._output import console, print_json, print_lines
from poker_ai.cli._progress import progress_bar
from poker_ai.history import HandHistory
from poker_ai.lab.review.mistakes import ChoiceReview, Tutor, dearest_first
from poker_ai.lab.review.run import MAX_SEATS_IN_MIND
from poker_ai.language import ENGLISH
from poker_ai.views.lessons import about


class _Findings:
    def __init__(self, player: str | None, difficulty: str) -> None:
        self._player = player
        self._tutors: dict[str, Tutor] = defaultdict(lambda: Tutor(difficulty))
        self.mistakes: list[ChoiceReview] = []
        self.counts = dict.fromkeys(("hands", "choices", "priced", "unknownCards"), 0)

    def add(self, history: HandHistory) -> None:
        ids = [id for id in history.ids if self._player is None or id.casefold() == self._player.casefold()]
        if history.players is None or len(self._tutors) > MAX_SEATS_IN_MIND:
            self._tutors.clear()  # p1 is a position, and somebody else in each hand
        for id in ids:
            tutor = self._tutors[id]
            unknown = tutor.unknown
            reviews = at_once(tutor.reviewing(history, id))
            self.mistakes += [review for review in reviews if review.is_mistake]
            self.counts["choices"] += len(reviews)
            self.counts["priced"] += sum([review.loss is not None for review in reviews])
            self.counts["unknownCards"] += tutor.unknown - unknown
        self.counts["hands"] += bool(ids)


def list_mistakes(
    histories: HistoryFiles, player: str | None, difficulty: str, brief: bool, json: bool
) -> int:
    """Print them, and return the exit status. After Ctrl-C it prints those that it has found."""
    findings, status = _Findings(player, difficulty), 0
    try:
        with progress_bar() as show:
            for _ in histories.each(findings.add):
                show(findings.counts["hands"], None)
    except KeyboardInterrupt:
        status = EXIT_INTERRUPTED
    counts, mistakes = findings.counts, dearest_first(findings.mistakes)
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


def _told(mistake: ChoiceReview) -> list[Text]:
    spot, verdict, why = about(ENGLISH, mistake, named=True, who=mistake.player)
    return [Text(spot, "bold"), Text(f"  {verdict}"), Text(f"  {why}", "dim"), Text()]


def _total(mistakes: list[ChoiceReview]) -> float:
    return sum([mistake.loss or 0 for mistake in mistakes])


def _summary(counts: dict[str, int], mistakes: list[ChoiceReview]) -> list[str]:
    passed_over = f"Choices passed over, because the cards are not recorded: {counts['unknownCards']:,}."
    return [
        *[passed_over] * bool(counts["unknownCards"]),
        "Hands: {hands:,}. Choices: {choices:,}, of which {priced:,} could be priced.".format_map(counts),
        f"Mistakes: {len(mistakes):,}, which cost {_total(mistakes):,.1f} big blinds in all.",
    ]
