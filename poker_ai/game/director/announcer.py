"""Putting what happens at a table into events. One that nobody hears is not built."""

from poker_ai.ecs import Bus
from poker_ai.game.director.state import HandInPlay, TableState
from poker_ai.models import trusted
from poker_ai.protocol import events as ev
from poker_ai.table import STREETS, Pot, Taken


def menu_for(table: TableState) -> ev.ActionRequired | None:
    """The open turn's menu, with a fresh context, or None if nobody is to act."""
    play = table.play
    if play is None or play.hand.actor is None:
        return None
    id = play.hand.actor.id
    menu = {
        "player_id": id,
        "actions": [*play.hand.options.actions],
        "turn_id": table.turn_id,
        "context": play.contexts.for_actor(play.deal.hole_cards[id], play.board),
    }
    return trusted(ev.ActionRequired, menu)


class Announcer:
    def __init__(self, bus: Bus, table: TableState) -> None:
        self._heard, self._post, self._table = bus.is_heard, bus.post, table

    def send(self, event: ev.Event) -> None:
        self._post(event.event_name, event)

    def hand_started(self, play: HandInPlay) -> None:
        if self._heard("poker.handStarted"):
            positions, stakes = play.positions, play.stakes
            started = trusted(
                ev.HandStarted,
                hand=self._table.match.hands,
                button_id=positions.button_id,
                small_blind_id=positions.small_blind_id,
                big_blind_id=positions.big_blind_id,
                small_blind=stakes.small_blind,
                big_blind=stakes.big_blind,
                ante=stakes.ante,
                big_blind_ante=stakes.big_blind_ante,
                structure=stakes.structure.value,
                seats=self._seats(),
            )
            self.send(started)
        self.chips()
        if self._heard("poker.holeCards"):
            for id, cards in play.live_hands.items():
                self.send(trusted(ev.HoleCards, player_id=id, cards=cards))

    def chips(self) -> None:
        if self._heard("poker.chips"):
            stacks, play = self._stacks(), self._table.play
            bets = dict.fromkeys(stacks, 0)
            for player in play.hand.players if play else ():
                stacks[player.id], bets[player.id] = player.stack, player.bet
            self.send(trusted(ev.ChipsMoved, stacks=stacks, bets=bets, pot=play.hand.pot if play else 0))

    def turn(self, player_id: str | None) -> None:
        if self._heard("poker.currentTurn"):
            self.send(trusted(ev.CurrentTurn, player_id=player_id))

    def menu(self) -> None:
        if self._heard("poker.actionRequired") and (menu := menu_for(self._table)) is not None:
            self._post("poker.actionRequired", menu)

    def action(self, taken: Taken) -> None:
        id, _, action, paid, raise_to, all_in = taken
        if self._heard("poker.actionTaken"):
            fields = {"player_id": id, "action": action, "paid": paid, "raise_to": raise_to, "all_in": all_in}
            self._post("poker.actionTaken", trusted(ev.ActionTaken, fields))
        if paid:
            self.chips()

    def board(self, play: HandInPlay) -> None:
        self.send(trusted(ev.Board, street=STREETS[play.hand.street], cards=play.board))

    def waiting(self, play: HandInPlay) -> None:
        self.send(trusted(ev.Waiting, step=play.next_step))

    def cards_shown(self, play: HandInPlay) -> None:
        if self._heard("poker.cardsShown"):
            for id, cards in play.live_hands.items():
                self.send(trusted(ev.CardsShown, player_id=id, cards=cards))

    def hand_over(self, play: HandInPlay, pots: list[Pot], won: dict[str, int]) -> None:
        self.chips()
        result = trusted(
            ev.HandOver,
            winner_id=pots[0].player_ids[0],
            pots=[trusted(ev.PotWon, amount=pot.amount, winner_ids=list(pot.player_ids)) for pot in pots],
            returned=dict(play.hand.returned),
            stacks=self._stacks(),
            won=won,
        )
        self.send(result)

    def seats(self, left: dict[str, int]) -> None:
        self.send(trusted(ev.Seats, seats=self._seats(), left=left))
        self.chips()

    def match_over(self) -> None:
        places = self._table.match.places()
        self.send(trusted(ev.MatchOver, standings=list(places), places=places))

    def rejected(self, request: ev.Event, reason: object, player_id: str | None = None) -> None:
        self.send(trusted(ev.Rejected, request=request.event_name, player_id=player_id, reason=str(reason)))

    def _stacks(self) -> dict[str, int]:
        return {seat.id: seat.stack for seat in self._table.match.chairs if not seat.gone}

    def _seats(self) -> list[ev.SeatSpec]:
        return [trusted(ev.SeatSpec, id=s.id, stack=s.stack, name=s.name) for s in self._table.match.seats]
