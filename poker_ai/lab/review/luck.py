"""How much of a recorded result came from the cards.

Each deal of cards changes a player's chance of winning, and on average by nothing. Luck is that change times
the chips at stake, which are counted before the cards are seen. So it averages zero however anybody plays.
"""

from poker_ai.history import HandHistory, Replay
from poker_ai.odds import calculate_equity
from poker_ai.table import BOARD_SIZES, MAX_SEATS, Hand

TRIALS = 2000  # Monte Carlo trials for each equity; the sampling error also averages zero
# What is at stake beyond the pot, fitted by `python -m benchmarks.coach luck` to leave the least variance.
AT_THE_DEAL = 10  # big blinds
STILL_TO_BET = 1.0, 0.8, 0.6  # pots, from the flop, the turn and the river
# A hidden hand that stays in is better than random, so add a random opponent to make up for it.
EXTRA_HANDS = 1


def luck_in(history: HandHistory, player: str, *, sees_all: bool = True) -> float:
    """Return the player's luck in the history's chips. Without `sees_all`, no card hidden from him is used.

    Cards that are only shown at a showdown count only after an all-in. To use them sooner would bias the
    figure, since whether they are shown depends on the cards that come.
    """
    me, holes = history.ids.index(player), history.hole_cards
    dealt = {each.place for each in history.actions if each.verb == "dh" and None not in each.cards}
    is_open = sees_all and len(dealt) == len(holes)
    if me not in dealt or len(holes[me]) < 2:
        return 0.0
    replay = Replay(history)
    hand = replay.hand

    def equity(board: list[int]) -> float:
        rivals = [holes[at] for at, each in enumerate(hand.players) if at != me and not each.folded]
        if (is_open or hand.betting_is_over) and all(len(cards) == 2 for cards in rivals):
            others: list[list[int] | str] = [*rivals]
        else:
            others = ["random"] * min(len(rivals) + EXTRA_HANDS * bool(hand.street), MAX_SEATS - 1)
        dead = [card for at, each in enumerate(hand.players) if each.folded and is_open for card in holes[at]]
        seed = f"{holes[me]} {board}"
        return calculate_equity([holes[me], *others], board, dead, trials=TRIALS, seed=seed).equities[0]

    luck = (equity([]) - 1 / len(holes)) * min(AT_THE_DEAL * history.blinds[1], history.starting_stacks[me])
    for action in history.actions:
        before = [card for card in replay.board if card is not None]
        replay.play(action)
        if hand.players[me].folded or None in replay.board:
            break
        if action.verb == "db":
            after = [card for card in replay.board if card is not None]
            luck += (equity(after) - equity(before)) * _at_stake(hand, me, len(after))
    return luck


def _at_stake(hand: Hand, me: int, cards: int) -> float:
    mine = hand.players[me]
    pot = sum([each.paid if mine.stack else min(each.paid, mine.paid) for each in hand.players])
    behind = min(
        mine.stack, max([each.stack for each in hand.players if each is not mine and not each.folded])
    )
    return pot + min(STILL_TO_BET[max(cards, BOARD_SIZES[1]) - BOARD_SIZES[1]] * pot, 2 * behind)
