"""`poker-ai review`: what a brain would have done in the seats of recorded hands."""

import re
import sys
from contextlib import redirect_stdout
from json import dumps
from typing import Annotated, Any

import typer
from rich.text import Text

from poker_ai.brains.coaching.judging import COACH_LEVEL
from poker_ai.brains.plugins import load_plugin
from poker_ai.cards import short_card, short_hand
from poker_ai.cli._histories import Files, HistoryFiles
from poker_ai.cli._mistakes import list_leaks, list_mistakes
from poker_ai.cli._output import console, print_json, print_lines
from poker_ai.errors import PokerError
from poker_ai.history import HandHistory
from poker_ai.history.amounts import format_amount
from poker_ai.lab.review.run import Agreement, Review, ReviewedChoice, ReviewSummary
from poker_ai.table import ActionType
from poker_ai.text import plain


def command(
    files: Files,
    personality: Annotated[
        str, typer.Option(metavar="P", help="A name, or a file of PokerAI props.")
    ] = "pro",
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player's seat.")] = None,
    difficulty: Annotated[
        str | None, typer.Option(help="easy, normal, hard or expert, if the props give none.")
    ] = None,
    seed: Annotated[str, typer.Option(help="For the brain's draws.")] = "0",
    plugin: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A Python file that registers strategies.")
    ] = None,
    mistakes: Annotated[
        bool, typer.Option("--mistakes", help="List what the coach says cost most, dearest first.")
    ] = False,
    leaks: Annotated[
        bool, typer.Option("--leaks", help="Report on one player: his costly habits, and his luck.")
    ] = False,
    summary: Annotated[bool, typer.Option("--summary", help="Print only how often they agreed.")] = False,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Put a brain in each player's seat, and show its choice and reasoning beside the real one."""
    if mistakes or leaks:
        flag, level = "--leaks" if leaks else "--mistakes", difficulty or COACH_LEVEL
        if personality != "pro" or plugin:
            raise PokerError(f"{flag} is the coach's view, so it takes no --personality or --plugin.")
        if not leaks:
            raise typer.Exit(list_mistakes(HistoryFiles(files), player, level, summary, json))
        if mistakes or player is None:
            raise PokerError("--leaks is about one player. Give --player NAME, and leave out --mistakes.")
        raise typer.Exit(list_leaks(HistoryFiles(files), player, level, json))
    with redirect_stdout(sys.stderr):  # a plug-in's prints are not our output
        for path in plugin or ():
            load_plugin(path)
    review = Review(personality, player=player, difficulty=difficulty, seed=seed)
    histories, out = HistoryFiles(files), console()

    def add(history: HandHistory) -> tuple[HandHistory, list[ReviewedChoice]]:
        with redirect_stdout(sys.stderr):
            return history, review.add(history)

    printed = 0
    for history, choices in histories.each(add):
        if choices and not summary and not json:
            print_lines(out, _hand_lines(history, choices))
        elif not summary:
            for choice in choices:  # as they come, so that a large file is never held whole
                print(", " if printed else '{"choices": [', dumps(_wire(history, choice)), sep="", end="")
                printed += 1
    result = review.summary()
    if not result.hands:
        histories.refuse_player(player)
    if printed:
        print(f"], {dumps(result.to_wire()).removeprefix('{')}")
    elif json and result.hands:
        print_json(result.to_wire() if summary else {"choices": [], **result.to_wire()})
    elif result.hands:
        print(*map(plain, _summary_lines(result, personality)), sep="\n")
    if review.faults.count:
        first = (review.faults.first_traceback or review.faults.first or "").splitlines()
        print("\nThe first error:", *map(plain, first), sep="\n", file=sys.stderr)
    raise typer.Exit(histories.status)


