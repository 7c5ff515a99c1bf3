"""A decision in a player's words. Every clause is chosen by a figure that went into the decision."""

from poker_ai.brains.pro.line.spot import PREFLOP, RIVER, Spot
from poker_ai.brains.pro.ranges.reads import Edge
from poker_ai.brains.pro.sound.choices import Choices
from poker_ai.hands import read_hand
from poker_ai.odds import pot_odds
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.habits import RAISES
from poker_ai.protocol.reasoning import Purpose
from poker_ai.table import ActionType, Structure

# Equities, as if against one opponent.
WELL_AHEAD, AHEAD, TRAP, TRAP_BEFORE_FLOP, NOTHING = 0.66, 0.5, 0.86, 0.7, 0.25
REAL_DRAW = 4  # outs
FIRM = 0.5  # a read that is worth saying aloud

_POT_SHARES = {
    0.15: "a little",
    0.25: "a quarter of the pot",
    1 / 3: "a third of the pot",
    0.5: "half the pot",
    2 / 3: "two thirds of the pot",
    0.75: "three quarters of the pot",
    1.0: "the pot",
    1.3: "more than the pot",
    2.0: "twice the pot",
    2.5: "well over twice the pot",
}


class Explanation:
    def __init__(
        self,
        spot: Spot,
        choices: Choices,
        edge: Edge,
        context: NpcContext,
        held: int,
        action: ActionType,
        raise_to: float | None,
        raises: bool,
    ) -> None:
        self._spot, self._edge, self._context = spot, edge, context
        self._action, self._raise_to, self._raises = action, raise_to, raises
        reading = read_hand(context.hole_cards, context.community_cards)
        self.holding, self._outs, self._unmade = reading.phrase, reading.outs, reading.made == "high_card"
        self._equity = float(choices.equity[held])
        self._price = pot_odds(context.pot, context.cost_to_call)
        self._could_raise = bool(choices.sizes) and spot.reach > spot.price
        self._would_raise = float(choices.chances[RAISES:, held].sum())
        rivals = len(spot.opponents) if spot.street else max(spot.callers + (spot.raises > 0), 1)
        self._strength = self._equity ** (1 / rivals)
        self.purpose = self._purpose()

    def summary(self) -> str:
        if self._raises:
            why = self._why_raise()
        elif self._action is ActionType.FOLD:
            why = self._why_fold()
        else:
            why = self._why_call() if self._spot.cost else self._why_check()
        return f"With {self.holding}{',' * (',' in self.holding)} {why}, so I {self._move()}."

    def _purpose(self) -> Purpose:
        spot, strength = self._spot, self._strength
        if not self._raises:
            more_to_come = self._could_raise and (spot.street < RIVER or (spot.behind and not spot.cost))
            strong = strength >= (TRAP if spot.street else TRAP_BEFORE_FLOP)
            if self._action is ActionType.FOLD or not strong:
                return "price"
            return "trap" if more_to_come else "value"
        if spot.street == PREFLOP:
            return "value" if strength >= AHEAD else "semi-bluff"
        drawing = self._outs >= REAL_DRAW
        if strength >= (WELL_AHEAD if drawing or spot.cost else AHEAD):
            return "value"
        return "semi-bluff" if drawing or (spot.street < RIVER and strength >= AHEAD) else "bluff"

    def _why_raise(self) -> str:
        spot = self._spot
        if spot.street == PREFLOP and not spot.raises:
            if spot.callers:
                limpers = "limpers" if spot.callers > 1 else "limper"
                return f"I would rather play a bigger pot than let the {limpers} in cheaply"
            return (
                "I have a hand worth playing from this seat"
                if self.purpose == "value"
                else "I can try for the blinds"
            )
        if self.purpose == "value":
            if self._equity < AHEAD:
                return "I win more than my share against so many"
            if self._edge.folds < -FIRM:
                return "I am ahead of someone who hates to fold"
            if spot.street == PREFLOP:
                return "I am ahead of the hands that raise here"
            if self._strength >= WELL_AHEAD:
                return "I beat most of what calls here"
            return "I am probably ahead" + (" and want no free cards" if spot.street < RIVER else "")
        if self.purpose == "semi-bluff":
            return f"I can win it now and still have {self._equity:.0%} if it is shown down"
        if self._edge.folds > FIRM / 2:
            return "I am behind, but they have been folding a lot"
        return (
            "I can only win by making better hands fold"
            if self._strength < NOTHING
            else "I may get a better hand to fold"
        )

    def _why_fold(self) -> str:
        if self._spot.street == PREFLOP and not self._spot.raises:
            return "I do not have enough to play from this seat"
        figures = f"I win about {self._equity:.0%} and need {self._price:.0%}"
        if self._equity < self._price:
            return figures
        if self._edge.honest > FIRM:
            return f"{figures}, but this player rarely bluffs"
        if self._spot.street < RIVER and self._spot.reach > self._spot.price:
            return f"{figures}, but I would often be bet off it before the showdown"
        return f"{figures}, but I have better hands to call this with"

    def _why_call(self) -> str:
        if self.purpose == "trap":
            return "I am far ahead and want to keep them in"
        if self._spot.street == PREFLOP and not self._spot.raises:
            return "I would like to see a cheap flop"
        figures = f"I win about {self._equity:.0%} and need {self._price:.0%}"
        if self._equity >= self._price:
            wild = self._edge.wild > FIRM
            return f"{figures} against someone who bets too big or too often" if wild else figures
        if self._spot.street < RIVER and self._spot.reach > self._spot.price:
            return f"{figures}, but I could win much more if I improve"
        return f"{figures}, but I cannot fold every time"

    def _why_check(self) -> str:
        if self.purpose == "trap":
            return "I am far ahead and want to let them bet"
        if self._spot.street == PREFLOP:
            return "I can see the flop for nothing"
        spot = self._spot
        if self._would_raise > 0.5:
            return "I often bet here, but not every time"
        if self._outs >= REAL_DRAW and (self._unmade or self._equity < AHEAD):
            return "I would welcome a free card"
        if (
            self._strength >= AHEAD
            and spot.earlier_aggressor in spot.opponents
            and spot.earlier_aggressor > spot.actor
        ):
            return "I can leave the betting to the player who bet last"
        if self._equity >= AHEAD:
            if spot.street == RIVER:
                return "I am often ahead, but little that is worse would call"
            return "I am often ahead but want to keep the pot small"
        if self._equity >= NOTHING:
            return "I would like a cheap showdown"
        return (
            "I am behind someone who will not fold"
            if self._edge.folds < -FIRM
            else "I have nothing worth betting"
        )

    def _move(self) -> str:
        context, raise_to = self._context, self._raise_to
        if not self._raises:
            return "call" if self._action is ActionType.ALL_IN else self._action.value
        in_front = next((seat.bet for seat in context.seats if seat.id == context.player_id), 0)
        if self._action is ActionType.ALL_IN or (
            context.stack is not None and raise_to == context.stack + in_front
        ):
            return "go all-in"
        if self._spot.price:
            return "raise" if raise_to is None else f"raise to {raise_to}"
        if raise_to is None or not context.pot or context.structure is Structure.FIXED_LIMIT:
            return "bet"
        return f"bet {_POT_SHARES[min(_POT_SHARES, key=lambda share: abs(share - raise_to / context.pot))]}"
