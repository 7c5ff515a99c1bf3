"""Saving and restoring a table."""

from dataclasses import asdict

from poker_ai.cards import distinct_cards
from poker_ai.errors import SaveError
from poker_ai.game.director.levels import LevelClock
from poker_ai.game.director.state import HandInPlay, TableState
from poker_ai.game.saves.format import (
    SavedChair,
    SavedExit,
    SavedFinishes,
    SavedHand,
    SavedLevels,
    SavedNewcomer,
    SavedStakes,
    SavedTable,
)
from poker_ai.protocol.peeks import Glimpse
from poker_ai.table import MAX_CHIPS, MAX_SEATS, Match, Seat, Stakes
from poker_ai.table.deal import Deal
from poker_ai.table.finishes import Finishes
from poker_ai.table.match import Exit


def save_table(table: TableState) -> SavedTable:
    match, finishes = table.match, table.finishes
    return SavedTable(
        chairs=[SavedChair(**asdict(seat)) for seat in match.chairs],
        button=match.chairs.index(match.button),
        small_blind=None if match.small_blind is None else match.chairs.index(match.small_blind),
        big_blind=None if match.big_blind is None else match.chairs.index(match.big_blind),
        hands=match.hands,
        joining=[
            SavedNewcomer(id=s.id, stack=s.stack, name=s.name, sitting_out=s.sitting_out)
            for s in match.joining
        ],
        leaving=match.leaving,
        debtors=list(match.debtors.items()),
        departed=[
            SavedExit(id=id, hand=e.hand, by_choice=e.by_choice, chips=e.chips)
            for id, e in match.departed.items()
        ],
        turn_id=table.turn_id,
        deal_in=table.deal_in,
        hand=None if table.play is None else _save_hand(table.play),
        levels=SavedLevels(**asdict(table.levels)),
        waited=table.waited,
        unshown=list(table.unshown.items()),
        adjustments=table.adjustments,
        seats_changed=table.seats_changed,
        finishes=SavedFinishes(
            places=list(finishes.places.items()),
            prizes=list(finishes.prizes.items()),
            paid_places=finishes.paid_places,
            unlisted=finishes.unlisted,
        ),
    )


def restore_table(saved: SavedTable) -> TableState:
    chairs = [Seat(**dict(chair)) for chair in saved.chairs]
    ids = [seat.id for seat in chairs if not seat.gone]
    marks = [place for place in (saved.button, saved.small_blind, saved.big_blind) if place is not None]
    _require(len(set(ids)) == len(ids) <= MAX_SEATS, "the seats repeat, or are too many")
    _require(not any(seat.gone and seat.stack for seat in chairs), "an empty chair has chips")
    _require(sum(seat.stack for seat in chairs) <= MAX_CHIPS, "the table holds too many chips")
    _require(len(marks) != 2 and max(marks) < len(chairs), "the button or a blind has no chair")
    _require(saved.big_blind is None or saved.small_blind != saved.big_blind, "one seat has both blinds")
    match = Match(chairs, chairs[saved.button], hands=saved.hands, debtors=dict(saved.debtors))
    match.departed = {gone.id: Exit(gone.hand, gone.by_choice, gone.chips) for gone in saved.departed}
    if len(marks) == 3:
        match.small_blind, match.big_blind = chairs[marks[1]], chairs[marks[2]]
    for booked in saved.joining:
        match.joining.append(Seat(**dict(booked)))
    for id in saved.leaving:
        match.leave(id)
    staying = {seat.id for seat in (*chairs, *match.joining) if seat.stack} - set(match.leaving)
    _require(len(staying) <= MAX_SEATS, "too many players are joining")
    _require(len({seat.id for seat in match.joining}) == len(match.joining), "a player is joining twice")
    _require({id for id, _ in saved.adjustments} <= {*ids}, "chips are owed to a player who has no seat")
    play = None if saved.hand is None else _replay(saved.hand, match)
    return TableState(
        match,
        play,
        saved.turn_id,
        saved.deal_in,
        resumed=True,
        levels=LevelClock(**dict(saved.levels)),
        waited=saved.waited,
        unshown=dict(saved.unshown),
        finishes=_finishes(saved.finishes),
        adjustments=saved.adjustments,
        seats_changed=saved.seats_changed,
    )


def _finishes(saved: SavedFinishes) -> Finishes:
    places, prizes = dict(saved.places), dict(saved.prizes)
    _require({*saved.unlisted} <= prizes.keys() <= places.keys(), "a prize has no winner, or no place")
    _require(all(places.values()) and all(saved.paid_places), "a place is 0")
    return Finishes(places, prizes, saved.paid_places, saved.unlisted)


def _save_hand(play: HandInPlay) -> SavedHand:
    return SavedHand(
        stakes=SavedStakes(**asdict(play.stakes)),
        hole_cards=play.deal.hole_cards,
        board=play.deal.board,
        moves=[(taken.action, taken.raise_to) for taken in play.hand.history],
        street=play.hand.street,
        shown=play.shown,
        waiting=play.waiting,
        judging=play.judging,
        strengths=play.strengths,
        payouts=list(play.payouts),
        other_stacks=list(play.other_stacks),
        losers_muck=play.losers_muck,
        will_show=play.will_show,
        peeks=[*play.peeks],
        discards=[*play.deal.discards],
    )


def _replay(saved: SavedHand, match: Match) -> HandInPlay:
    positions, stakes = match.positions(), Stakes(**dict(saved.stakes))
    _require(stakes.small_blind <= stakes.big_blind, "the small blind is the larger")
    _require(
        len(saved.board) == 5 and saved.hole_cards.keys() >= positions.stacks.keys(), "cards are missing"
    )
    distinct_cards(
        [*saved.board, *saved.discards, *(card for cards in saved.hole_cards.values() for card in cards)]
    )
    deal = Deal(saved.hole_cards, saved.board, tuple(saved.discards))
    progress = saved.shown, saved.waiting, saved.judging, saved.strengths
    prizes = tuple(saved.payouts), tuple(saved.other_stacks)
    play = HandInPlay(positions, stakes, deal, *progress, *prizes, saved.losers_muck, saved.will_show)
    hand, play.peeks = play.hand, [Glimpse(*peek) for peek in saved.peeks]
    for action, raise_to in saved.moves:
        while hand.actor is None:
            hand.next_street()
        hand.act(action, raise_to)
    while hand.street < saved.street:
        hand.next_street()
    if hand.actor is None:
        hand.collect_bets()
    at_showdown = hand.actor is None and not hand.has_next_street and hand.live > 1
    _require(hand.street == saved.street, "the moves run past the street")
    _require((hand.actor is not None) + play.waiting + play.judging == 1, "the hand cannot go on")
    _require(
        not play.judging or (at_showdown and play.shown and play.strengths is None),
        "the showdown is out of place",
    )
    if play.strengths is not None:
        _require(at_showdown and play.strengths.keys() == play.face_up.keys(), "the showdown does not fit")
    return play


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise SaveError(f"{otherwise}.")
