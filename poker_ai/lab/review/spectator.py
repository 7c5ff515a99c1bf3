"""Telling a recorded hand as the events that our own table would have sent."""

from collections.abc import Iterator

from poker_ai.cards import DECK_IDS
from poker_ai.history import HandHistory, Replay
from poker_ai.lab.review.turns import Turn, play_through
from poker_ai.models import trusted
from poker_ai.protocol import events as ev
from poker_ai.table import BOARD_SIZES, STREETS, Hand, Taken


def retell(history: HandHistory) -> Iterator[ev.Event | Turn]:
    """The hand's events in order. Just before a choice whose player's cards are known comes its `Turn`."""
    replay = Replay(history)
    hand, ids = replay.hand, history.ids
    holes = [[DECK_IDS[card] for card in cards] for cards in history.hole_cards]
    yield _hand_started(history)
    yield _chips(hand)
    for id, cards in zip(ids, holes, strict=True):
        if len(cards) == 2:
            yield trusted(ev.HoleCards, player_id=id, cards=cards.copy())
    shown = set()
    for action, taken, turn in play_through(replay):
        if turn:
            yield turn
        if taken:
            yield _action_taken(taken)
            if taken.paid:
                yield _chips(hand)
        elif action.verb == "db" and len(replay.board) in BOARD_SIZES:
            yield _chips(hand)
            if None not in replay.board:
                board = [DECK_IDS[card] for card in replay.board if card is not None]
                yield trusted(ev.Board, street=STREETS[hand.street], cards=board)
        elif action.verb == "sm" and action.place not in shown:
            both_cards = not action.cards or (len(action.cards) == 2 and None not in action.cards)
            if both_cards and len(holes[action.place]) == 2:
                shown.add(action.place)
                yield trusted(ev.CardsShown, player_id=ids[action.place], cards=holes[action.place].copy())
    if replay.pots is not None:
        yield _chips(hand)
        yield ev.HandOver.model_construct(
            winner_id=replay.pots[0].player_ids[0],
            pots=[
                trusted(ev.PotWon, amount=pot.amount, winner_ids=list(pot.player_ids)) for pot in replay.pots
            ],
            returned=dict(hand.returned),
            stacks=dict(zip(ids, replay.stacks, strict=True)),
            won=dict(replay.won),
        )


def _hand_started(history: HandHistory) -> ev.HandStarted:
    ids, (small, big), number = history.ids, history.blinds, history.details.get("hand")
    big_place = 0 if len(ids) == 2 or history.forced[0].blind > history.forced[1].blind else 1
    return ev.HandStarted.model_construct(
        hand=number if type(number) is int else 0,
        button_id=ids[-1],
        small_blind_id=ids[1 - big_place] if small else None,
        big_blind_id=ids[big_place],
        small_blind=small,
        big_blind=big,
        ante=min(dues.ante + dues.dead_ante for dues in history.forced),
        big_blind_ante=history.forced[big_place].big_blind_ante,
        structure=history.limits.structure.value,
        seats=[
            trusted(ev.SeatSpec, id=id, stack=stack, name=None)
            for id, stack in zip(ids, history.starting_stacks, strict=True)
        ],
    )


def _chips(hand: Hand) -> ev.ChipsMoved:
    stacks = {player.id: player.stack for player in hand.players}
    return trusted(ev.ChipsMoved, stacks=stacks, bets={p.id: p.bet for p in hand.players}, pot=hand.pot)


def _action_taken(taken: Taken) -> ev.ActionTaken:
    id, _, action, paid, raise_to, all_in = taken
    return trusted(ev.ActionTaken, player_id=id, action=action, paid=paid, raise_to=raise_to, all_in=all_in)
