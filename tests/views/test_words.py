"""The presenter's words, which every view draws."""

from collections import Counter

import pytest

from poker_ai import PokerHUD, StrategyReasoning, load_scene
from poker_ai.brains.coaching.sentences import big_blinds
from poker_ai.language import ENGLISH, find_language
from poker_ai.presenter.narration import results
from poker_ai.presenter.thoughts import latest_thought
from tests.shipping.conftest import RUSSIAN
from tests.tables import Table


def test_each_pot_is_told_with_its_winners():
    table = Table([20, 500, 500])
    hud = table.world.spawn("HUD", PokerHUD(seat_id="p3"))[PokerHUD]
    table.deal("AsKd", "AhKc", "7c2d", board="AdKh9s4c3s")
    table.play("p3 200, p1 call, p2 call").check_down()
    hand = "Two pair, Aces and Kings"
    assert results(hud.view) == [f"p1 and p2 split 60: {hand}", f"p2 wins 360 on the side: {hand}"]


def test_a_loss_has_the_plural_form_of_its_language(tmp_path):
    (tmp_path / "ru.po").write_text(RUSSIAN, encoding="utf-8")
    russian = find_language(tmp_path / "ru.po")
    assert [big_blinds(ENGLISH, loss) for loss in (1.02, 1.5, 0.04)] == [
        "1 big blind",
        "1.5 big blinds",
        "0.04 big blinds",
    ]
    assert [big_blinds(russian, loss) for loss in (21, 3, 311, 1.5)] == [
        "21 блайнд",
        "3 блайнда",
        "311 блайндов",
        "1,5 блайнда",
    ]


@pytest.mark.parametrize(
    ("move", "equity", "shown"),
    [("fold", 0.6, ""), ("fold", 0.2, "Wins 20%"), ("call", 0.2, ""), ("call", 0.6, "Wins 60%")],
)
def test_the_price_is_always_shown_and_equity_never_against_the_move(move, equity, shown):
    table = Table([200] * 3)
    view = table.world.spawn("HUD", PokerHUD(reveal_all=True))[PokerHUD].view
    table.deal().play(f"p3 {move}")
    view.seat("p3").reasoning = StrategyReasoning(equity=equity, pot_odds=0.4, values={"call": -3, "fold": 0})
    thought = latest_thought(view)
    assert (thought.odds.equity_text, thought.odds.price_text) == (shown, "A call must win 40%")
    assert [(row.label, row.worth) for row in thought.moves] == [("Fold", "0"), ("Call", "-1.5")]


def test_no_npc_wears_a_phrase_out():
    world, said = load_scene("saloon", seed=1), Counter()
    world.bus.on(
        "poker.actionRequired",
        lambda menu: (
            menu.player_id == "you" and world.bus.emit("poker.turnAction", {"action": menu.actions[0]})
        ),
    )
    world.bus.on(
        "poker.reasoning",
        lambda why: said.update(
            (why.player_id, each) for each in why.reasoning.summary.rstrip(".").split(". ")
        ),
    )
    for _ in range(40):
        world.bus.emit("poker.dealRequest")
    assert said.total() > 400 and max(said.values()) <= 7
