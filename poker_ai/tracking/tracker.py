"""How each event changes a tracked hand.

A game's own director may send only some of the events, so each rule fills in what it finds missing.
"""

from collections.abc import Callable
from typing import Any

from poker_ai.models import MAX_COUNT
from poker_ai.protocol import events as ev
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.peeks import Glimpse, with_peek
from poker_ai.table import BOARD_SIZES, MAX_CHIPS, ActionType
from poker_ai.tracking.hand import MoveKind, SeenMove, SeenShow, TrackedHand

MAX_MOVES = 2000  # bounds a hand under a director that never ends one

_ALL_IN = ActionType.ALL_IN
_KINDS: dict[ActionType, MoveKind] = {
    ActionType.FOLD: "fold",
    ActionType.CHECK: "stay",
    ActionType.CALL: "stay",
}


class HandTracker:
    """Follows events to keep `hand` up to date. Between hands, `hand` is the last one played."""

    def __init__(self) -> None:
        self.hand = TrackedHand(ev.HandStarted.model_construct(hand=0))
        # Callbacks that are given the hand. `on_end` also fires for a hand that is cut short by the next one,
        # and `on_begin` also fires, with an idle hand, when a new table opens.
        self.on_begin: list[Callable[[TrackedHand], object]] = []
        self.on_end: list[Callable[[TrackedHand], object]] = []
        self.rules: dict[str, Callable[[Any], None]] = {
            "poker.seats": self._seat,
            "poker.handStarted": self._on_hand_started,
            "poker.holeCards": self._on_hole_cards,
            "poker.peeked": self._on_peeked,
            "poker.chips": self._on_chips,
            "poker.actionRequired": self._on_menu,
            "poker.actionTaken": self._on_action_taken,
            "poker.board": self._on_board,
            "poker.cardsShown": self._on_show,
            "poker.mucked": self._on_show,
            "poker.handOver": self._on_hand_over,
            "poker.cardsRevealed": self._on_cards_revealed,
            "poker.busted": self._on_busted,
        }

    def open_table(self, seats: ev.Seats) -> None:
        """Start afresh at a table whose director sends every event."""
        self._abandon()
        self.hand = TrackedHand(ev.HandStarted.model_construct(hand=0), told_chips=True)
        self._seat(seats)
        self._announce()

    def _seat(self, event: ev.Seats | ev.HandStarted) -> None:
        hand = self.hand
        hand.seats = {seat.id: seat.name or hand.seats.get(seat.id) for seat in event.seats}
        hand.stacks = {seat.id: seat.stack for seat in event.seats}
        hand.sitting_out = [*(event.sitting_out or ())]

    def _abandon(self) -> None:
        """End a hand that will have no result."""
        if self.hand.phase == "playing":
            self._end()

    def _end(self) -> None:
        self.hand.phase = "over"
        for listener in self.on_end:
            listener(self.hand)

    def _next(self, start: ev.HandStarted) -> TrackedHand:
        self._abandon()
        last = self.hand
        seats, stacks = dict(last.seats), dict(last.stacks)
        self.hand = TrackedHand(start, "playing", False, last.told_chips, seats, last.sitting_out, stacks)
        return self.hand

    def _announce(self) -> None:
        for listener in self.on_begin:
            listener(self.hand)

    def _in_play(self, board: list[str] | None = None) -> TrackedHand:
        """Return the hand that an event belongs to, starting a new one if the previous hand must be over."""
        last = self.hand
        has_fewer_cards = board is not None and len(board) < len(last.board)
        if last.phase == "playing" and not has_fewer_cards and len(last.moves) < MAX_MOVES:
            return last
        blinds_are_in = last.phase != "playing"  # otherwise the bets belong to the abandoned hand
        unknown = dict.fromkeys(("button_id", "small_blind_id", "big_blind_id", "left_out"))
        unknown |= dict.fromkeys(("straddle", "straddle_id", "bomb_pot"))
        hand = self._next(
            last.start.model_copy(update={"hand": min(last.start.hand + 1, MAX_COUNT), **unknown})
        )
        if blinds_are_in:
            hand.bets, hand.pot = last.bets, last.pot
        hand.began_with = {
            id: _total(stack, hand.bets.get(id, 0)) for id, stack in hand.stacks.items() if stack
        }
        self._announce()
        return hand

    def _deal_in(self, player_id: str) -> None:
        hand = self.hand
        if player_id not in hand.players:
            hand.players.append(player_id)
            hand.seats.setdefault(player_id)

    def _on_hand_started(self, start: ev.HandStarted) -> None:
        hand = self._next(start)
        if start.seats:
            self._seat(start)
        left_out = start.left_out or ()
        hand.began_with = {id: stack for id, stack in hand.stacks.items() if stack and id not in left_out}
        if start.seats:
            hand.whole, hand.players = True, [*hand.began_with]
        if not hand.told_chips:
            self._post_forced_bets(start)
        self._announce()

    def _post_forced_bets(self, start: ev.HandStarted) -> None:
        hand = self.hand
        blinds = {start.small_blind_id: start.small_blind, start.big_blind_id: start.big_blind}
        if start.straddle:
            blinds[start.straddle_id] = start.straddle
        for id, stack in hand.began_with.items():
            if start.bomb_pot:
                hand.stacks[id], hand.pot = (
                    max(stack - start.bomb_pot, 0),
                    _total(hand.pot, min(start.bomb_pot, stack)),
                )
                continue
            ante = min(start.ante, stack)
            hand.bets[id] = min(blinds.get(id, 0), stack - ante)
            paid = min(ante + hand.bets[id] + start.big_blind_ante * (id == start.big_blind_id), stack)
            hand.stacks[id], hand.pot = stack - paid, _total(hand.pot, paid)

    def _on_hole_cards(self, event: ev.HoleCards) -> None:
        hand = self._in_play()
        hand.swaps += hand.whole and hand.hole.get(event.player_id, event.cards) != event.cards
        hand.hole[event.player_id] = [*event.cards]
        self._deal_in(event.player_id)

    def _on_peeked(self, event: ev.Peeked) -> None:
        hand = self.hand
        cards = [*event.cards[:2]] if event.of_id else [*hand.board, *event.cards][: BOARD_SIZES[-1]]
        if len(hand.peeks) < MAX_MOVES:
            hand.peeks = with_peek(
                hand.peeks, Glimpse(event.player_id, event.of_id, cards, hand.street, len(hand.moves))
            )

    def _on_chips(self, event: ev.ChipsMoved) -> None:
        hand = self.hand
        hand.stacks.update(event.stacks)
        hand.bets, hand.pot, hand.told_chips = event.bets.copy(), event.pot, True
        if not hand.whole:
            hand.seats |= {id: None for id in event.stacks if id not in hand.seats}

    def _on_menu(self, menu: ev.ActionRequired) -> None:
        context = menu.context
        hand = self._in_play(context.community_cards if context else None)
        if context is not None:
            self._read_context(menu.player_id, context)
            hand.hole[menu.player_id] = [*context.hole_cards]
        self._deal_in(menu.player_id)

    def _read_context(self, player_id: str, context: NpcContext) -> None:
        """Fill in from a menu's context what no other event has told. Only its hole cards are secret."""
        hand = self.hand
        if context.community_cards != hand.board:
            self._turn_over(context.community_cards)
        told = {
            "small_blind": context.small_blind,
            "big_blind": context.big_blind,
            "payouts": context.payouts,
        }
        if not hand.whole or not hand.start.big_blind or (context.payouts and not hand.start.payouts):
            hand.start = hand.start.model_copy(update={name: value for name, value in told.items() if value})
        for seat in context.seats:
            self._deal_in(seat.id)
            if seat.folded and seat.id not in hand.folded:
                hand.folded.append(seat.id)
            if not hand.whole and (seat.paid or seat.id not in hand.began_with or not hand.moves):
                hand.began_with[seat.id] = _total(seat.stack, seat.paid or seat.bet)
            if not hand.told_chips:
                hand.stacks[seat.id], hand.bets[seat.id] = seat.stack, seat.bet
        if not hand.told_chips:
            hand.pot = context.pot or hand.pot
            if context.stack is not None:
                hand.stacks[player_id] = context.stack

    def _on_action_taken(self, event: ev.ActionTaken) -> None:
        hand, id, action, paid = self._in_play(), event.player_id, event.action, event.paid
        if id not in hand.players:
            self._deal_in(id)
        moves, pot, stack = hand.moves, hand.pot, hand.stacks.get(id)
        if moves and moves[-1].street == hand.street:  # `poker.chips` may come only once a street
            pot = max(pot, min(moves[-1].pot + moves[-1].paid, MAX_CHIPS))
        total = hand.bets.get(id, 0)
        if paid:
            total = event.raise_to or _total(total, paid)
        kind, all_in, uncallable = _KINDS.get(action, "wager"), event.all_in or action is _ALL_IN, False
        if kind == "wager":
            price = max(hand.bets.values(), default=0)
            total = event.raise_to or total
            # A director may report an all-in call as `all_in`.
            if action is _ALL_IN and paid and total <= price:
                kind = "stay"
            else:
                uncallable = hand.told_chips and self._nobody_can_pay_more(id, price)
        elif kind == "fold" and id not in hand.folded:
            hand.folded.append(id)
        if 0 < paid == stack and "all_in" not in event.model_fields_set:
            all_in = True
        moves.append(SeenMove(id, hand.street, action, kind, paid, total, pot, all_in, uncallable))
        if not hand.told_chips:
            hand.pot, hand.bets[id] = _total(hand.pot, paid), total
            if stack is not None:
                hand.began_with.setdefault(id, stack)
                hand.stacks[id] = max(stack - paid, 0)

    def _nobody_can_pay_more(self, raiser: str, price: float) -> bool:
        hand = self.hand
        others = [id for id in hand.live if id != raiser]
        return all(hand.stacks.get(id, MAX_CHIPS) + hand.bets.get(id, 0) <= price for id in others)

    def _on_board(self, event: ev.Board) -> None:
        self._in_play(event.cards)
        self._turn_over(event.cards)

    def _turn_over(self, cards: list[str]) -> None:
        hand = self.hand
        hand.board, hand.street = [*cards], BOARD_SIZES.index(len(cards))
        if not hand.told_chips:
            hand.bets = {}

    def _on_show(self, event: ev.CardsShown | ev.Mucked) -> None:
        hand, id = self.hand, event.player_id
        self._deal_in(id)
        show = SeenShow(id, hand.street, [*event.cards] if isinstance(event, ev.CardsShown) else [])
        hand.shows = [*(earlier for earlier in hand.shows if earlier.player_id != id), show]

    def _on_hand_over(self, result: ev.HandOver) -> None:
        hand = self.hand
        if hand.phase == "over" and hand.pots:  # a second result in a row: it is the only event of a new hand
            hand = self._in_play()
        hand.pots = [(pot.amount, [*pot.winner_ids]) for pot in result.pots] or self._guess_pots(result)
        hand.won = result.won.copy() or _shares(hand.pots)
        hand.stacks.update(result.stacks)
        hand.bets, hand.pot = {}, 0
        self._end()

    def _guess_pots(self, result: ev.HandOver) -> list[tuple[float, list[str]]]:
        won = {id: chips for id, chips in result.won.items() if chips}
        if won:  # players who won the same amount, give or take an odd chip, split a pot
            groups = dict.fromkeys(
                tuple(id for id in won if abs(won[id] - chips) <= 1) for chips in won.values()
            )
            return [(_total(*[won[id] for id in ids]), [*ids]) for ids in groups]
        return [] if result.winner_id is None else [(self._called_pot(), [result.winner_id])]

    def _called_pot(self) -> float:
        """The pot, less a last wager that nobody matched."""
        hand, wager = self.hand, self.hand.last_wager
        pot = hand.pot or max([_total(move.pot, move.paid) for move in hand.moves], default=0)
        if wager is None or wager.street != hand.street:
            return pot
        others = [m.total for m in hand.moves if m.street == wager.street and m.player_id != wager.player_id]
        return max(pot - max(wager.total - max(others, default=0), 0), 0)

    def _on_cards_revealed(self, event: ev.CardsRevealed) -> None:
        if event.player_id in self.hand.seats:
            self.hand.revealed[event.player_id] = [*event.cards]

    def _on_busted(self, event: ev.Busted) -> None:
        if event.player_id in self.hand.seats:
            self.hand.stacks[event.player_id] = 0


def _total(*amounts: float) -> float:
    """Sum amounts, capped at `MAX_CHIPS`: a game's own director may send more than a save can hold."""
    return min(sum(amounts), MAX_CHIPS)


def _shares(pots: list[tuple[float, list[str]]]) -> dict[str, float]:
    shares: dict[str, float] = {}
    for amount, winners in pots:
        for id in winners:
            shares[id] = _total(shares.get(id, 0), amount / len(winners))
    return {id: int(share) if share == int(share) else share for id, share in shares.items()}
