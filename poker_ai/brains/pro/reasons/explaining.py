"""Which sentence explains a decision. Each is chosen by the figure that decided, and claims no more."""

from typing import Any, NamedTuple

import numpy as np

from poker_ai.brains.character.mood import TILTED
from poker_ai.brains.pro.bias.edge import Edge
from poker_ai.brains.pro.line.spot import PREFLOP, RIVER, Spot
from poker_ai.brains.pro.ranges.reads import Read
from poker_ai.brains.pro.sound.certainties import ANY_HAND_PAYS, is_committed
from poker_ai.brains.pro.sound.choices import Choices, Odds
from poker_ai.brains.pro.sound.preflop import is_a_matter_of_price
from poker_ai.brains.pro.sound.prize_risk import needed, pressures
from poker_ai.brains.sentences import REASONS, about_cards, percent
from poker_ai.hands import read_hand
from poker_ai.odds import pot_odds
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.protocol.reasoning import Purpose
from poker_ai.table import ActionType, Structure

# Equities against one opponent.
NOTHING, HALF, AHEAD, WELL_AHEAD, TRAP_BEFORE_FLOP, FAR_AHEAD = 0.25, 0.5, 0.52, 0.66, 0.7, 0.86
REAL_DRAW = 4  # outs
FIRM = 0.5  # a read that is worth saying aloud
OFTEN = 0.3  # of a player's chances to raise
CLOSE = 0.25  # the chance of the other choice
FOLDED_TO = 0.25  # pots
NEAR = 0.08  # of equity
SHORT = 25  # big blinds
FELT, HEAVY = 0.03, 0.08  # of equity: what the prizes add to a price
PLAYABLE = 0.58  # of equity against any hand: about the best fifth

_POT_SHARES = {
    0.15: "bet_little",
    0.25: "bet_quarter",
    1 / 3: "bet_third",
    0.5: "bet_half",
    2 / 3: "bet_two_thirds",
    0.75: "bet_three_quarters",
    1.0: "bet_pot",
    1.25: "bet_over_pot",
    1.6: "bet_over_pot",
    2.0: "bet_twice",
    2.5: "bet_over_twice",
}


class Figures(NamedTuple):
    """What went into a decision."""

    odds: Odds
    sound: Choices
    final: Choices
    edge: Edge
    raiser: Read
    held: int
    for_a_grudge: bool  # most of this move's chance comes of one


