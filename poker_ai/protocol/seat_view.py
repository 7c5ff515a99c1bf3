"""Turning a hand in play into the context of the seat that is to act."""

from collections.abc import Sequence
from typing import Any

from poker_ai.errors import IllegalAction
from poker_ai.models import trusted
from poker_ai.protocol.context import HouseRule, NpcContext, PastAction, SeatContext
from poker_ai.protocol.peeks import Glimpse, known_to
from poker_ai.table import STREETS, Hand, Player, Positions, Stakes
from poker_ai.table.betting import CHECK, FIXED_LIMIT

_DEFAULTS: dict[str, Any] = {name: field.default for name, field in NpcContext.model_fields.items()}


class Contexts:
    """Builds each turn's context in one hand. Frozen parts are shared, so only what changed is rebuilt."""

    def __init__(
        self,
        hand: Hand,
        small_blind: int,
        big_blind: int,
        payouts: Sequence[float] = (),
        other_stacks: Sequence[float] = (),
        house_rule: HouseRule | None = None,
    ) -> None:
        self._hand, self._other_stacks = hand, other_stacks
        self._payouts = payouts[: len(hand.players) + sum(map(bool, other_stacks))]
        self._places = {player.id: place for place, player in enumerate(hand.players)}
        self._history: list[PastAction] = []
        self._seats: list[SeatContext] = []
        self._street = -1  # the street for which `_seats` was built
        self._constant = {
            **_DEFAULTS,
            "small_blind": small_blind,
            "big_blind": big_blind,
            "house_rule": house_rule,
            "structure": hand.limits.structure,
            "raise_cap": hand.limits.raise_cap if hand.limits.structure is FIXED_LIMIT else None,
        }

    def for_actor(
        self, hole_cards: Sequence[str], board: Sequence[str], peeks: Sequence[Glimpse] = ()
    ) -> NpcContext:
        """Return the context of the player to act, given his cards and the board so far as deck ids."""
        hand = self._hand
        actor = hand.actor
        if actor is None:
            raise IllegalAction("Nobody is to act.")
        self._catch_up()
        fields = self._constant.copy()
        fields["hole_cards"] = [*hole_cards]
        fields["community_cards"] = [*board]
        fields["pot"] = hand.pot_for(actor)
        _, fields["cost_to_call"], fields["min_raise_to"], fields["max_raise_to"] = hand.options
        fields["player_id"] = actor.id
        fields["stack"] = actor.stack
        fields["street"] = STREETS[hand.street]
        fields["seats"] = self._seats.copy()
        fields["history"] = self._history.copy()
        fields["state"] = {}
        if peeks:
            fields["known"] = known_to(actor.id, peeks, len(board))
        if self._payouts:
            fields["payouts"] = [*self._payouts]
        if self._other_stacks:
            fields["other_stacks"] = [*self._other_stacks]
        return trusted(NpcContext, fields)

    def _catch_up(self) -> None:
        hand, history, seats = self._hand, self._history, self._seats
        renew_all = self._street != hand.street and (not seats or any(seat.bet for seat in seats))
        self._street = hand.street
        for id, street, action, paid, raise_to, _ in hand.history[len(history) :]:
            past = {
                "player_id": id,
                "street": STREETS[street],
                "action": action,
                "paid": paid,
                "raise_to": raise_to,
            }
            history.append(trusted(PastAction, past))
            if action is not CHECK and not renew_all:
                seats[self._places[id]] = _seat(hand.players[self._places[id]])
        if renew_all:
            self._seats = [_seat(player) for player in hand.players]


def house_rule_of(stakes: Stakes, positions: Positions) -> HouseRule | None:
    if not (stakes.straddle or stakes.bomb_pot):
        return None
    straddler_id = positions.straddler_id if stakes.straddle else None
    return HouseRule(straddle=stakes.straddle, straddle_id=straddler_id, bomb_pot=stakes.bomb_pot)


def _seat(player: Player) -> SeatContext:
    return trusted(
        SeatContext,
        {
            "id": player.id,
            "stack": player.stack,
            "bet": player.bet,
            "paid": player.paid,
            "folded": player.folded,
        },
    )
