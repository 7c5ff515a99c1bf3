"""Fitting traits so that the brain, in a player's spots, makes each kind of move as often as he did."""

import math
from collections import deque
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from poker_ai.brains.character.traits import Traits
from poker_ai.brains.personality import Personality
from poker_ai.brains.pro.choosing import TEMPERATURE, Choices
from poker_ai.brains.pro.prices import TRAITS, Prices, prices_of
from poker_ai.brains.pro.pricing import prices_at
from poker_ai.brains.pro.turns import MOVES
from poker_ai.errors import HistoryError
from poker_ai.game.npcs.props import PokerAI
from poker_ai.history import HandHistory
from poker_ai.kernel.layout import Doubles
from poker_ai.lab.ghosts.evidence import RealChoice, chances_of, real_choices, with_his_holding
from poker_ai.lab.review.follower import Follower
from poker_ai.lab.review.players import Histories, hands_of
from poker_ai.protocol.fields import MAX_NAME_LENGTH, SKILL_OF, Difficulty
from poker_ai.protocol.habits import RAISES

MOST_HANDS = 1000  # only the latest are used: more would take longer, and hardly change the result
# Evidence nears its full weight over this many hands, so that a few odd choices cannot settle a trait.
FEW_HANDS = 100
FIRST_HANDS = 120  # the most hands that the first, rough fit uses
SPREAD = 0.2  # the prior standard deviation of a trait, which keeps a fit from few hands near 0.5
NUDGE, ROUNDS, DAMPING, LONGEST_STEP, SETTLED = 0.02, 12, 0.8, 0.2, 0.005
# A real player keeps to his prices less closely than the brain does. These temperatures, in pots, say how
# much one choice counts before the flop and after it.
TEMPERATURES = 1.5 * TEMPERATURE, 4 * TEMPERATURE
# For opens and for later bets: how far the log of the size moves as `sizing` goes from 0 to 1, and its
# standard deviation at any one `sizing`.
OPENS, BETS = (TRAITS["sizing"].open_size, 0.35), (1.2, 0.7)

OF_CHOICES = tuple(trait for trait in TRAITS if trait != "sizing")


class Evidence(NamedTuple):
    choice: Choices  # from `with_his_holding`
    kind: int
    # For a bet or raise: the log of its size relative to a `sizing` of 0.5, then the two numbers of OPENS or
    # BETS.
    size: tuple[float, float, float] | None


