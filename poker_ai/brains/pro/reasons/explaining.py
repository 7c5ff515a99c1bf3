"""Choosing the sentence that explains a decision.

A grudge, a read or a habit is named only if it accounts for most of the move's probability. Otherwise the
move is explained by its value. A sentence claims only what the figures show.
"""

from typing import Any, NamedTuple

from poker_ai.brains.character.mood import TILTED
from poker_ai.brains.character.quirks import Quirk
from poker_ai.brains.pro.choosing import Choices, chance_of
from poker_ai.brains.pro.equity import chance_of_a_tie, rivals_of
from poker_ai.brains.pro.line.spot import PREFLOP, RIVER
from poker_ai.brains.pro.prices import Prices
from poker_ai.brains.pro.reads import Read
from poker_ai.brains.sentences import QUIRK, REASONS, about_cards, about_peeks, percent
from poker_ai.cards import parse_cards
from poker_ai.hands import read_hand
from poker_ai.odds import pot_odds
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.protocol.reasoning import Purpose
from poker_ai.table import STREETS, ActionType, Structure

# These thresholds affect only the wording, never the move. The first are equities.
NOTHING, HALF, AHEAD, WELL_AHEAD, TRAP_BEFORE_FLOP, FAR_AHEAD = 0.25, 0.5, 0.52, 0.66, 0.7, 0.86
FAIR = 0.35
OFTEN_TIES = 0.15  # with this chance of a tie, a quoted equity is no longer near the chance of winning
PLAYABLE = 0.58  # equity against a random hand: about the best fifth of hands
FELT = 0.03  # prizes are mentioned only if they add this much to the equity that a call needs
REAL_DRAW = 4  # outs
FIRM = 0.5  # a read is mentioned only if it is this strong
OFTEN = 0.3  # how often a player must raise to be called a frequent raiser
# A fold is close if playing on has this probability, and a value within this many pots of 0.
CLOSE, NEARLY_LEVEL = 0.25, 0.04
# Pots: the least raise that can win a fold, and the stack below which a player is committed.
FOLDED_TO, POT_COMMITTED = 0.25, 0.3
SHORT = 25  # big blinds
NEXT_TO_NOTHING = 0.05  # big blinds
LONG_ODDS = 1 / 8
FEARS = 1.4  # a bubble factor at which a player has much to lose

# A bet is named by its share of the pot only if it is this near to it, and otherwise by its amount.
NEAR_A_SHARE = 0.06
_POT_SHARES = {
    0.25: "bet_quarter",
    1 / 3: "bet_third",
    0.5: "bet_half",
    2 / 3: "bet_two_thirds",
    0.75: "bet_three_quarters",
    1.0: "bet_pot",
    2.0: "bet_twice",
}
A_LITTLE, OVER_TWICE = 0.2, 2.4  # pots


class Figures(NamedTuple):
    """What went into a decision."""

    choice: Choices
    grudge_free: Prices
    read: Read | None  # the read on the bet or raise that the NPC faces
    held: int
    equity: float


