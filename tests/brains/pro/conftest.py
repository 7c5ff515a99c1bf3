import pytest

from poker_ai import load_scene


@pytest.fixture(scope="session")
def play():
    """Play hands, and return every event as (name, event). No error or rejection is allowed."""

    def run(brains, hands, *, seed=1, stacks=None, **table):
        stacks = stacks or [200] * len(brains)
        seats = [{"id": f"p{place}", "stack": stack} for place, stack in enumerate(stacks)]
        scene = {"Table": {"components": {"PokerBetting": {"seats": seats, "resetStacks": True, **table}}}}
        for place, brain in enumerate(brains):
            props = {"personality": brain} if isinstance(brain, str) else brain
            scene[f"p{place}"] = {
                "components": {"PokerAI": {"difficulty": "hard", "seatIds": [f"p{place}"], **props}}
            }
        world, events = load_scene(scene, seed=seed), []
        world.bus.on("*", lambda name, event: events.append((name, event)))
        for _ in range(hands):
            world.bus.emit("poker.dealRequest")
        assert [event for name, event in events if name in ("poker.error", "poker.rejected")] == []
        assert sum(name == "poker.handOver" for name, _ in events) == hands
        return events

    return run


@pytest.fixture(scope="session")
def turns(play):
    """Play hands, and return each of one seat's turns as (menu, answer)."""

    def run(brains, hands, seat="p0", **more):
        events = play(brains, hands, **more)
        menus, answers = (
            [e for name, e in events if name == kind] for kind in ("poker.actionRequired", "poker.turnAction")
        )
        pairs = [pair for pair in zip(menus, answers, strict=True) if seat in (None, pair[0].player_id)]
        assert pairs, "a loop over no turns would check nothing"
        return pairs

    return run
