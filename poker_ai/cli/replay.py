"""`poker-ai replay`: play hand histories on the table, and compare their results."""

import sys
from collections import Counter
from typing import Annotated

import typer

from poker_ai.cli import EXIT_BAD_INPUT
from poker_ai.cli._histories import EXIT_UNPLAYABLE, Files
from poker_ai.cli._output import print_json
from poker_ai.errors import HistoryError
from poker_ai.history import HandHistory, UnplayableHand, replay_history, scan_histories
from poker_ai.text import plain

_VERDICTS = {  # singular and plural wording
    "agree": ("hand agrees", "hands agree"),
    "noResult": ("hand plays, with no result recorded", "hands play, with no result recorded"),
    "unfinished": ("hand stops part-way", "hands stop part-way"),
    "differ": ("hand differs", "hands differ"),
    "unplayable": ("hand cannot be played", "hands cannot be played"),
    "unreadable": ("hand or file cannot be read", "hands or files cannot be read"),
}


def command(
    files: Files,
    json: Annotated[bool, typer.Option("--json", help="Print the counts and problems as JSON.")] = False,
) -> None:
    """Replay hand histories, and compare the recorded results.

    Exits 0 when all agree, 1 when a result differs or a hand cannot be played, and 2 for what cannot be read.
    """
    total: Counter[str] = Counter()
    problems = []
    for file in files:
        counts: Counter[str] = Counter()
        for hand in scan_histories(file):
            verdict, problem = _judge(hand)
            counts[verdict] += 1
            if problem and json:
                problems.append(problem)
            elif problem:
                print(plain(problem), file=sys.stderr if verdict == "unreadable" else sys.stdout)
        if not json and counts.keys() != {"unreadable"}:
            print(f"{plain(file)}: {_summary(counts)}")
        total += counts
    if json:
        print_json({**{verdict: total[verdict] for verdict in _VERDICTS}, "problems": problems})
    elif len(files) > 1:
        print(f"In all: {_summary(total)}")
    if total["unreadable"]:
        raise typer.Exit(EXIT_BAD_INPUT)
    if total["differ"] or total["unplayable"]:
        raise typer.Exit(EXIT_UNPLAYABLE)


def _judge(hand: HandHistory | HistoryError) -> tuple[str, str | None]:
    if isinstance(hand, HistoryError):
        return "unplayable" if isinstance(hand, UnplayableHand) else "unreadable", str(hand)
    try:
        replay = replay_history(hand)
    except UnplayableHand as refusal:
        return "unplayable", str(refusal)
    if difference := replay.difference():
        return "differ", f"{hand.where}: {difference}"
    if not replay.finished:
        return "unfinished", None
    return "noResult" if hand.finishing_stacks is None else "agree", None


def _summary(counts: Counter[str]) -> str:
    found = [(counts[verdict], words) for verdict, words in _VERDICTS.items() if counts[verdict]]
    return "; ".join(f"{count} {words[count > 1]}" for count, words in found) + "."
