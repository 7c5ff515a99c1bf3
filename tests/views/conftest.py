import pytest

from poker_ai.game.scenes.loading import load_scene
from poker_ai.presenter.sitting import Sitting
from poker_ai.views.moves import read_move

NAMES = ["Doc", "Kate", "Judge", "Dusty", "Wild Bill", "Ada", "Boone", "Cleo", "Deacon"]


@pytest.fixture
def sit():
    """A sitting at a table of `size`, with the player on the button. No listener or system may fail."""

    def make(size=3, *, seat="you", stack=200, seed=1, names=NAMES, brain=None, options=None, **props):
        seats = [{"id": f"npc{i}", "name": names[i], "stack": stack} for i in range(size - 1)]
        ai = {"seatIds": [s["id"] for s in seats], "personality": "always_call", **(brain or {})}
        seats.append({"id": "you", "name": "You", "stack": stack})
        parts = {"PokerHandEval": {}, "PokerBetting": {"seats": seats, **props}, "PokerAI": ai}
        world = load_scene({"name": "Test", "entities": {"Table": {"components": parts}}}, seed=seed)
        world.bus.on("poker.error", lambda error: pytest.fail(error.message))
        return Sitting(world, seat, **(options or {}))

    return make


@pytest.fixture
def advance():
    """Step a sitting to one of some stages, making the move `word` at each turn on the way."""

    def run(sitting, *stages, word="c"):
        for _ in range(5000):
            if sitting.stage == "turn" and "turn" not in stages:
                sitting.move(read_move(word, sitting.view))
            else:
                sitting.step()
            if sitting.stage in stages:
                return sitting
        pytest.fail(f"never came to {stages}")

    return run
