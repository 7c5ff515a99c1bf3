"""A plug-in that stands on the strong brain: it plays like `pro`, but never bluffs the sheriff.

Run it alone, or give it to any command with `--plugin`.
"""

from poker_ai import load_scene, policy, register_strategy


@register_strategy("deputy")
def deputy(available, context):
    plan = policy(available, context)
    if "sheriff" in plan.ranges and plan.purpose("raise") != "value":
        plan = plan.without("raise")
    return plan.decide()


def main():
    seats = [{"id": "deputy", "stack": 200}, {"id": "sheriff", "stack": 200}]
    scene = {
        "Table": {"components": {"PokerBetting": {"seats": seats, "resetStacks": True}}},
        "Deputy": {"components": {"PokerAI": {"seatIds": ["deputy"], "personality": "deputy"}}},
        "Sheriff": {"components": {"PokerAI": {"seatIds": ["sheriff"], "personality": "calling_station"}}},
    }
    world = load_scene(scene, seed=3)

    @world.bus.on("poker.reasoning")
    def think_aloud(event):
        if event.player_id == "deputy":
            print(f"{event.reasoning.hand:<7} {event.reasoning.purpose:<6} {event.reasoning.summary}")

    for _ in range(12):
        world.bus.emit("poker.dealRequest")


if __name__ == "__main__":
    main()
