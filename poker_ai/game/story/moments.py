"""Finding the moments in a hand. Each list has the most dramatic first.

The sizes are in big blinds. docs/guides/talk.md gives how rare they make each kind.
"""

import math
from collections.abc import Iterator
from typing import Any

from poker_ai.brains.character.counter import is_a_bluff
from poker_ai.cards import parse_cards
from poker_ai.hands import classify_starting_hand, hand_strength, read_hand
from poker_ai.odds import calculate_equity
from poker_ai.odds.holdings import quick_equity
from poker_ai.protocol import events as ev
from poker_ai.tracking import TrackedHand

BIG_POT = 80
BIG_LOSS = 10  # the least voluntary loss for a bad beat or a cooler
A_REAL_BLUFF = 6  # the least pot, including the bet, for a successful bluff
A_REAL_BET = 5  # the least bet that makes folding a good hand a big fold
# The equity needed for a bad beat. It is higher when nobody is all-in, since being outdrawn is more common
# then.
FAVOURITE_ALL_IN, FAVOURITE = 0.72, 0.85
BEHIND = 0.38  # a cooler's loser has less equity. A beaten hand with a draw still has about a third
GREAT, GOOD = 0.93, 0.8  # equity against a random hand
HERO_PRICE = 0.45  # the least bet for a hero call, as a fraction of the pot

_WEAK = ("high_card", "playing_the_board", "underpair", "bottom_pair", "middle_pair", "pocket_pair")
_GREAT = ("set", "straight", "flush", "full_house", "four_of_a_kind", "straight_flush", "royal_flush")


def moment(hand: TrackedHand, kind: Any, player_id: str, against_id: str | None, chips: float) -> ev.Moment:
    return ev.Moment.model_construct(
        kind=kind, player_id=player_id, against_id=against_id, big_blinds=hand.in_blinds(chips)
    )


def after_a_move(hand: TrackedHand) -> Iterator[ev.Moment]:
    move, wager = hand.moves[-1], hand.last_wager
    id = move.player_id
    if move.all_in and move.kind != "fold":
        others = [other for other in hand.live if other != id]
        called = wager.player_id if wager and move.kind == "stay" else None
        rival = others[0] if len(others) == 1 else called
        yield moment(hand, "all_in", id, rival, hand.began_with.get(id) or hand.paid_by(id))
    faced = wager if move.kind == "fold" and id in hand.hole else None
    price = min(faced.paid, hand.stacks.get(id, faced.paid)) if faced else 0
    if faced and hand.reaches(price, A_REAL_BET) and _is_good(hand.hole[id], hand.board):
        yield moment(hand, "big_fold", id, faced.player_id, faced.pot + price)


def after_a_street(hand: TrackedHand, told: list[str]) -> Iterator[ev.Moment]:
    """Yield a `monster` moment for each great hand. `told` records them, so each comes only once a hand."""
    for id, cards in hand.hole.items():
        if (
            hand.board
            and id not in hand.folded
            and f"monster {id}" not in told
            and _is_great(cards, hand.board)
        ):
            told.append(f"monster {id}")
            yield moment(hand, "monster", id, None, hand.pot)


def shares_of(hand: TrackedHand) -> list[tuple[tuple[str, ...], float]]:
    """Return `(winners, chips)` pairs, largest first. Pots with the same winners are merged."""
    totals: dict[tuple[str, ...], float] = {}
    for chips, winners in hand.pots:
        if winners:
            totals[*winners,] = totals.get((*winners,), 0) + chips
    return sorted(totals.items(), key=lambda share: -share[1])


def after_the_hand(hand: TrackedHand, result: ev.HandOver) -> Iterator[ev.Moment]:
    shares, wager = shares_of(hand), hand.last_wager
    if not shares:
        return
    shown = hand.shown if len(hand.board) == 5 and _one_deck(hand.board, *hand.shown.values()) else {}
    ahead = {id for id, stack in result.stacks.items() if stack >= hand.began_with.get(id, math.inf)}
    dramas = ([*_at_a_showdown(hand, ids[0], pot, ahead)] for ids, pot in shares if ids[0] in shown)
    yield from next(filter(None, dramas), ())
    (winner, *sharers), pot = shares[0]
    rival = hand.rival_of(winner)
    if sharers:
        yield moment(hand, "chop", winner, sharers[0], pot)
    elif wager and wager.player_id == winner and winner in hand.hole and hand.live == [winner]:
        stake = wager.pot + wager.paid
        if hand.reaches(stake, A_REAL_BLUFF) and is_a_bluff(hand.hole[winner], hand.board):
            yield moment(hand, "bluff_worked", winner, rival, pot)
    for id, began_with in hand.began_with.items():
        if result.stacks.get(id, 0) >= 2 * began_with > 0:
            yield moment(hand, "double_up", id, hand.rival_of(id), result.stacks[id] - began_with)
    if not sharers and hand.reaches(pot, BIG_POT):
        yield moment(hand, "big_pot", winner, rival, pot)


