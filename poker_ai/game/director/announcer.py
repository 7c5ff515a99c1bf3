"""Emits the events of a hand, whether live or replayed. An event with no listener may not be built."""

from collections.abc import Mapping, Sequence

from poker_ai.ecs import Bus
from poker_ai.game.director.levels import LevelNow
from poker_ai.models import trusted
from poker_ai.protocol import events as ev
from poker_ai.table import BOARD_SIZES, STREETS, Hand, Match, Positions, Pot, Stakes, Taken

Holdings = Mapping[str, list[str]]  # hole cards by seat. Events keep these lists without copying them


class Announcer:
    def __init__(self, bus: Bus, match: Match) -> None:
        self._heard, self._post, self._match = bus.is_heard, bus.post, match

    def send(self, event: ev.Event) -> None:
        self._post(event.event_name, event)

    def level(self, level: LevelNow, stakes: Stakes) -> None:
        started = ev.LevelStarted.model_construct(
            level=level.number,
            small_blind=stakes.small_blind,
            big_blind=stakes.big_blind,
            ante=stakes.ante,
            big_blind_ante=stakes.big_blind_ante,
            hands_left=level.hands_left,
            seconds_left=level.seconds_left,
        )
        self.send(started)

    def hand_started(
        self,
        hand: Hand,
        positions: Positions,
        stakes: Stakes,
        holdings: Holdings,
        payouts: Sequence[float] = (),
    ) -> None:
        if self._heard("poker.handStarted"):
            started = ev.HandStarted.model_construct(
                hand=self._match.hands,
                button_id=positions.button_id,
                small_blind_id=positions.small_blind_id,
                big_blind_id=positions.big_blind_id,
                small_blind=stakes.small_blind,
                big_blind=stakes.big_blind,
                ante=stakes.ante,
                big_blind_ante=stakes.big_blind_ante,
                structure=stakes.structure.value,
                seats=self._seats(),
                sitting_out=self._sitting_out(),
                left_out=[seat.id for seat in self._match.chairs if seat.left_out] or None,
                payouts=[*payouts] or None,
                straddle=stakes.straddle or None,
                straddle_id=positions.straddler_id if stakes.straddle else None,
                bomb_pot=stakes.bomb_pot or None,
            )
            self.send(started)
        self.chips(hand)
        if self._heard("poker.holeCards"):
            for id, cards in holdings.items():
                self.send(trusted(ev.HoleCards, player_id=id, cards=cards))

    def chips(self, hand: Hand | None = None) -> None:
        if self._heard("poker.chips"):
            stacks = self._stacks()
            bets = dict.fromkeys(stacks, 0)
            for player in hand.players if hand else ():
                stacks[player.id], bets[player.id] = player.stack, player.bet
            self.send(trusted(ev.ChipsMoved, stacks=stacks, bets=bets, pot=hand.pot if hand else 0))

    def turn(self, player_id: str | None, seconds: float | None = None) -> None:
        if self._heard("poker.currentTurn"):
            self.send(trusted(ev.CurrentTurn, player_id=player_id, seconds=seconds))

    def action(self, hand: Hand, taken: Taken) -> None:
        id, _, action, paid, raise_to, all_in = taken
        if self._heard("poker.actionTaken"):
            fields = {"player_id": id, "action": action, "paid": paid, "raise_to": raise_to, "all_in": all_in}
            self._post("poker.actionTaken", trusted(ev.ActionTaken, fields))
        if paid:
            self.chips(hand)

    def board(self, cards: list[str]) -> None:
        self.send(ev.Board.model_construct(street=STREETS[BOARD_SIZES.index(len(cards))], cards=cards))

    def cards_shown(self, holdings: Mapping[str, list[str] | None]) -> None:
        for id, cards in holdings.items():
            if cards is None:
                self.send(ev.Mucked.model_construct(player_id=id))
            elif self._heard("poker.cardsShown"):
                self.send(ev.CardsShown.model_construct(player_id=id, cards=cards))

    def hand_over(self, hand: Hand, pots: Sequence[Pot], won: dict[str, int]) -> None:
        """Announce a hand's result. Call this after the match has recorded the hand."""
        self.chips()
        result = ev.HandOver.model_construct(
            winner_id=pots[0].player_ids[0],
            pots=[
                ev.PotWon.model_construct(amount=pot.amount, winner_ids=list(pot.player_ids)) for pot in pots
            ],
            returned=dict(hand.returned),
            stacks={**self._stacks()},
            won={**won},
        )
        self.send(result)

    def seats(self, left: dict[str, int]) -> None:
        self.send(
            ev.Seats.model_construct(seats=self._seats(), left={**left}, sitting_out=self._sitting_out())
        )
        self.chips()

    def rejected(self, request: ev.Event, reason: object, player_id: str | None = None) -> None:
        self.send(
            ev.Rejected.model_construct(request=request.event_name, player_id=player_id, reason=str(reason))
        )

    def _stacks(self) -> dict[str, int]:
        return {seat.id: seat.stack for seat in self._match.chairs if not seat.gone}

    def _seats(self) -> list[ev.SeatSpec]:
        return [ev.SeatSpec.model_construct(id=s.id, stack=s.stack, name=s.name) for s in self._match.seats]

    def _sitting_out(self) -> list[str] | None:
        return [seat.id for seat in self._match.chairs if seat.sitting_out] or None