class Explanation:
    def __init__(
        self, figures: Figures, context: NpcContext, action: ActionType, raise_to: float | None, raises: bool
    ) -> None:
        choice, turn, held = figures.choice, figures.choice.turn, figures.held
        self._spot = spot = turn.spot
        self._figures, self._context, self._action, self._raise_to = figures, context, action, raise_to
        self._kind = kind = RAISES if raises else FOLDS if action is ActionType.FOLD else STAYS
        hand = read_hand(context.hole_cards, context.community_cards)
        self.holding, self._outs = hand.phrase, hand.outs
        self._made = hand.made not in ("high_card", "playing_the_board")
        self._rivals = rivals_of(spot)
        self._equity = figures.equity
        self._strength = sum([float(turn.ranges[seat].equities[held]) for seat in self._rivals]) / len(
            self._rivals
        )
        self._price = pot_odds(context.pot, context.cost_to_call) if context.pot else spot.pot_odds
        self._unraised = spot.street == PREFLOP and not spot.raises and not turn.call_is_exact
        self._chances = [choice.chance_of(each, held) for each in (FOLDS, STAYS, RAISES)]
        self._is_bent = chance_of(turn.policy, kind, held) < self._chances[kind] / 2
        self._replies = sum(choice.replies.to_a_raise) if choice.replies else 0.0
        self.purpose = self._purpose()
        self.needed = self._price_with_prizes()

    def why(self) -> tuple[str, dict[str, Any]]:
        """A sentence's code, and its arguments."""
        if (self._kind == RAISES or (self._kind == STAYS and self._spot.cost)) and self._is_for_a_grudge():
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
            "rivals": len(self._rivals),
            "to_one": int(1 / self._price - 1 + 1e-9) if self._price else 0,
        }
        args = {name: value for name, value in known.items() if f"{{{name}}}" in REASONS[code]}
        if "equity" in args and self._may_tie():
            args["splits"] = True
        return code, self._about_the_hand(**args)

    def _may_tie(self) -> bool:
        held = tuple(map(int, parse_cards(self._context.hole_cards)))
        return chance_of_a_tie(self._figures.choice.turn, held) >= OFTEN_TIES

    def for_a_quirk(self, quirk: Quirk) -> tuple[str, dict[str, Any]]:
        return f"{QUIRK}.{quirk.id}", self._about_the_hand(**({"say": quirk.say} if quirk.say else {}))

    def disowned(self, cost: float) -> tuple[str, dict[str, Any]]:
        """The code and arguments for a move that the NPC would not make. `cost` is in big blinds."""
        if cost < NEXT_TO_NOTHING:
            return "not_its_choice_but_close", self._about_the_hand()
        return "not_its_choice", self._about_the_hand(cost=round(cost, 1) if cost < 10 else round(cost))

    def _about_the_hand(self, **args: Any) -> dict[str, Any]:
        return {**about_cards(self._context), **about_peeks(self._context), **args, **self._move()}

    def _purpose(self) -> Purpose:
        spot, strength = self._spot, self._strength
        if self._kind != RAISES:
            if self._kind == FOLDS or self._equity < (FAR_AHEAD if spot.street else TRAP_BEFORE_FLOP):
                return "price"
            may_bet = spot.has_more_betting or (spot.behind and not spot.cost)
            return "trap" if may_bet and spot.bounds() else "value"
        if spot.street == PREFLOP:
            return "value" if strength >= AHEAD else "semi-bluff"
        if strength >= (AHEAD if self._made and not spot.cost else WELL_AHEAD):
            return "value"
        return (
            "semi-bluff" if self._outs >= REAL_DRAW or (spot.street < RIVER and strength >= HALF) else "bluff"
        )

    def _is_for_a_grudge(self) -> bool:
        choice, grudge_free, _, held, _ = self._figures
        if grudge_free == choice.prices:
            return False
        without = Choices(choice.turn, grudge_free, choice.replies, choice.allowed)
        return without.chance_of(self._kind, held) < self._chances[self._kind] / 2

    def _price_with_prizes(self) -> float | None:
        """The equity that a call needs with prizes at stake.

        None unless that is clearly above the pot odds, and explains the move.
        """
        turn, held = self._figures.choice.turn, self._figures.held
        if not self._spot.has_prizes or self._unraised or self._kind == RAISES or len(self._rivals) > 1:
            return None
        equities, values = turn.ranges[self._rivals[0]].equities, turn.checked_down
        best = int(equities.argmax())
        other = held if equities[held] < equities[best] - 0.05 else int(equities.argmin())
        slope = float(values[best] - values[other]) / max(float(equities[best] - equities[other]), 1e-6)
        needed = min(float(equities[best]) - float(values[best]) / max(slope, 1e-6), 0.99)
        decides = (percent(self._equity) < percent(needed)) == (self._kind == FOLDS)
        return needed if needed - self._price >= FELT and decides and self._clears_the_price() else None

    def _clears_the_price(self) -> bool:
        return percent(self._equity) >= percent(self._price)

    def _fear(self, seat: int, of: int) -> float:
        gain, loss = self._spot.bubble_factors[:, seat, of].tolist()
        return float(loss / gain)

    def _leans(self) -> bool:
        """Whether the NPC is raising a modest hand into players who all risk much more prize money."""
        spot = self._spot
        if not spot.has_prizes or self._strength >= AHEAD or not self._could_win_now():
            return False
        return all(
            self._fear(seat, spot.actor) >= FEARS * self._fear(spot.actor, seat) for seat in spot.opponents
        )

    def _why_open(self) -> str:
        spot = self._spot
        if self._is_bent:
            return "open.read" if self._replies > FIRM / 2 else "open.habit"
        if self._leans():
            return "raise.prizes"
        if spot.effective_stack <= SHORT * spot.big_blind and self._is_for_stacks():
            return "open.short"
        return "open.limper" if spot.callers else "open.worth_it"

    def _is_for_stacks(self) -> bool:
        spot, big_blind = self._spot, self._context.big_blind
        if self._raise_to and big_blind:
            return self._raise_to / big_blind >= spot.effective_stack / spot.big_blind - 1e-6
        return not any(self._figures.choice.turn.sizes[:-1])

    def _why_raise(self) -> str:
        spot = self._spot
        if self.purpose == "value":
            if self._equity >= FAR_AHEAD and self._made and spot.street:
                return "raise.far_ahead"
            if self._equity >= HALF:
                return "raise.pays_off" if self._replies < -FIRM else "raise.ahead"
            if percent(self._equity) > percent(1 / (len(self._rivals) + 1)) + 1:
                return "raise.share"
        left = spot.effective_stack - spot.price
        if spot.cost and spot.street < RIVER and left < POT_COMMITTED * (spot.pot + spot.cost):
            return "raise.committed"
        if self._leans():
            return "raise.prizes"
        if self._outs >= REAL_DRAW:
            return "raise.draw" if self._could_win_now() else "raise.small_draw"
        # Quoting a low equity would not explain a raise.
        thin = "raise.thin" if self._equity >= FAIR else "bluff.habit"
        if (self._strength >= HALF and spot.street) or spot.faces_an_all_in:
            return thin
        if self._is_bent:
            return "bluff.read" if self._replies > FIRM / 2 and self._equity < HALF else "bluff.habit"
        if spot.street == PREFLOP:
            return "raise.pressure" if self._could_win_now() else thin
        return "bluff.nothing" if self._equity < NOTHING else "bluff.better"

    def _could_win_now(self) -> bool:
        """Whether the raise is large enough for anybody to fold to."""
        spot, context = self._spot, self._context
        added = spot.effective_stack - spot.price
        if self._raise_to and context.pot and not spot.price:
            added = min(added, round(self._raise_to / context.pot * spot.pot))
        return not spot.faces_an_all_in and added >= FOLDED_TO * (spot.pot + spot.cost)

    def _why_fold(self) -> str:
        spot, read = self._spot, self._figures.read
        if not self._unraised and not self._clears_the_price():
            is_honest = read and not read.at_least and min(read.leanings[RAISES], read.light) < -FIRM
            return "fold.read" if is_honest and self._made else "fold.price"
        if self.needed:
            return "fold.prizes"
        if self._is_bent:
            return "fold.habit"
        playing = self._figures.choice.values[STAYS:, self._figures.held].max()
        if self._chances[FOLDS] < 1 - CLOSE and abs(playing) < NEARLY_LEVEL:
            return "fold.close"
        if self._unraised:
            has_much_to_lose = max([self._fear(spot.actor, seat) for seat in spot.opponents]) >= FEARS
            return "fold.protect" if has_much_to_lose and self._strength >= PLAYABLE else "fold.seat"
        left = min(spot.effective_stack - spot.price, spot.stacks[spot.aggressor])
        is_deep = left >= POT_COMMITTED * (spot.pot + spot.cost)
        return "fold.awkward" if spot.has_more_betting and is_deep else "fold.better_hands"

    def _why_call(self) -> str:
        spot, read = self._spot, self._figures.read
        if self.purpose == "trap":
            return "limp.trap" if self._unraised else "call.trap"
        if self._unraised and spot.has_more_betting:
            return "limp.habit" if self._is_bent else "limp.cheap"
        if self.needed:
            return "call.prizes"
        choice, held = self._figures.choice, self._figures.held
        is_stubborn = choice.turn.policy[FOLDS, held] > 1 - self._chances[STAYS] / 2
        if self._clears_the_price() and not (is_stubborn and choice.values[STAYS, held] < 0):
            return "call.read" if read and read.excess > FIRM and read.at_least >= OFTEN else "call.price"
        if is_stubborn:
            if self._context.tilt >= TILTED:
                return "call.tilt"
            if self._outs >= REAL_DRAW:
                return "call.chase"
            wants_a_flop = spot.has_more_betting and not (spot.street or spot.faces_an_all_in)
            return "limp.habit" if wants_a_flop else "call.habit"
        if 0 < self._price <= LONG_ODDS:
            return "call.any_hand"
        return "call.improve" if spot.has_more_betting and (self._outs or not spot.street) else "call.defend"

    def _why_check(self) -> str:
        spot = self._spot
        if self.purpose == "trap":
            return "check.trap"
        if spot.street == PREFLOP:
            return "limp.free"
        if self._chances[RAISES] > HALF:
            return "check.mixed"
        if self._is_bent and self._equity >= HALF:
            return "check.passive" if self._equity >= WELL_AHEAD else "check.habit"
        if self._is_bent and not self._made:
            return "check.read" if self._replies < -FIRM else "check.no_bluff"
        if self._outs >= REAL_DRAW and (not self._made or self._equity < HALF):
            return "check.free_card"
        if self._strength >= HALF and self._last_bettor_is_to_come():
            return "check.to_raiser"
        if self._equity >= HALF:
            # A strong hand may yet check-raise, so it does not claim to be content with the pot.
            return "check.passive" if self._equity >= WELL_AHEAD and spot.behind else "check.pot_control"
        return "check.showdown" if self._made and self._equity >= NOTHING else "check.behind"

    def _last_bettor_is_to_come(self) -> bool:
        """Whether a player who bet or raised last on the street before has yet to act."""
        spot, raiser = self._spot, self._spot.aggressor
        before = STREETS[spot.street - 1]
        had_a_wager = any(past.street == before and past.raise_to for past in self._context.history)
        return had_a_wager and raiser in spot.opponents and raiser > spot.actor and spot.stacks[raiser] > 0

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
        pots = raise_to / context.pot
        for share, move in _POT_SHARES.items():
            if abs(pots / share - 1) <= NEAR_A_SHARE:
                return {"move": move}
        if A_LITTLE < pots < 1:
            return {"move": "bet_amount", "amount": raise_to}
        return {
            "move": "bet_little" if pots < 1 else "bet_over_pot" if pots < OVER_TWICE else "bet_over_twice"
        }