def learn_personality(
    histories: Histories, player: str, *, difficulty: str = Difficulty.NORMAL
) -> dict[str, Any]:
    """Fit a personality that plays as a recorded player did.

    It uses the player's latest 1,000 hands. With few hands, the result stays near an ordinary player.

    Args:
        histories: The hands, a single hand, or their PHH text.
        player: The player's name in the histories, in any letter case.
        difficulty: The level at which the personality should resemble the player.

    Returns:
        The data of a personality's file: `base`, each fitted trait, and `learnt`. That holds the `player`,
        the number of `hands` used, how `sure` the fit is from 0 to 1, and each trait's 95% margin in
        `margins`.

    Raises:
        HistoryError: The histories cannot be read, the player is in none of them, or no hand has both his
            cards and a choice of his.
        SceneError: There is no such difficulty.
    """
    level = PokerAI.read({"difficulty": difficulty}, "learn_personality").difficulty
    level = (
        Difficulty.HARD if level is Difficulty.EXPERT else level
    )  # `hard` has the same habits as `expert`, and is far quicker
    hands, traits = [*deque(hands_of(histories, player), MOST_HANDS)], dict.fromkeys(TRAITS, 0.5)
    # A hand's value depends on the player's range and sizes, so a first pass on a sample estimates those.
    for some in hands[:: len(hands) // FIRST_HANDS + 1], hands:
        by_hand = _evidence(some, Traits.read(traits, "a ghost"), level)
        trust = -math.expm1(-len(hands) / FEW_HANDS)
        if evidence := [each for hand in by_hand for each in hand]:
            sizing, sizing_variance = _fit_sizing(evidence, trust)
            values, variances = _fit_choices(evidence, traits, sizing, SKILL_OF[level], trust)
            traits = dict(zip((*OF_CHOICES, "sizing"), [*values.tolist(), sizing], strict=True))
    if not evidence:
        raise HistoryError(f"No hand has both the cards and a choice of {hands[-1][1]} to learn from.")
    spreads = dict(zip(traits, np.sqrt([*variances, sizing_variance]).tolist(), strict=True))
    learnt = {
        "player": hands[-1][1][:MAX_NAME_LENGTH],
        "hands": sum(map(bool, by_hand)),
        "sure": round(1 - sum(spreads.values()) / len(spreads) / SPREAD, 2),
        "margins": {trait: round(1.96 * spreads[trait], 2) for trait in TRAITS},
    }
    return {"base": "pro", **{trait: round(traits[trait], 3) for trait in TRAITS}, "learnt": learnt}


def _evidence(
    hands: list[tuple[HandHistory, str]], traits: Traits, level: Difficulty
) -> list[list[Evidence]]:
    follower, personality = Follower(), Personality(traits)
    return [
        [
            Evidence(with_his_holding(real), min(real.row, RAISES), _size(real, traits.sizing))
            for real in real_choices(follower.turns(history, id), personality, level)
        ]
        for history, id in hands
    ]


def _size(real: RealChoice, sizing: float) -> tuple[float, float, float] | None:
    """Return `Evidence.size` for a choice whose turn was computed with this `sizing`.

    It is None unless the move was an open before the flop, or a bet or raise after it, and not all-in.
    """
    turn, spot = real.choice.turn, real.choice.turn.spot
    if (
        not real.raise_to
        or not RAISES <= real.row < MOVES - 1
        or (not spot.street and (spot.raises or spot.callers))
    ):
        return None
    shares = real.choice.sizes[:-1, real.held] + 1e-6
    usual = (
        shares
        @ np.log([turn.sizes[row - RAISES] - spot.price for row in real.choice.raises[:-1]])
        / shares.sum()
    )
    slope, spread = BETS if spot.street else OPENS
    return math.log(real.raise_to - spot.price) - float(usual) + slope * (sizing - 0.5), slope, spread


def _fit_sizing(evidence: list[Evidence], trust: float) -> tuple[float, float]:
    """Fit the `sizing` trait by least squares. Return the trait and its variance."""
    size, slope, spread = np.array([each.size for each in evidence if each.size]).reshape(-1, 3).T
    spread = spread / trust**0.5
    precision = float(((slope / spread) ** 2).sum()) + SPREAD**-2
    return min(max(0.5 + float((size * slope / spread**2).sum()) / precision, 0), 1), 1 / precision


def _fit_choices(
    evidence: list[Evidence], start: dict[str, float], sizing: float, skill: float, trust: float
) -> tuple[Doubles, Doubles]:
    """Return the traits of OF_CHOICES and their variances, by Newton's method with a prior at 0.5."""
    choices, made = [each.choice for each in evidence], np.eye(3)[[each.kind for each in evidence]]
    traits, pull = np.full(len(OF_CHOICES), 0.5), np.eye(len(OF_CHOICES)) / (trust * SPREAD**2)
    nudged = [_prices(traits + NUDGE * one, 0.5, 1) for one in np.eye(len(traits))]
    # [choice, trait, kind of move]: how each trait moves the log odds of each kind.
    slopes = (
        np.array(
            [
                [prices_at(turn, each)[:, 0] / TEMPERATURES[turn.spot.street > 0] for each in nudged]
                for turn in [choice.turn for choice in choices]
            ]
        )
        / NUDGE
    )
    traits = np.array([start[trait] for trait in OF_CHOICES])
    for _ in range(ROUNDS):
        chances = chances_of(choices, _prices(traits, sizing, skill))
        centred = slopes - slopes @ chances[:, :, None]
        curvature = np.einsum("nik,njk,nk->ij", centred, centred, chances) + pull
        gradient = np.einsum("nik,nk->i", slopes, made - chances) - pull @ (traits - 0.5)
        free = np.flatnonzero(np.where(gradient > 0, traits < 1, traits > 0))  # skip traits stuck at 0 or 1
        steps = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
        longest = float(np.abs(steps).max(initial=0))
        traits[free] = (traits[free] + steps * min(DAMPING, LONGEST_STEP / max(longest, 1e-9))).clip(0, 1)
        if longest < SETTLED:
            break
    return traits, np.linalg.inv(trust * curvature).diagonal()


def _prices(traits: Iterable[float], sizing: float, skill: float) -> Prices:
    given: dict[str, Any] = dict(zip(OF_CHOICES, map(float, traits), strict=True))
    return prices_of(Traits.model_construct(sizing=sizing, **given), 0.5, 0, skill)
