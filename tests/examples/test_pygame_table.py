import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

pygame = pytest.importorskip("pygame")

EXAMPLE = Path(__file__).parents[2] / "examples" / "pygame_table.py"


def test_the_example_is_played_by_clicks_below_the_games_own_banner(monkeypatch, capsys, caplog):
    from poker_ai.views.window import TableView

    draw, clicked, frames = TableView.draw, [], iter(range(2000))

    def draw_and_click(table, surface):
        draw(table, surface)
        next(frames)
        wanted = ("Walk away",) if table.hud.view.hand == 3 else ("check", "call")
        for name in set(wanted) & set(table.buttons):
            clicked.append(name)
            pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=table.buttons[name].center, button=1))

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(TableView, "draw", draw_and_click)
    monkeypatch.setattr(pygame, "Clock", lambda: SimpleNamespace(tick=lambda _: 1000))
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    assert capsys.readouterr().out.endswith("You walk away after hand 3.\n")
    assert (len(clicked) > 2, caplog.records) == (True, [])