class Explanation:
    def __init__(
        self,
        spot: Spot,
        figures: Figures,
        context: NpcContext,
        action: ActionType,
        raise_to: float | None,
        raises: bool,
    ) -> None:
        self._spot, self._figures, self._context, self._edge = spot, figures, context, figures.edge
        self._action, self._raise_to = action, raise_to
        self._kind = RAISES if raises else FOLDS if action is ActionType.FOLD else STAYS
        hand, held = read_hand(context.hole_cards, context.community_cards), figures.held
        self.holding, self._outs = hand.phrase, hand.outs
        self._made = hand.made not in ("high_card", "playing_the_board")
        self._equity, self._strength = float(figures.odds.equity[held]), float(figures.odds.strength[held])
        self._price = pot_odds(context.pot, context.cost_to_call) if context.pot else spot.pot_odds
        self._unraised = spot.street == PREFLOP and not is_a_matter_of_price(spot)
        self._more_to_come = spot.street < RIVER and spot.reach > spot.price
        sound, final = (choices.chances[:RAISES, held].tolist() for choices in (figures.sound, figures.final))
        self._chances = [*final, 1 - sum(final)]
        self._sound = [*sound, 1 - sum(sound)]
        self._bent = self._sound[self._kind] < self._chances[self._kind] / 2  # the bias is most of the cause
        self.purpose = self._purpose()
        self._premium = needed(spot) - spot.pot_odds
        self.needed = self._needed_to_go_on() if self._kind == FOLDS else self._needed_for_the_prizes()

    def why(self) -> tuple[str, dict[str, Any]]:
        """A sentence's code, and its arguments."""
        if self._figures.for_a_grudge and self._kind != FOLDS and (self._kind == RAISES or self._spot.cost):
            code = "raise.grudge" if self._kind == RAISES else "call.grudge"
        elif self._kind == RAISES:
            code = self._why_open() if self._unraised else self._why_raise()
        elif self._kind == FOLDS:
            code = self._why_fold()
        else:
            code = self._why_call() if self._spot.cost else self._why_check()
        known = {
            "equity": percent(self._equity),
            "needed": percent(self.needed or self._price),
            "outs": self._outs,
            "rivals": self._rivals(),
            "to_one": int(1 / self._price - 1 + 1e-9) if self._price else 0,
        }
        args = {name: value for name, value in known.items() if f"{{{name}}}" in REASONS[code]}
        return code, {**about_cards(self._context), **args, **self._move()}

    def _purpose(self) -> Purpose:
        spot, strength = self._spot, self._strength
        if self._kind != RAISES:
            if self._kind == FOLDS or self._equity < (FAR_AHEAD if spot.street else TRAP_BEFORE_FLOP):
                return "price"
            may_bet = self._more_to_come or (spot.behind and not spot.cost)
            return "trap" if may_bet and self._figures.odds.sizes else "value"
        if spot.street == PREFLOP:
            return "value" if strength >= AHEAD else "semi-bluff"
        if strength >= (AHEAD if self._made and not spot.cost else WELL_AHEAD):
            return "value"
        return (
            "semi-bluff" if self._outs >= REAL_DRAW or (spot.street < RIVER and strength >= HALF) else "bluff"
        )

    def _needed_for_the_prizes(self) -> float | None:
        """For a call that clears a price which the prizes have raised: that price."""
        price = self._price + self._premium
        clears = self._kind == STAYS and not self._unraised and percent(self._equity) >= percent(price)
        return price if clears and self._premium >= FELT else None

    def _needed_to_go_on(self) -> float | None:
        """For a fold with more equity than the price: the equity at which its range begins to go on."""
        if percent(self._equity) < percent(self._price):
            return None
        felt = self._premium >= FELT or not self._more_to_come
        if felt and percent(self._equity) < percent(self._price + self._premium):
            return self._price + self._premium
        final = self._figures.final
        order = np.argsort(final.equity, kind="stable")
        folding = float(final.chances[FOLDS] @ final.share)
        at = int(final.share[order].cumsum().searchsorted(folding))
        edge = float(final.equity[order[min(at, len(order) - 1)]])
        return edge if percent(edge) > percent(self._equity) else None

    def _rivals(self) -> int:
        spot = self._spot
        return len(spot.opponents) if spot.street else spot.callers + 1

    def _why_open(self) -> str:
        spot = self._spot
        if self._bent:
            return "open.read" if self._edge.folds > FIRM / 2 else "open.habit"
        if self._leans():
            return "raise.prizes"
        if spot.reach <= SHORT * spot.big_blind and self._is_for_stacks():
            return "open.short"
        return "open.limper" if spot.callers else "open.worth_it"

    def _is_for_stacks(self) -> bool:
        spot, big_blind = self._spot, self._context.big_blind
        if self._raise_to and big_blind:
            return self._raise_to / big_blind >= spot.reach / spot.big_blind - 1e-6
        return self._figures.final.sizes[0] >= spot.reach

    def _leans(self) -> bool:
        """Whether it raises a modest hand at a player who has much more to lose than it has."""
        if self._strength >= AHEAD or not self._could_win_now():
            return False
        mine, his = pressures(self._spot)
        return his - mine >= HEAVY

    def _why_raise(self) -> str:
        street = self._spot.street
        if self.purpose == "value":
            if self._equity >= FAR_AHEAD and self._made and street:
                return "raise.far_ahead"
            if self._equity >= HALF:
                return "raise.pays_off" if self._edge.folds < -FIRM else "raise.ahead"
            if self._equity > 1 / (self._rivals() + 1):
                return "raise.share"
        if is_committed(self._spot):
            return "raise.committed"
        if self._leans():
            return "raise.prizes"
        if self._outs >= REAL_DRAW:
            return "raise.draw" if self._could_win_now() else "raise.small_draw"
        if (self._strength >= HALF and street) or self._spot.faces_an_all_in:
            return "raise.thin"
        if self._bent:
            return "bluff.read" if self._edge.folds > FIRM / 2 and self._equity < HALF else "bluff.habit"
        if street == PREFLOP:
            return "raise.pressure" if self._could_win_now() else "bluff.habit"
        return "bluff.nothing" if self._equity < NOTHING else "bluff.better"

    def _could_win_now(self) -> bool:
        """Whether the raise is large enough for anybody to fold to."""
        spot, context = self._spot, self._context
        added = spot.reach - spot.price
        if self._raise_to and context.pot and not spot.price:
            added = min(added, round(self._raise_to / context.pot * spot.pot))
        return not spot.faces_an_all_in and added >= FOLDED_TO * (spot.pot + spot.cost)

    def _why_fold(self) -> str:
        if not self._unraised and percent(self._equity) < percent(self._price):
            return "fold.price"
        if self._folds_for_the_prizes():
            return "fold.prizes"
        if self._bent:
            return "fold.read" if self._edge.honest > FIRM else "fold.habit"
        if self.needed and not self._unraised:
            return "fold.more_to_come" if self._more_to_come else "fold.margin"
        if self._chances[FOLDS] < 1 - CLOSE and (self._unraised or self._equity < self._price + NEAR):
            return "fold.close"
        if self._unraised:
            return (
                "fold.protect"
                if self._strength >= PLAYABLE and pressures(self._spot)[0] >= HEAVY
                else "fold.seat"
            )
        return "fold.awkward" if self._more_to_come else "fold.better_hands"

    def _folds_for_the_prizes(self) -> bool:
        """Whether it would go on for chips, and the prizes are much of what it needs above the price."""
        if not self.needed or self._unraised or self._premium < (self.needed - self._price) / 2:
            return False
        return self._equity >= self.needed - self._premium - 1e-9

    def _why_call(self) -> str:
        spot = self._spot
        if self.purpose == "trap":
            return "limp.trap" if self._unraised else "call.trap"
        if self._unraised:
            return "limp.habit" if self._bent else "limp.cheap"
        if self.needed:
            return "call.prizes"
        stubborn = self._sound[FOLDS] > 1 - self._chances[STAYS] / 2
        if percent(self._equity) >= percent(self._price):
            if self._edge.wild > FIRM and self._figures.raiser.at_least >= OFTEN:
                return "call.read"
            return "call.price"
        if 0 < self._price <= 2 * ANY_HAND_PAYS:
            return "call.any_hand"
        if stubborn:
            if self._context.tilt >= TILTED:
                return "call.tilt"
            if self._outs >= REAL_DRAW:
                return "call.chase"
            return "limp.habit" if self._more_to_come and not spot.street else "call.habit"
        return "call.improve" if self._more_to_come and (self._outs or not spot.street) else "call.defend"

    def _why_check(self) -> str:
        spot = self._spot
        if self.purpose == "trap":
            return "check.trap"
        if spot.street == PREFLOP:
            return "limp.free"
        if self._chances[RAISES] > HALF:
            return "check.mixed"
        if self._bent and self._equity >= HALF:
            return "check.passive" if self._equity >= WELL_AHEAD else "check.habit"
        if self._bent and not self._made:
            return "check.read" if self._edge.folds < -FIRM else "check.no_bluff"
        if self._outs >= REAL_DRAW and (not self._made or self._equity < HALF):
            return "check.free_card"
        raiser = spot.earlier_aggressor
        if (
            self._strength >= HALF
            and raiser in spot.opponents
            and raiser > spot.actor
            and spot.stacks[raiser]
            and not spot.checked_through
        ):
            return "check.to_raiser"
        if self._equity >= HALF:
            return "check.pot_control"
        return "check.showdown" if self._made and self._equity >= NOTHING else "check.behind"

    def _move(self) -> dict[str, Any]:
        context, raise_to = self._context, self._raise_to
        if self._kind != RAISES:
            return {"move": "call" if self._action is ActionType.ALL_IN else self._action.value}
        in_front = next((seat.bet for seat in context.seats if seat.id == context.player_id), 0)
        if self._action is ActionType.ALL_IN or (
            raise_to and context.stack and raise_to >= context.stack + in_front
        ):
            return {"move": "all_in"}
        if self._spot.price:
            return {"move": "raise"} if raise_to is None else {"move": "raise_to", "amount": raise_to}
        if raise_to is None or not context.pot or context.structure is Structure.FIXED_LIMIT:
            return {"move": "bet"}
        return {"move": _POT_SHARES[min(_POT_SHARES, key=lambda share: abs(share - raise_to / context.pot))]}
