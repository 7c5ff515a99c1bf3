"""Turning a hand in play into the context of the seat that is to act."""

from collections.abc import Sequence

from poker_ai.brains.context import NpcContext, PastAction, SeatContext
from poker_ai.brains.traits import Difficulty
from poker_ai.errors import IllegalAction
from poker_ai.models import trusted
from poker_ai.table import STREETS, Hand, Player

_NORMAL = Difficulty.NORMAL


class Contexts:
    """The contexts of one hand. They share their frozen parts, so a turn builds only what has changed."""

    def __init__(self, hand: Hand, small_blind: int, big_blind: int) -> None:
        self._hand = hand
        self._blinds = small_blind, big_blind
        self._history: list[PastAction] = []
        self._seats: dict[str, SeatContext] = {}

    def for_actor(self, hole_cards: Sequence[str], board: Sequence[str]) -> NpcContext:
        """What the actor knows. Cards are deck ids: his own, and the board so far."""
        hand = self._hand
        actor = hand.actor
        if actor is None:
            raise IllegalAction("Nobody is to act.")
        for id, street, action, paid, raise_to, _ in hand.history[len(self._history) :]:
            self._history.append(
                trusted(
                    PastAction,
                    player_id=id,
                    street=STREETS[street],
                    action=action,
                    paid=paid,
                    raise_to=raise_to,
                )
            )
        _, cost, least, most = hand.options
        return trusted(
            NpcContext,
            hole_cards=list(hole_cards),
            community_cards=list(board),
            pot=hand.pot_for(actor),
            cost_to_call=cost,
            player_id=actor.id,
            stack=actor.stack,
            min_raise_to=least,
            max_raise_to=most,
            small_blind=self._blinds[0],
            big_blind=self._blinds[1],
            structure=hand.limits.structure,
            street=STREETS[hand.street],
            seats=[self._seat(player) for player in hand.players],
            history=self._history.copy(),
            reasoning=None,
            rng=None,
            aggression=0.5,
            difficulty=_NORMAL,
            tilt=0.0,
            state={},
            memory=None,
        )

    def _seat(self, player: Player) -> SeatContext:
        seat = self._seats.get(player.id)
        if seat is None or seat.bet != player.bet or seat.paid != player.paid or seat.folded != player.folded:
            seat = self._seats[player.id] = trusted(
                SeatContext,
                id=player.id,
                stack=player.stack,
                bet=player.bet,
                paid=player.paid,
                folded=player.folded,
            )
        return seat
