"""Playing a save on, and summing up all that came of it.

`played_on.json` has these sums as the release that wrote each save gave them. Its seats are played by
`baseline`, whose moves do not change when the strong brain does.
"""

from dataclasses import asdict

from poker_ai import PokerAI, PokerBetting, PokerHUD, habits
from tests.tables import Log

# How a game's own director ends the hand in "4-own-director", and then shows the loser's cards.
REST_OF_THE_HAND = [
    ("actionTaken", {"playerId": "ann", "action": "call", "paid": 20}),
    ("board", {"street": "turn", "cards": "Kc 7d 2s 9h"}),
    ("board", {"street": "river", "cards": "Kc 7d 2s 9h 3c"}),
    ("cardsShown", {"playerId": "bob", "cards": "6h 5h"}),
    ("cardsShown", {"playerId": "ann", "cards": "Qs Qd"}),
    ("handOver", {"winnerId": "ann", "stacks": {"ann": 126, "bob": 74}}),
]


def summed_up(world):
    """What was heard until the next hand but one was over, each HUD's view then, and what the NPCs knew."""
    log = Log(world)
    if not world.query(PokerBetting):
        for name, payload in REST_OF_THE_HAND:
            log.emit(name, **payload)
    while world.query(PokerBetting) and len(log.all("handOver")) < 2:
        world.update(1 / 8)
        assert world.frames < 10_000
    told = ("actionTaken", "board", "handOver", "moment", "say", "busted", "level", "error")
    return {
        "heard": [[name, wire] for name, wire in log.wire() if name in told],
        "views": {entity.name: hud.view.to_wire() for entity, hud in world.query(PokerHUD)},
        "habits": {
            seat_id: {id: asdict(seen) for id, seen in habits(world, seat_id).items()}
            for _, brain in world.query(PokerAI)
            for seat_id in (brain.seat_ids or ())[:1]
        },
    }
