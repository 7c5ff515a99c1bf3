from itertools import combinations

import pytest

from poker_ai.brains.registry import register_strategy
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.world import World
from poker_ai.protocol.reasoning import Decision
from poker_ai.views.places import places

pygame = pytest.importorskip("pygame")

from poker_ai.views.window import TableView, theme  # noqa: E402
from poker_ai.views.window.app import WindowGame  # noqa: E402
from poker_ai.views.window.layout import Layout  # noqa: E402
from poker_ai.views.window.painter import Painter  # noqa: E402

SIZES = [(640, 480), (800, 600), (1024, 768), (1280, 720), (1920, 1080), (3440, 1440), (700, 1200)]


@pytest.fixture(autouse=True)
def display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    yield
    pygame.quit()


class Player:
    """Plays a window by posted events."""

    def __init__(self, sitting, size=(960, 540)):
        self.sitting, self.game, self.screen = sitting, WindowGame(sitting), pygame.display.set_mode(size)

    def frame(self, seconds=0.0):
        self.game.frame(self.screen, seconds)

    def wait_for(self, *names, seconds=1.0):
        for _ in range(400):
            self.frame(seconds)
            if name := next((name for name in names if name in self.game.table.buttons), None):
                return name
        pytest.fail(f"no button of {names} came")

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.frame()

    def click(self, name):
        at = self.game.table.buttons[name].center
        self.post(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
        self.post(pygame.MOUSEBUTTONUP, pos=at, button=1)

    def type(self, text):
        for character in text:
            self.post(pygame.KEYDOWN, key=ord(character), unicode=character, mod=0)

    def pixels(self):
        return pygame.image.tobytes(self.screen, "RGB")


def test_a_tournament_is_played_to_its_end_by_clicks(sit):
    player = Player(sit(stack=40, blindSchedule=[{"hands": 1, "smallBlind": 5, "bigBlind": 10}]))
    while (name := player.wait_for("All-in", "raise", "call", "check", "Next hand", "Close")) != "Close":
        player.click(name)
        if name == "All-in":
            player.click("raise")
    player.click("Close")
    assert player.sitting.stopped and player.sitting.farewell.startswith(("You win the", "You finish"))


def test_slider_presets_and_digits_size_a_raise(sit):
    def raised_to(act):
        player = Player(sit())
        player.wait_for("slider")
        act(player)
        player.click("raise")
        return player.sitting.view.actions[0].amount

    def drag_past_the_end(player):
        player.post(pygame.MOUSEBUTTONDOWN, pos=player.game.table.buttons["slider"].center, button=1)
        player.post(pygame.MOUSEMOTION, pos=(5000, 0))
        player.post(pygame.MOUSEBUTTONUP, pos=(5000, 0), button=1)

    assert raised_to(lambda player: player.click("Pot")) == 7
    assert raised_to(lambda player: player.type("279\b")) == 27
    assert raised_to(drag_past_the_end) == 200
    assert 20 < raised_to(lambda player: player.click("slider")) < 60


def test_a_double_click_acts_once_however_fast_the_next_turn_comes(sit):
    player = Player(sit(2, options={"speed": 1000}))
    player.wait_for("call")
    player.click("call")
    player.wait_for("check", seconds=0.01)
    player.click("check")
    assert [a.label for a in player.sitting.view.actions if a.player_id == "you"] == ["call 1"]


def test_the_next_street_waits_for_the_chips_to_land(sit):
    player, continued = Player(sit(2)), []
    player.sitting.world.bus.on("poker.continue", continued.append)
    player.wait_for("call")
    player.click("call")
    frames = set()
    while not continued:
        player.frame(0.05)
        if player.sitting.view.waiting:
            frames.add(player.pixels())
    assert len(frames) > 4 and player.game.table.busy


def test_a_busted_player_rebuys_and_leaves_by_clicks(sit):
    sitting = sit(2)
    player = Player(sitting)
    cards = {"holeCards": {"you": "7c2d", "npc0": "AsAh"}, "board": "3c8d9hJsQs"}
    sitting.world.bus.emit("poker.dealRequest", cards)
    for name in ("All-in", "raise", "Rebuy for 200", "Leave", "Yes, leave"):
        player.click(player.wait_for(name))
    player.wait_for("Close")
    assert sitting.farewell == "You leave with 198 chips (-202)."


def test_other_seats_cards_change_no_pixel(sit):
    def film(cards):
        player = Player(sit(button="npc0"))
        player.sitting.world.bus.emit("poker.dealRequest", {"holeCards": {"you": "QdQc", "npc0": cards}})
        return [player.frame(0.3) or player.pixels() for _ in range(20)]

    frames = film("AsAh")
    assert frames == film("7c2d") and len(set(frames)) > 1


@register_strategy("window_test_reader")
def reader(available, context):
    only_aces = {"weights": [1.0] + [0.0] * 168, "likely": {"aces\x00\x1b": 1.0}}
    reasoning = {
        "summary": "A very long thought, 東京 ♠ " * 200,
        "equity": 7.0,
        "potOdds": -1.0,
        "probabilities": {f"move {n}": n - 2.0 for n in range(30)},
        "ranges": {"you": only_aces, "nobody": {"weights": [], "likely": {}}},
    }
    return Decision("call", reasoning=reasoning)


@pytest.mark.parametrize("size", [(1280, 720), (640, 480), (90, 70)])
def test_odd_names_and_reasoning_are_drawn_at_any_size(sit, size):
    names = ["[red]x\x00", "\x1b[2J\u200b", "W" * 200]
    brain = {"personality": "window_test_reader"}
    player = Player(sit(4, seat=None, names=names, stack=10**14, brain=brain), size)
    player.click(player.wait_for("seat npc2"))
    first = player.pixels()
    panel = player.screen.subsurface(size[0] * 3 // 4, 0, size[0] // 4, size[1])
    assert pygame.mask.from_threshold(panel, theme.Palette().panel, (1, 1, 1)).count() > 0
    player.click("next range")
    assert player.pixels() != first


def test_a_hint_shows_in_the_panel_and_changes_no_game(sit):
    player = Player(sit(), (1280, 720))
    player.wait_for("hint")
    before, view = player.pixels(), player.sitting.view.model_dump()
    player.type("h")
    assert (player.pixels() != before, player.sitting.view.model_dump()) == (True, view)


def test_the_table_plays_under_a_games_own_director_in_its_own_words():
    world, moves = World(1), []
    table = TableView(world, world.spawn("Player", PokerHUD(seat_id="you"))[PokerHUD])
    world.bus.on("poker.turnAction", moves.append)
    screen = pygame.display.set_mode((960, 540))
    table.draw(screen)
    context = {"holeCards": "AsKs", "communityCards": "2c7d9h", "pot": 2.5}
    menu = {"playerId": "you", "actions": ["check", "bet", "all_in"], "context": context}
    world.bus.emit("poker.actionRequired", menu)
    for name in ("hint", "all_in"):
        table.draw(screen)
        assert table.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=table.buttons[name].center, button=1))
    assert [move.to_wire() for move in moves] == [{"playerId": "you", "action": "all_in", "word": "all_in"}]