def _hand_lines(history: HandHistory, choices: list[ReviewedChoice]) -> list[Text]:
    def money(chips: float) -> str:
        return format_amount(int(chips), history.decimals)

    def move(action: ActionType, raise_to: float | None) -> str:
        return action if raise_to is None else f"raise to {money(raise_to)}"

    lines, street = [Text(plain(history.where), "bold")], None
    width = max(len(plain(choice.real.player_id)) for choice in choices)
    for choice in choices:
        context, real = choice.context, choice.real
        if context.street != street:
            street = context.street
            lines.append(Text(" ".join([f"  {street}", *map(short_card, context.community_cards)]), "cyan"))
        price = f", {money(context.cost_to_call)} to call" if context.cost_to_call else ""
        likeliest = move(choice.likeliest, choice.raise_to if choice.likeliest is choice.action else None)
        lines.append(
            Text.assemble(
                f"    {plain(real.player_id):<{width}}  {short_hand(context.hole_cards):<6}  ",
                f"{f'pot {money(context.pot)}{price}':<24}  real: {move(real.action, real.raise_to):<14}  ",
                f"brain: {likeliest:<14}  ",
                ("agrees", "green") if choice.agrees else ("differs", "yellow"),
            )
        )
        chances = (choice.reasoning.probabilities or {}).items()
        odds = ", ".join(f"{word} {chance:.0%}" for word, chance in chances if chance >= 0.005)
        drew = (
            "" if choice.likeliest is choice.action else f"It drew {move(choice.action, choice.raise_to)}: "
        )
        why = f"{odds}{'. ' if odds else ''}{drew}{_summary(history, choice)}"
        lines.append(Text(f"    {'':<{width}}  {plain(why)}", "dim"))
    return [*lines, Text()]


def _wire(history: HandHistory, choice: ReviewedChoice) -> dict[str, Any]:
    """Return a choice as JSON data, with amounts in the history's currency instead of chips."""

    def money(chips: float | None) -> float | None:
        return chips / 10**history.decimals if chips and history.decimals else chips

    context, real = choice.context, choice.real
    reasoning = choice.reasoning.model_dump(mode="json", by_alias=True, exclude={"ranges"})
    if choice.reasoning.values:
        reasoning["values"] = {action: money(chips) for action, chips in choice.reasoning.values.items()}
    if "amount" in reasoning.get("args", ()):
        reasoning["args"]["amount"] = money(reasoning["args"]["amount"])
    return {
        "hand": history.where,
        "player": real.player_id,
        "street": context.street,
        "holeCards": context.hole_cards,
        "board": context.community_cards,
        "pot": money(context.pot),
        "costToCall": money(context.cost_to_call),
        "real": {"action": real.action, "raiseTo": money(real.raise_to)},
        "drawn": {"action": choice.action, "raiseTo": money(choice.raise_to)},
        "likeliest": choice.likeliest,
        "agrees": choice.agrees,
        "reasoning": reasoning | {"summary": _summary(history, choice)},
    }


def _summary(history: HandHistory, choice: ReviewedChoice) -> str:
    """Return the brain's summary, with any raise amount converted from chips (the history's smallest unit,
    such as cents) to the history's currency.
    """
    chips, summary = choice.raise_to, choice.reasoning.summary
    if chips is None:
        return summary
    return re.sub(rf"(?<=to ){chips}\b", format_amount(int(chips), history.decimals), summary)


def _summary_lines(result: ReviewSummary, personality: str) -> list[str]:
    lines = []
    if result.unknown_cards:
        lines.append(f"Choices passed over, because the cards are not recorded: {result.unknown_cards:,}.")
    if result.errors:
        lines.append(f"{personality} made {result.errors:,} errors. The first: {result.first_error}")
    hands = f"{result.hands:,} hand{'s' * (result.hands > 1)}"
    return [
        *lines,
        f"In {hands}, how often the likeliest choice of {personality} agreed with the real one:",
        f"  before the flop  {_rate(result.preflop)}",
        f"  after the flop   {_rate(result.postflop)}",
    ]


def _rate(agreement: Agreement) -> str:
    if agreement.percent is None:
        return "no choices"
    margin = "" if agreement.ci95 is None else f" ± {agreement.ci95:.1f}"
    return f"{agreement.percent:.1f}%{margin}  ({agreement.agreed:,} of {agreement.choices:,})"
