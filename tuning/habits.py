"""Count what `pro` does at each size of table, for reads: `python -m tuning.habits --to FOLDER`."""

from pathlib import Path

import numpy as np

from poker_ai import PokerAI, PokerBetting, Traits, World, register_strategy
from poker_ai.brains.character import memory
from poker_ai.brains.personality import Personality
from poker_ai.brains.pro.ranges.reads import KINDS_OF_SPOT
from poker_ai.brains.pro.weights import Weights
from poker_ai.game.npcs.minds import Minds
from poker_ai.protocol.habits import OPENINGS, SIZE_CLASSES
from tuning.fits import fit_parser, with_part, write_weights

HANDS = {2: 4000, 3: 2500, 6: 2500, 9: 1200}
UNSEEN = np.array([3, 0.1, 1, 0.1, 0.02, 0.01, 0.01])  # added to the counts of wagers, some of which are few


def count(seats: int) -> dict[str, list[float]]:
    world = World(seed=f"habits {seats}")
    players = [{"id": f"p{seat}", "stack": 10_000} for seat in range(seats)]
    world.spawn("Table", PokerBetting(seats=players, small_blind=50, big_blind=100, reset_stacks=True))
    brain = world.spawn("Brain", PokerAI(personality="forgetful_pro", difficulty="hard"))
    for _ in range(HANDS[seats]):
        world.bus.emit("poker.dealRequest")
    seen = brain[Minds].memory.values()
    totals = {name: np.sum([h.spots.get(name, [0, 0, 0]) for h in seen], axis=0) for name in KINDS_OF_SPOT}
    rates = {name: counts / counts.sum() for name, counts in totals.items()}
    for opening in OPENINGS:
        counts = np.sum([h.wagers.get(opening, np.zeros(1 + SIZE_CLASSES)) for h in seen], axis=0) + UNSEEN
        rates[opening] = counts[::-1].cumsum()[-2::-1] / counts.sum()  # of a wager of each size or more
    shown = np.sum(
        [
            counts
            for h in seen
            for name, counts in h.tallies.items()
            if name.startswith(("light postflop", "light large"))
        ],
        axis=0,
    )
    return rates | {"light": shown[1:] / shown.sum()}


def main(fitted: Weights, to: Path) -> None:
    pro = Personality(Traits(), fitted)
    register_strategy(
        "forgetful_pro", lambda menu, context: pro(menu, context.model_copy(update={"memory": None}))
    )
    memory.HALVE_AT = memory.HALVE_WAGERS_AT = float("inf")  # every hand is to count alike
    tables = [count(seats) for seats in HANDS]
    habits = {name: np.round([table[name] for table in tables], 3) for name in tables[0]}
    write_weights(with_part(fitted, "habits", {"seats": list(HANDS), **habits}), to)


if __name__ == "__main__":
    main(**vars(fit_parser(__doc__).parse_args()))
