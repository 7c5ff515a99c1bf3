import pytest
from rich.console import Console

from poker_ai import kernel, register_strategy
from poker_ai.views.lessons import THINKING
from poker_ai.views.terminal.screen import ScreenGame

pytestmark = pytest.mark.skipif(not kernel.can_solve(), reason="needs the C kernel")


@pytest.fixture
def evening(sit, advance):
    """Eight hands of calling a player who shoves every river, and has always had a good hand."""
    register_strategy("shoves_rivers", lambda _, context: "all_in" if context.street == "river" else "call")
    sitting = sit(2, stack=40, brain={"personality": "shoves_rivers"}, resetStacks=True)
    for _ in range(8):
        sitting.world.bus.emit("poker.dealRequest", {"holeCards": {"npc0": "AsAd"}})
        advance(sitting, "between")
    return sitting


def test_leaving_shows_at_most_three_mistakes_dearest_first(evening):
    words = evening.parting_words()
    costs = [float(line.split("cost ")[1].split()[0]) for line in words if "That cost" in line]
    assert words[0] == "Your dearest mistakes" and len(costs) == 3 and costs == sorted(costs, reverse=True)


def test_the_review_is_made_a_frame_at_a_time_and_changes_nothing(sit, advance):
    sitting = advance(sit(2), "turn")
    assert sitting.lessons.last_hand() == [["There is no hand of yours to review yet."]]
    advance(sitting, "between")
    before, frames = sitting.view.model_dump(), 0
    while sitting.lessons.last_hand() == [[THINKING]]:
        sitting.lessons.work()
        frames += 1
    heading, *choices = sitting.lessons.last_hand()
    assert frames > 20 and heading == ["Hand 1, as the coach saw it"] and len(choices) == 4
    assert sitting.view.model_dump() == before


def test_v_reviews_the_last_hand_on_the_screen_and_holds_the_game(sit, advance):
    game = ScreenGame(advance(sit(2), "between"), Console(), False)
    game.press("v")
    for _ in range(50):
        game.update(1)
    shown = "\n".join(row.plain for row in game.draw(80, 24).rows())
    assert "Hand 1, as the coach saw it" in shown and "You checked." in shown
    game.press("escape")
    assert "coach" not in "".join(row.plain for row in game.draw(80, 24).rows())
