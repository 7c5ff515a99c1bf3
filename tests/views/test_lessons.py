import re

import pytest
from rich.console import Console

from poker_ai import TurnAction, kernel, register_strategy
from poker_ai.presenter.lessons import THINKING, Hint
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


@pytest.mark.slow
def test_leaving_shows_the_report_with_three_mistakes_dearest_first(evening):
    words = evening.parting_words()
    costs = [
        float(line.split("about ")[-1].split()[0]) for line in words if re.search("(saves|by) about", line)
    ]
    assert words[0] == "The coach's report on 8 hands" and words[1].startswith("You lost ")
    assert len(costs) == 3 and costs == sorted(costs, reverse=True)


def test_the_review_is_made_a_frame_at_a_time_and_changes_nothing(sit, advance):
    sitting = advance(sit(2), "turn")
    assert sitting.lessons.last_hand().title == "There is no hand of yours to review yet."
    while sitting.view.phase == "playing":
        stay = sitting.view.button("check", "call")
        sitting.move(stay.press()) if stay else sitting.world.bus.emit("poker.continue")
        sitting.world.update(2)
    before, frames = sitting.view.model_dump(), 0
    while sitting.lessons.last_hand().title == THINKING:
        sitting.lessons.work()
        frames += 1
    sheet = sitting.lessons.last_hand()
    assert frames > 20 and sheet.title == "Hand 1, as the coach saw it" and len(sheet.entries) == 4
    assert sitting.view.model_dump() == before


def test_a_bomb_pot_is_reviewed_and_so_is_a_fold_before_the_hand_is_over(sit, advance):
    sitting = sit(3)
    sitting.world.bus.emit("poker.dealRequest", {"bombPot": 4, "holeCards": {"you": "AsAd"}})
    advance(sitting, "between").lessons.work(None)
    assert len(sitting.lessons.last_hand().entries) == 3 and sitting.lessons.tally.hands == 1
    advance(sitting, "turn").move(TurnAction(action="fold"))
    sitting.lessons.work(None)
    assert sitting.view.phase == "playing" and sitting.lessons.last_hand().title.startswith("Hand 2,")


def test_a_hint_that_is_solved_takes_frames_and_goes_with_its_turn(sit, advance):
    sitting = advance(sit(2), "turn")
    while sitting.view.street != "turn":
        sitting.move(sitting.view.button("check", "call").press())
        advance(sitting, "turn")
    hint, frames = Hint(sitting.hud), 0
    hint.ask()
    while hint.is_pending:
        hint.work()
        frames += 1
    assert frames > 10 and sitting.view.button(hint.advice.action)
    sitting.move(sitting.view.button("check").press())
    assert hint.advice is None


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("v", ["Hand 1, as the coach saw it", "You checked."]),
        ("e", ["report on 1 hand", "The cards gave you"]),
    ],
)
def test_a_key_opens_a_page_of_the_coachs_and_holds_the_game(sit, advance, key, expected):
    game = ScreenGame(advance(sit(2), "between"), Console(), False)
    game.press(key)
    for _ in range(50):
        game.update(1)
    shown = "\n".join(row.plain for row in game.draw(80, 24).rows())
    assert all(text in shown for text in expected) and game.sitting.view.hand == 1
    game.press("escape")
    assert "coach" not in "".join(row.plain for row in game.draw(80, 24).rows())