def test_buttons_follow_a_resize(sit):
    player = Player(sit())
    player.wait_for("fold")
    player.screen = pygame.display.set_mode((700, 900))
    player.frame()
    buttons = list(player.game.table.buttons.values())
    assert all(player.screen.get_rect().contains(rect) for rect in buttons)
    assert not any(a.colliderect(b) for a, b in combinations(buttons, 2))
    player.click("fold")
    assert player.sitting.view.seat("you").folded


@pytest.mark.parametrize("seats", range(2, 11))
def test_nothing_on_the_table_overlaps_or_leaves_the_stage(sit, seats):
    view = sit(seats).view
    for size in SIZES:
        layout = Layout(size)
        boxes = [layout.seat(place) for _, place in places(view)]
        parts = [layout.board, layout.pot, *(part for box in boxes for part in (box.whole, box.bet))]
        assert [(a, b) for a, b in combinations(parts, 2) if a.colliderect(b)] == []
        assert all(layout.stage.inflate(1, 1).contains(part) for part in parts)


def test_keys_show_a_hand_and_sit_out(sit):
    player = Player(sit())
    player.wait_for("fold")
    player.type("f")
    player.wait_for("Show my cards")
    player.type("s")
    assert player.sitting.view.seat("you").shown
    before = player.pixels()
    player.type("o")
    assert player.sitting.sitting_out and player.pixels() != before


def test_the_turn_clock_is_drawn(sit, monkeypatch):
    player, drawn, pill = Player(sit(turnTime=20)), [], Painter.pill
    player.wait_for("fold", seconds=0.05)
    player.sitting.world.update(player.sitting.view.turn_seconds_left - 6.5)
    monkeypatch.setattr(
        Painter, "pill", lambda self, words, *a, **k: drawn.append(words) or pill(self, words, *a, **k)
    )
    player.frame()
    assert "Your turn · 7 s" in drawn
