"""Prices: the expected value that a character gives up to make a kind of move.

They are its biases. Those from its traits, level, mood and grudges are added together.
"""

from functools import lru_cache
from typing import NamedTuple

from poker_ai.brains.character.traits import Traits


class Prices(NamedTuple):
    """Bonuses to the value of moves, in pots. A negative one is a penalty. All zeros is `hard`."""

    # Before the flop
    enters: float = 0.0  # calls or raises in an unraised pot
    opens: float = 0.0  # raises in an unraised pot
    defends: float = 0.0  # calls or raises against a raise
    reraises: float = 0.0
    # After the flop
    continues: float = 0.0  # calls or raises against a bet
    chases: float = 0.0  # the same with a draw
    pays_off: float = 0.0  # the same with a hand that looks good, whatever the betting says
    bets: float = 0.0
    raises: float = 0.0
    bluffs: float = 0.0  # bets or raises with a weak hand
    # At any time
    traps: float = 0.0  # checks or calls with a strong hand, while there is betting to come
    presses: float = 0.0  # a bonus for raising in position, and a penalty out of position
    overbets: float = 0.0  # favours larger raises, in proportion to `Turn.units`
    # These fields are not prices
    carelessness: float = 0.0  # in pots: added to the temperature of his choice
    recklessness: float = 0.0  # big blinds, added to the most that any habit may cost
    open_size: float = 0.0  # the log of a factor on the size of his opening raises
    bet_size: float = 0.0  # the same for his other bets and raises
    forgets: float = 0.0  # 0 to 1: how far he ignores what he has seen of the others
    ignores_prizes: float = 0.0  # 0 to 1


NO_PRICES = Prices()

# The prices of each trait, which are multiplied by (trait - 0.5).
TRAITS = {
    "looseness": Prices(enters=0.325, defends=0.21, continues=0.08, chases=0.12),
    "aggression": Prices(enters=-0.06, opens=0.215, defends=-0.04, reraises=0.12, bets=0.2, raises=0.14),
    "bluffing": Prices(bluffs=0.25),
    "stickiness": Prices(defends=0.04, continues=0.18, pays_off=0.14),
    "trapping": Prices(traps=0.32),
    "sizing": Prices(overbets=0.25, open_size=1.3, bet_size=0.5),
    "position": Prices(presses=0.1),
}
AGGRESSION_PROP = 0.6  # the weight of PokerAI's `aggression` prop, relative to the trait of that name
FULL_TILT = Prices(0.08, 0.02, 0.06, 0.03, 0.05, bets=0.03, bluffs=0.03, carelessness=0.04, recklessness=1)
FULL_GRUDGE = Prices(0.04, 0.01, 0.05, 0.05, 0.05, bets=0.03, raises=0.03, bluffs=0.03)
SPENT_ON_A_GRUDGE = 1.0, 0.4  # the share of FULL_GRUDGE that applies at the lowest skill, and at the highest

# The levels. `tuning.amateurs` fits NORMAL to real amateurs, and EASY is a looser and more passive one.
NORMAL = Prices(
    opens=-0.019,
    defends=0.019,
    reraises=-0.021,
    continues=0.013,
    pays_off=-0.008,
    bets=0.006,
    raises=-0.003,
    bluffs=-0.035,
    traps=-0.019,
    carelessness=0.18,
    open_size=0.35,
    forgets=0.15,
)
EASY = Prices(
    enters=0.08,
    opens=-0.08,
    defends=0.07,
    reraises=-0.08,
    continues=0.07,
    chases=0.12,
    bets=0.025,
    raises=-0.04,
    bluffs=-0.11,
    overbets=-0.12,
    carelessness=0.3,
    recklessness=1,
    open_size=0.35,
    bet_size=-0.15,
    forgets=1.0,
    ignores_prizes=1.0,
)
LEVELS = (EASY, NORMAL, NO_PRICES)


def prices_of(traits: Traits, aggression: float, tilt: float, skill: float, grudge: float = 0.0) -> Prices:
    """A character's total prices. A `skill` between two levels blends their prices."""
    return _added_up(tuple([getattr(traits, trait) for trait in TRAITS]), aggression, tilt, skill, grudge)


@lru_cache(maxsize=256)
def _added_up(
    traits: tuple[float, ...], aggression: float, tilt: float, skill: float, grudge: float
) -> Prices:
    steps, (most, least) = len(LEVELS) - 1, SPENT_ON_A_GRUDGE
    parts = [(level, max(1 - abs(skill * steps - step), 0)) for step, level in enumerate(LEVELS)]
    parts += [(prices, trait - 0.5) for trait, prices in zip(traits, TRAITS.values(), strict=True)]
    parts += [(TRAITS["aggression"], AGGRESSION_PROP * (aggression - 0.5)), (FULL_TILT, tilt)]
    parts += [(FULL_GRUDGE, grudge * (most + (least - most) * skill))]
    return Prices(*[sum([prices[at] * weight for prices, weight in parts]) for at in range(len(NO_PRICES))])
