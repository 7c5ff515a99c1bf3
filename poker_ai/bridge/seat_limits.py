"""The most work that a `--seat` client may ask for in one `world.call`, since the table waits for it."""

from collections import Counter
from collections.abc import Sequence

from poker_ai.cards import Cards
from poker_ai.errors import IllegalAction
from poker_ai.history import parse_histories
from poker_ai.history.actions import CHOICES
from poker_ai.odds.exact import exact_seconds
from poker_ai.odds.question import HandOrRange, read_question
from poker_ai.odds.sampled import sampled_seconds
from poker_ai.protocol.context import NpcContext

MOST_TRIALS = 10**6
MOST_RANGE_TEXT = 50_000  # characters: enough for three ranges that give each combo a weight
MOST_SECONDS = 2  # as estimated from a job's size, so that every machine gives the same answer
MOST_HISTORY_TEXT = 10_000  # characters
MOST_MOVES = 100
MOST_CHOICES = 10  # by one player in a hand. A review may solve a turn or a river for each


def check_equity(
    players: Sequence[HandOrRange], board: Cards, dead: Cards, trials: int | None, threads: int
) -> None:
    if (trials or 0) > MOST_TRIALS or threads > 1:
        raise IllegalAction(f"A player may ask for at most {MOST_TRIALS:,} trials, on one thread.")
    if sum([len(player) for player in players if isinstance(player, str)]) > MOST_RANGE_TEXT:
        raise IllegalAction(f"A player's ranges may have at most {MOST_RANGE_TEXT:,} characters in all.")
    question = read_question(players, board, dead)
    if trials is None and exact_seconds(question) > MOST_SECONDS:
        raise IllegalAction("Counting every deal would hold the table up. Sample them: give trials.")
    if trials and (seconds := sampled_seconds(question, trials)) > MOST_SECONDS:
        most = int(trials * MOST_SECONDS / seconds) // 1000 * 1000
        raise IllegalAction(f"With these ranges, a player may ask for at most {most:,} trials.")


def check_policy(personality: object, context: NpcContext) -> None:
    if personality is not None:
        raise IllegalAction("A player may not reach into an NPC. Leave personality out.")
    if len(context.history) > MOST_MOVES:
        raise IllegalAction(f"A player may ask about a hand of at most {MOST_MOVES} moves.")


def check_review(text: str) -> None:
    if len(text) > MOST_HISTORY_TEXT:
        raise IllegalAction(f"A player may review a history of at most {MOST_HISTORY_TEXT:,} characters.")
    for history in parse_histories(text):
        choices = Counter([action.place for action in history.actions if action.verb in CHOICES])
        if max(choices.values(), default=0) > MOST_CHOICES:
            raise IllegalAction(
                f"A player may review a history with at most {MOST_CHOICES} choices by a seat."
            )
