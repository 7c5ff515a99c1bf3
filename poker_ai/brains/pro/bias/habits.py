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
    peels: float = 0.0  # the chance that it calls on the flop with anything
    chases: float = 0.0  # the chance that it calls with any draw
    pays_off: float = 0.0  # the chance that it calls with any pair
    bets: float = 0.0
    bets_thin: float = 0.0  # with a hand that is only a little ahead
    shy_on_river: float = 0.0  # the share of its last bets that it leaves out, with all but a very strong hand
    shows_strength: float = 0.0  # for each step in size: larger with a strong hand, and smaller with a weak
    # At any time
    presses: float = 0.0  # plays and bets more when it acts last, and less when it does not
    bluffs: float = 0.0  # below zero, the share of its bluffs that it leaves out
    traps: float = 0.0
    sizes: float = 0.0
    recklessness: float = 0.0  # big blinds added to the stake that halves every habit
    forgets: float = 0.0  # 0 to 1: how far it ignores the habits that it has seen


UNBIASED = Bias()

# What a trait adds for the whole of its scale, counted from its middle.
TRAITS = {
    "looseness": Bias(enters=3.8, defends=4.0),
    "aggression": Bias(enters=0.5, raises_first=9.0, reraises=5.0, bets=4.0),
    "bluffing": Bias(bluffs=3.0),
    "stickiness": Bias(defends=0.8, calls=4.5),
    "trapping": Bias(raises_first=-3.0, traps=2.0),
    "sizing": Bias(sizes=1.0),
    "position": Bias(presses=2.0),
}
AGGRESSION_PROP = 0.6  # of the trait of that name
FULL_TILT = Bias(enters=0.9, defends=1.0, reraises=0.6, calls=0.7, bets=0.5, bluffs=0.35, recklessness=4)

# The levels, from the weakest: a `skill` between two of them is a blend.
EASY = Bias(
    enters=0.5,
    forgets_position=0.6,
    raises_first=-2.6,
    defends=0.7,
    reraises=-1.2,
    calls=1.0,
    chases=0.9,
    bets=-0.5,
    bets_thin=-3.0,
    shows_strength=1.0,
    bluffs=-0.8,
    recklessness=4,
    forgets=0.8,
)
NORMAL = Bias(
    enters=0.15,
    forgets_position=0.25,
    raises_first=-0.9,
    defends=0.3,
    reraises=-0.5,
    calls=0.5,
    chases=0.5,
    bets_thin=-1.5,
    shows_strength=0.5,
    bluffs=-0.4,
    forgets=0.3,
)
LEVELS = (EASY, NORMAL, UNBIASED)


@lru_cache(maxsize=256)
def bias_of(traits: Traits, aggression: float, tilt: float, skill: float) -> Bias:
    steps = len(LEVELS) - 1
    parts = [(level, max(1 - abs(skill * steps - step), 0)) for step, level in enumerate(LEVELS)]
    parts += [(habits, getattr(traits, trait) - 0.5) for trait, habits in TRAITS.items()]
    parts += [(TRAITS["aggression"], AGGRESSION_PROP * (aggression - 0.5)), (FULL_TILT, tilt)]
    return Bias(*[sum([habits[at] * weight for habits, weight in parts]) for at in range(len(UNBIASED))])
