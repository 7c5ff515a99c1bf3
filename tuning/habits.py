"""Count what `pro` does at each size of table, to measure reads against: `python -m tuning.habits`."""

import numpy as np

from poker_ai import PokerAI, PokerBetting, World, find_strategy, register_strategy
from poker_ai.brains.character import memory
from poker_ai.brains.pro.ranges.reads import KINDS_OF_SPOT
from poker_ai.game.npcs.minds import Minds
from tuning.shipping import ship

HANDS = {2: 4000, 3: 2500, 6: 2500, 9: 1200}


def count(seats: int) -> dict[str, list[float]]:
    world = World(seed=f"habits {seats}")
    players = [{"id": f"p{seat}", "stack": 10_000} for seat in range(seats)]
    world.spawn("Table", PokerBetting(seats=players, small_blind=50, big_blind=100, reset_stacks=True))
    brain = world.spawn("Brain", PokerAI(personality="forgetful_pro", difficulty="hard"))
    for _ in range(HANDS[seats]):
        world.bus.emit("poker.dealRequest")
    seen = brain[Minds].memory.values()
    totals = {name: np.sum([h.spots.get(name, [0, 0, 0]) for h in seen], axis=0) for name in KINDS_OF_SPOT}
    totals["bluffed"] = np.sum([habits.tallies["bluffed"] for habits in seen], axis=0)
    return {name: counts / counts.sum() for name, counts in totals.items()}


if __name__ == "__main__":
    pro = find_strategy("pro")
    register_strategy(
        "forgetful_pro", lambda menu, context: pro(menu, context.model_copy(update={"memory": None}))
    )
    memory.HALVE_AT = float("inf")  # every hand is to count alike
    tables = [count(seats) for seats in HANDS]
    ship(
        "habits", {"seats": list(HANDS), **{name: [table[name] for table in tables] for name in tables[0]}}, 3
    )
