"""A personality written as a plug-in: it bullies whoever folds too much, and holds a grudge.

python examples/plugin_personality.py
poker-ai run SCENE --plugin examples/plugin_personality.py    # where SCENE names "bully"
"""

from poker_ai import (
    Decision,
    classify_starting_hand,
    estimate_equity,
    load_scene,
    pot_odds,
    register_strategy,
    weighted_pick,
)

TIMID = 0.55  # folds to more bets than this


@register_strategy("bully")
class Bully:
    def __call__(self, available, context):
        """Say what you mean: PokerAI makes it legal, and clamps the size."""
        rivals = [seat.id for seat in context.seats if not seat.folded and seat.id != context.player_id]
        price = pot_odds(context.pot, context.cost_to_call)
        equity = estimate_equity(context.hole_cards, context.community_cards)
        memory = context.memory or {}
        if context.state.get("grudge") in rivals:
            weights, why = {"raise": 1, "call": 2}, f"{context.state['grudge']} beat me last time"
        elif not context.community_cards and classify_starting_hand(context.hole_cards) == "trash":
            weights, why = {"fold": 1, "check": 1}, "These cards are trash"
        elif all(id in memory and memory[id].folds_to_bet > TIMID for id in rivals):
            weights, why = {"raise": 1}, "They fold too much"
        elif context.community_cards and equity < price:
            weights, why = {"fold": 1}, "The price is too high"
        else:
            weights, why = {"raise": 3, "call": 1, "check": 1}, "I like to press"
        action = weighted_pick(available, weights, context.rng)  # the seat's own stream: same seed, same game
        size = context.pot + 2 * context.cost_to_call
        return Decision(action, raise_to=size, reasoning={"summary": f"{why}.", "potOdds": price})

    def observe(self, name, event, state):
        """Hears what the seat may hear. `state` is the seat's own, and is saved with the game."""
        if name == "poker.holeCards":
            state["me"] = event.player_id
        elif name == "poker.showdown.resolved" and state.get("me") in event.hands:
            state["grudge"] = None if state["me"] in event.winner_ids else event.winner_ids[0]


def main():
    seats = [{"id": id, "stack": 200} for id in ("bully", "ann", "bob")]
    scene = {
        "Table": {"components": {"PokerHandEval": {}, "PokerBetting": {"seats": seats, "resetStacks": True}}},
        "Bully": {"components": {"PokerAI": {"seatIds": ["bully"], "personality": "bully"}}},
        "The rest": {"components": {"PokerAI": {}}},
    }
    world = load_scene(scene, seed=7)

    @world.bus.on("poker.reasoning")
    def think_aloud(event):
        if event.player_id == "bully":
            print(f"{event.reasoning.hand:7}{event.reasoning.summary}")

    for _ in range(20):
        world.bus.emit("poker.dealRequest")


if __name__ == "__main__":
    main()
