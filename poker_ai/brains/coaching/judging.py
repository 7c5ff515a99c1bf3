"""Which move the coach advises, and how much worse another move is."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from math import log
from typing import TYPE_CHECKING, NamedTuple, cast

from poker_ai.brains.answers import CALL, CHECK, FOLD, RAISE
from poker_ai.brains.character.traits import Traits
from poker_ai.brains.personality import Personality
from poker_ai.brains.stepping import Steps
from poker_ai.odds import icm
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.fields import Difficulty
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.table import ActionType, Option

if TYPE_CHECKING:
    from poker_ai.brains.pro import Policy

COACH_LEVEL = Difficulty.EXPERT

# The root mean square error of an estimated loss, in pots after a call, as measured by `python -m
# benchmarks.coach errors`. It grows with a bet's size, as the square root of `Judge.scale`.
ESTIMATED_ERROR, SOLVED_ERROR = 0.07, 0.035
# Multiples of that error. A loss under WITHIN is a good move, and one over CLEAR is a mistake. The
# benchmark's referee confirms 98% of the losses that are over CLEAR.
WITHIN, CLEAR = 0.7, 1.4
NEARLY_BEST = 0.025  # pots: the expected value that the advice may give up in order to be simpler
ERROR_OF_A_CALL = 0.3  # the error in a call's value is at most this share of the call's cost
LEAST_MISTAKE, LEAST_BLUNDER = 0.15, 4.0  # big blinds. A blunder loses that much on top of CLEAR errors
# The policy's probabilities are more precise than its values, so a move with probability SOUND is graded as
# good whatever its value.
SOUND, NOW_AND_THEN = 0.1, 0.03

OVERBET, OVERSIZED_OPEN = 1.2, 2.0  # pots, after the flop and before it
WILD = 4  # pots
PLAIN, SUBTLE, BLUFF, HUGE_BLUFF = range(4)  # how hard a move is for a learner to get right

_PRO = Personality(Traits.model_construct())


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_mistake(self) -> bool:
        return self in (Verdict.MISTAKE, Verdict.BLUNDER)


class Grade(NamedTuple):
    move: Option  # the move that was made, with equivalent raises merged
    loss: float  # in the context's money
    verdict: Verdict


def judging(menu: Sequence[ActionType], context: NpcContext, raise_to: float | None = None) -> Steps["Judge"]:
    """Build a Judge, yielding after each slice of work.

    Pass the size of any raise that will be graded as `raise_to`, because a solve needs it in its tree.
    """
    policy = yield from _PRO.preparing(menu, context, raise_to if _PRO.may_solve(context) else None)
    return Judge(policy, context)


class Judge:
    """One turn, as the coach sees it from the player's seat."""

    def __init__(self, policy: "Policy", context: NpcContext) -> None:
        self.policy, self.context = policy, context
        self._values, self._chances, self._kinds = policy.values, policy.row, policy.probabilities
        self._pot = context.pot + context.cost_to_call
        self._others = [seat for seat in context.seats if seat.id != context.player_id and not seat.folded]
        self._price = max([seat.bet for seat in self._others], default=context.cost_to_call)
        self._covers = max([seat.bet + seat.stack for seat in self._others], default=float("inf"))

    @cached_property
    def advice(self) -> Option:
        """The move that `pro` makes most often, unless a simpler one is nearly as good.

        It is never a bluff of more than the pot, whose value depends wholly on how often the opponents fold.
        """
        usual = max(self._values, key=self._how_usual)
        if self._hardness(usual) == HUGE_BLUFF:
            safer = [option for option in self._values if self._hardness(option) < HUGE_BLUFF]
            usual = max(safer, key=self._values.__getitem__, default=usual)
        if (hardness := self._hardness(usual)) == PLAIN:
            return usual
        least = self._values[usual] - NEARLY_BEST * self._pot * self.scale(usual)
        simpler = [
            option
            for option, value in self._values.items()
            if value >= least
            and self._hardness(option) < hardness
            and (self._chances[option] >= NOW_AND_THEN or (hardness == BLUFF and not self.is_a_raise(option)))
        ]
        return max(simpler, key=lambda each: (-self._hardness(each), *self._how_usual(each)), default=usual)

    @cached_property
    def reasoning(self) -> StrategyReasoning:
        """The brain's reasoning for the advice, with the coach's values so that they match the losses."""
        why, values = cast(StrategyReasoning, self.policy.explain(self.advice).reasoning), dict[str, float]()
        for option in sorted(self._values, key=lambda each: (each == self.advice, self._worth(each))):
            values[option.action.value] = self._worth(option)
        return why.model_copy(update={"values": values})

    @property
    def is_unraised(self) -> bool:
        """Whether it is before the flop, and nobody has raised."""
        context = self.context
        if context.history or context.seats:
            return not context.community_cards and not any(past.raise_to for past in context.history)
        return not context.community_cards and context.cost_to_call <= (context.big_blind or 0)

    def grade(self, made: Option) -> Grade:
        """Grade a move. Its loss is measured against the advice, so following a hint loses nothing."""
        move, advice = self._as_understood(made), self.advice
        chance, loss = self._chance_of(move), max(self._values[advice] - self._worth(move), 0)
        error = ESTIMATED_ERROR if self.policy.values_estimated else SOLVED_ERROR
        error *= self._pot * max(self.scale(move), self.scale(advice)) ** 0.5
        blind, cost = self.context.big_blind or 1, self.context.cost_to_call
        if cost and not (self.is_a_raise(move) or self.is_a_raise(advice)):
            error = min(error, ERROR_OF_A_CALL * cost)
        if move == advice:
            verdict = Verdict.BEST
        elif (chance >= SOUND or loss <= WITHIN * error) and (cost or move.action is not FOLD):
            verdict = Verdict.GOOD
        elif self._is_a_wild_bluff(move, chance):
            verdict = Verdict.BLUNDER
        elif loss <= max(CLEAR * error, LEAST_MISTAKE * blind):
            verdict = Verdict.INACCURACY
        elif loss - CLEAR * error < LEAST_BLUNDER * blind or self._hardness(advice) == BLUFF:
            verdict = Verdict.MISTAKE
        else:
            verdict = Verdict.BLUNDER
        return Grade(move, loss, verdict)

    def value_of(self, move: Option) -> float:
        return self._values[move] if move in self._values else self.policy.value_of(*move)

    def is_a_raise(self, move: Option) -> bool:
        return move.action not in (FOLD, CHECK, CALL)

    def is_an_overbet(self, move: Option) -> bool:
        return self.pots_raised(move) >= (OVERBET if self.context.community_cards else OVERSIZED_OPEN)

    def pots_raised(self, move: Option) -> float:
        """The amount raised, as a share of the pot, counting only what an opponent can call."""
        return max(min(move.raise_to or 0, self._covers) - self._price, 0) / (self._pot or 1)

    def scale(self, move: Option) -> float:
        """How much more widely a move's results spread than a call's do."""
        return float((1 + 2 * self.pots_raised(move)) ** 0.5)

    def in_prize_money(self, chips: float) -> float | None:
        """Convert chips to prize money, at what one more big blind is worth. None if there are no prizes."""
        context = self.context
        ids, blind = [seat.id for seat in context.seats], context.big_blind
        if not (context.payouts and blind and context.player_id in ids):
            return None
        stacks = [*(seat.stack + seat.paid for seat in context.seats), *(context.other_stacks or ())]
        me = ids.index(context.player_id)
        richer = [stack + blind * (seat == me) for seat, stack in enumerate(stacks)]
        return chips / blind * (icm(richer, context.payouts)[me] - icm(stacks, context.payouts)[me])

    def _how_usual(self, option: Option) -> tuple[float, float]:
        return self._kinds[option.action.value], self._chances[option]

    def _chance_of(self, move: Option) -> float:
        return self._chances[move] if move in self._chances else self.policy.chance_of(*move)

    def _worth(self, move: Option) -> float:
        """A move's expected value, capped if the policy seldom makes it.

        The networks overrate a move that they never make. The policy was trained at a known temperature, so a
        move's low probability gives a lower bound on its loss. Ordinary sizes of a raise count as one move.
        """
        from poker_ai.brains.pro.choosing import TEMPERATURE
        from poker_ai.brains.pro.turns import SELDOM

        value = self.value_of(move)
        chance = self._chance_of(move) if self.is_an_overbet(move) else self._kinds.get(move.action.value, 0)
        if move == self.advice or move.action is FOLD or chance >= SOUND or not self.policy.values_estimated:
            return value
        odds = (self._kinds[self.advice.action.value] + SELDOM) / (chance + SELDOM)
        return min(value, self._values[self.advice] - TEMPERATURE * log(odds) * self._pot * self.scale(move))

    def _is_a_wild_bluff(self, move: Option, chance: float) -> bool:
        """Whether the move is a huge bluff that the policy almost never makes.

        Its computed loss assumes that opponents fold as often as the brain does. One more call costs far
        more.
        """
        return chance < NOW_AND_THEN and self.pots_raised(move) >= WILD and self._hardness(move) == HUGE_BLUFF

    def _hardness(self, option: Option) -> int:
        if self.is_unraised:
            return SUBTLE if option.action is CALL else PLAIN
        purpose = self.policy.purpose(option.action)
        if self.context.community_cards and self.is_an_overbet(option):
            return SUBTLE if purpose == "value" else HUGE_BLUFF
        return BLUFF if purpose == "bluff" else SUBTLE if purpose in ("semi-bluff", "trap") else PLAIN

    def _as_understood(self, made: Option) -> Option:
        """Merge equivalent moves.

        All raises that put every opponent all-in are one move, and a raise that nobody has the chips to
        answer is a call.
        """
        if made.action is not RAISE or (made.raise_to or 0) < self._covers:
            return made
        if self._covers <= self._price:
            return Option(CALL if self.context.cost_to_call else CHECK)
        return next((each for each in self._values if (each.raise_to or 0) >= self._covers), made)
