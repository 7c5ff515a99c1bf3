"""Traits, level and mood, each as the habits that it gives. A player's bias is their sum."""

from functools import lru_cache
from typing import NamedTuple

from poker_ai.brains.character.traits import Traits


class Bias(NamedTuple):
    """Habits, in log odds where nothing else is said. All zeros is the sound policy."""

    # Before the flop
    enters: float = 0.0  # an unraised pot
    forgets_position: float = 0.0  # 0 to 1: how far it enters with the same hands from every seat
    raises_first: float = 0.0  # rather than limps
    defends: float = 0.0  # goes on against a raise
    stays_in: float = 0.0  # the chance that it calls a raise once it has put chips in
    reraises: float = 0.0  # rather than calls
    # After it
    calls: float = 0.0
    suspects: float = 0.0  # a bluff: added to `calls` at a table of two, and less at a fuller one
    peels: float = 0.0  # the chance that it calls on the flop with anything
    chases: float = 0.0  # the chance that it calls with any draw
    bets: float = 0.0
    shy: float = 0.0  # the share that it leaves out of its late bets for value with one pair
    shows_strength: float = 0.0  # for each step in size: larger with a strong hand, and smaller with a weak
    # At any time
    presses: float = 0.0  # plays and bets more when it acts last, and less when it does not
    bluffs: float = 0.0  # below zero, the share of its bluffs that it leaves out
    timid: float = 0.0  # the share of its costly bluffs with no draw that it leaves out
    traps: float = 0.0
    sizes: float = 0.0
    recklessness: float = 0.0  # big blinds added to the stake that halves every habit
    forgets: float = 0.0  # 0 to 1: how far it ignores the habits that it has seen
    ignores_prizes: float = 0.0  # 0 to 1


UNBIASED = Bias()

# What a trait adds for the whole of its scale, counted from its middle.
# A loose player comes to the river with far more hands that are fit only to bluff, and so must be `timid`.
TRAITS = {
    "looseness": Bias(enters=3.8, defends=3.6, stays_in=1.0, peels=1.0, chases=1.0, calls=1.0, timid=5.0),
    "aggression": Bias(enters=0.5, raises_first=9.0, reraises=4.0, bets=4.0, shy=-2.5),
    "bluffing": Bias(bluffs=3.0),
    "stickiness": Bias(defends=0.8, calls=4.5),
    "trapping": Bias(raises_first=-2.2, traps=2.0),
    "sizing": Bias(sizes=1.0),
    "position": Bias(presses=2.0),
}
AGGRESSION_PROP = 0.6  # of the trait of that name
FULL_TILT = Bias(enters=0.9, defends=1.0, reraises=0.6, calls=0.7, bets=0.5, bluffs=0.35, recklessness=4)
FULL_GRUDGE = Bias(enters=0.4, defends=0.9, reraises=1.0, calls=0.8, bets=0.6, bluffs=0.4)
SPENT_ON_A_GRUDGE = 1.0, 0.4  # of that, at the least skill and at the most

# The levels. Each habit is sized by `tuning/duel.py` and the probes: large enough to lose to a better level,
# and small enough that the table still feels real. A `skill` between two levels is a blend of them.
EASY = Bias(
    enters=0.4,
    forgets_position=0.5,
    raises_first=-1.5,
    defends=0.6,
    stays_in=0.9,
    reraises=-0.6,
    calls=0.5,
    suspects=2.6,
    peels=0.5,
    chases=0.9,
    shy=0.9,
    shows_strength=0.8,
    bluffs=-0.55,
    timid=1.0,
    recklessness=7,
    forgets=1.0,
    ignores_prizes=0.9,
)
NORMAL = Bias(
    enters=0.15,
    forgets_position=0.03,
    raises_first=-0.35,
    defends=0.05,
    reraises=-0.2,
    calls=0.3,
    suspects=0.72,
    chases=0.4,
    shy=0.25,
    shows_strength=0.1,
    timid=0.3,
    recklessness=9,
    forgets=0.15,
)
LEVELS = (EASY, NORMAL, UNBIASED)


@lru_cache(maxsize=256)
def bias_of(traits: Traits, aggression: float, tilt: float, skill: float, grudge: float = 0.0) -> Bias:
    steps = len(LEVELS) - 1
    parts = [(level, max(1 - abs(skill * steps - step), 0)) for step, level in enumerate(LEVELS)]
    parts += [(habits, getattr(traits, trait) - 0.5) for trait, habits in TRAITS.items()]
    parts += [(TRAITS["aggression"], AGGRESSION_PROP * (aggression - 0.5)), (FULL_TILT, tilt)]
    most, least = SPENT_ON_A_GRUDGE
    parts += [(FULL_GRUDGE, grudge * (most + (least - most) * skill))] * bool(grudge)
    return Bias(*[sum([habits[at] * weight for habits, weight in parts]) for at in range(len(UNBIASED))])