def after_a_show(hand: TrackedHand, shown: ev.CardsRevealed) -> Iterator[ev.Moment]:
    id, wager = shown.player_id, hand.last_wager
    if wager and wager.player_id == id and hand.live == [id] and is_a_bluff(shown.cards, hand.board):
        yield moment(hand, "bluff_shown", id, hand.rival_of(id), hand.won.get(id, 0))


def _at_a_showdown(hand: TrackedHand, winner: str, pot: float, ahead: set[str]) -> Iterator[ev.Moment]:
    """Yield a showdown's moments. Players in `ahead` lost nothing overall, and do not count as losers."""
    shown, board, wager = hand.shown, hand.board, hand.last_wager
    best = hand_strength(shown[winner] + board)
    losers = [id for id in shown if id not in ahead and hand_strength(shown[id] + board) < best]
    for id in sorted(losers, key=hand.paid_by, reverse=True):
        lost = min(hand.paid_by(id), hand.paid_by(winner))
        hurt = hand.reaches(lost, BIG_LOSS) or (hand.went_all_in(id) and lost >= hand.paid_by(id) / 2)
        if hurt and (kind := _bad_beat_or_cooler(hand, id, winner)):
            yield moment(hand, kind, id, winner, pot)
            return
    if wager and wager.cards and wager.player_id in losers and hand.called(winner, wager):
        decisive = wager.cards == 5 or wager.all_in  # and not a stab on the flop that was then checked down
        if not hand.reaches(pot, BIG_LOSS if decisive else 3 * BIG_LOSS):
            return
        then, bettor = board[: wager.cards], wager.player_id
        if is_a_bluff(shown[bettor], then):
            yield moment(hand, "bluff_caught", bettor, winner, pot)
        if wager.paid >= HERO_PRICE * wager.pot:
            led = hand_strength(shown[winner] + then) > hand_strength(shown[bettor] + then)
            if led and read_hand(shown[winner], then).made in _WEAK:
                yield moment(hand, "hero_call", winner, bettor, pot)


def _bad_beat_or_cooler(hand: TrackedHand, loser: str, winner: str) -> str | None:
    """Return "bad_beat", "cooler" or None, judged by the equities when the loser put chips in."""
    hero, villain = hand.shown[loser], hand.shown[winner]
    moves = [move for move in hand.moves if move.player_id == loser and move.paid]
    early = [move.cards for move in moves if move.cards < 5]
    all_in = any(move.all_in and move.cards < 5 and move.player_id in (loser, winner) for move in hand.moves)
    before_the_river = sum([move.paid for move in moves if move.cards < 5]) >= hand.paid_by(loser) / 4
    if early and before_the_river:
        then = hand.board[: early[-1]]
        if _equity(hero, villain, then) >= (FAVOURITE_ALL_IN if all_in else FAVOURITE):
            return "bad_beat"
    then = hand.board[: moves[-1].cards] if moves else []
    if then:
        strong = (
            read_hand(hero, then).made in (*_GREAT, "two_pair", "trips") and _against_any(hero, then) >= GREAT
        )
    else:
        strong = _is_good(hero, then)
    return "cooler" if strong and _equity(hero, villain, then) < BEHIND else None


def _is_good(cards: list[str], board: list[str]) -> bool:
    if not board:
        return classify_starting_hand(cards) == "premium"
    made = _one_deck(cards, board) and read_hand(cards, board).made not in _WEAK
    return made and _against_any(cards, board) >= GOOD


def _is_great(cards: list[str], board: list[str]) -> bool:
    made = _one_deck(cards, board) and read_hand(cards, board).made in _GREAT
    return made and _against_any(cards, board) >= GREAT


def _equity(hero: list[str], villain: list[str], board: list[str]) -> float:
    return calculate_equity([hero, villain], board).equities[0]


def _against_any(cards: list[str], board: list[str]) -> float:
    """This draws no samples, since those differ between kernel paths, and a moment can change the play."""
    return quick_equity(*(tuple(map(int, parse_cards(each))) for each in (cards, board)))


def _one_deck(*groups: list[str]) -> bool:
    """Whether no card is repeated. A game's own director may send a card twice."""
    cards = [card for group in groups for card in group]
    return len(set(cards)) == len(cards)
