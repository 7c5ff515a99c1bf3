import json
import os
import re
import signal
import sys
import time

import pytest

from poker_ai.cli import main, play
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.saves import load_game

LEVELS = [{"hands": 1, "smallBlind": 5, "bigBlind": 10}]

INTERRUPTS_ITSELF = """
import signal
from poker_ai import register_strategy

@register_strategy("rude")
def rude(available, context):
    signal.raise_signal(signal.SIGINT)
    context.state["finished"] = True
    return "call"
"""


@pytest.fixture
def scene(tmp_path):
    def write(size=3, personality="always_call", **props):
        seats = [{"id": f"npc{i}", "name": f"[red]x{i}\x1b[2J", "stack": 40} for i in range(size - 1)]
        brain = {"seatIds": [seat["id"] for seat in seats], "personality": personality}
        betting = {"seats": [*seats, {"id": "you", "name": "You", "stack": 40}], **props}
        parts = {"PokerHandEval": {}, "PokerBetting": betting, "PokerAI": brain}
        (tmp_path / "t.json").write_text(json.dumps({"name": "T", "entities": {"T": {"components": parts}}}))
        return "t.json"

    return write


def saved_view(path):
    return load_game(path).entity("Player")[PokerHUD].view


class Terminal:
    """`poker-ai play` on a real pseudo-terminal, as a player sees it."""

    def __init__(self, folder, words, env, size):
        pexpect, pyte = pytest.importorskip("pexpect"), pytest.importorskip("pyte")
        self.errors = pexpect.TIMEOUT, pexpect.EOF
        self.screen, self.raw = pyte.Screen(*size), b""
        self.stream = pyte.ByteStream(self.screen)
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
        env = {**inherited, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **env}
        command = ["-m", "poker_ai", "play", *words, "--speed", "100"]
        self.child = pexpect.spawn(sys.executable, command, cwd=folder, env=env, dimensions=size[::-1])

    def wait_for(self, pattern):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            try:
                data = self.child.read_nonblocking(65536, 0.05)
            except self.errors:
                if found := re.search(pattern, "\n".join(self.screen.display)):
                    return found[0]
            else:
                self.raw += data
                self.stream.feed(data)
        pytest.fail(f"{pattern} never came:\n" + "\n".join(self.screen.display))

    def exit_status(self):
        self.raw += self.child.read()
        self.child.close()
        return self.child.exitstatus


@pytest.fixture
def terminal(tmp_path):
    if os.name == "nt":
        pytest.skip("Windows has no pseudo-terminals")
    opened = []

    def start(*words, env=None, size=(80, 24)):
        opened.append(Terminal(tmp_path, words, env or {}, size))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)


def test_a_tournament_is_played_to_its_end_in_a_terminal(terminal, scene, tmp_path):
    game = terminal(scene(10, blindSchedule=LEVELS), "--seed", "1")
    game.wait_for("Your turn")
    assert all(f"[red]x{i}" in "".join(game.screen.display) for i in range(9))
    assert any(cell.fg == "d70000" or cell.bg == "ffffff" for cell in game.screen.buffer[14].values())
    game.child.send("r3\r")
    game.wait_for("the least is 20")
    game.child.send("max\r")
    while (prompt := game.wait_for(r"Your turn|next hand|You finish|You win the")).startswith(
        ("Your", "next")
    ):
        game.child.send("a\r" if prompt == "Your turn" else "\r")
    game.child.send("\r")
    assert game.exit_status() == 0
    assert re.search(rb"\x1b\[\?1049l.*You (finish|win)", game.raw, re.DOTALL)
    assert [path.name for path in tmp_path.iterdir()] == ["t.json"]


def test_ctrl_c_saves_and_load_asks_the_same_turn_again(terminal, scene, tmp_path):
    game = terminal(scene(), "--seed", "1")
    game.wait_for("Your turn")
    game.child.send("c")
    game.wait_for(r"\[c\] check")
    before = game.screen.display
    game.child.sendintr()
    assert game.exit_status() == 130
    assert b"Resume with: poker-ai play --load t.save.json" in game.raw
    game = terminal("--load", "t.save.json")
    game.wait_for("Your turn")
    assert game.screen.display == before
    game.child.send("c")
    game.wait_for("Turn: ")
    game.child.send("q")
    assert (game.exit_status(), saved_view(tmp_path / "t.save.json").street) == (0, "turn")


def test_a_terminal_without_glyphs_or_colour_gets_a_plain_table(terminal):
    game = terminal("heads_up", "--seed", "1", env={"LC_ALL": "C", "NO_COLOR": "1"})
    game.wait_for(r"You have \w+[shcd] \w+[shcd]")
    assert game.raw.isascii() and not re.search(rb"[\[;](3[0-8]|4[0-8])[;m]", game.raw)


def test_a_small_terminal_gets_lines_and_ctrl_c_saves_there_too(terminal, scene, tmp_path):
    game = terminal(scene(), size=(60, 20))
    game.wait_for("Your turn: f fold")
    game.child.sendintr()
    assert (game.exit_status(), saved_view(tmp_path / "t.save.json").to_act) == (130, "you")


def test_closing_the_terminal_saves(terminal, scene, tmp_path):
    game = terminal(scene())
    game.wait_for("Your turn")
    game.child.kill(signal.SIGHUP)
    assert (game.exit_status(), saved_view(tmp_path / "t.save.json").to_act) == (129, "you")


def test_ctrl_c_inside_an_event_lets_the_event_finish(poker_ai_command, scene, tmp_path):
    (tmp_path / "rude.py").write_text(INTERRUPTS_ITSELF)
    first = poker_ai_command("play", scene(personality="rude"), "--plugin", "rude.py", stdin="c\nc\n")
    assert (first.returncode, first.stderr) == (130, "")
    assert first.stdout.endswith("poker-ai play --load t.save.json --plugin rude.py\n")
    saved = (tmp_path / "t.save.json").read_text()
    assert '"finished":true' in saved and '"pending":[]' in saved
    without = poker_ai_command("play", "--load", "t.save.json", stdin="")
    assert (without.returncode, "plug-in" in without.stderr) == (2, True)


def test_a_pipe_plays_and_its_end_saves(poker_ai_command, scene, tmp_path):
    played = poker_ai_command("play", scene(), stdin="\ufeffx\r\nh\nRaise 5\n")
    assert (played.returncode, "\x1b" in played.stdout) == (0, False)
    for words in ("You cannot check", "Hint: ", "You raise to 5", "[red]x0\\x1b[2J calls 4"):
        assert words in played.stdout
    assert saved_view(tmp_path / "t.save.json").pot == 15


def test_a_pipe_of_nonsense_stops(poker_ai_command, scene):
    played = poker_ai_command("play", scene(), stdin="y\n" * 1000)
    assert (played.returncode, played.stdout.count("is not a move")) == (0, 20)


def test_a_newcomer_buys_in_and_leaves_with_his_chips(poker_ai_command, scene):
    played = poker_ai_command("play", scene(), "--seat", "ann", "--buy-in", "75", "--seed", "1", stdin="l\n")
    assert "Guest" in played.stdout and played.stdout.endswith("You leave with 74 chips (-1).\n")


def test_watching_shows_every_card_and_thought_and_saves_nothing(poker_ai_command, tmp_path):
    runs = [poker_ai_command("play", "saloon", "--watch", "--seed", "5", "--hands", "2") for _ in range(2)]
    assert runs[0].stdout == runs[1].stdout
    assert len(re.findall(r": \d+ \w+[♠♥♣♦] \w+[♠♥♣♦]\n", runs[0].stdout)) == 12
    assert ("starting hand" in runs[0].stdout, list(tmp_path.iterdir())) == (True, [])


def test_the_window_plays_and_saves(poker_ai_command, scene, tmp_path):
    pytest.importorskip("pygame")
    words = ["--window", "--watch", "--hands", "1", "--speed", "100", "--save", "w.json"]
    played = poker_ai_command("play", scene(), *words, env={"SDL_VIDEODRIVER": "dummy"})
    assert (played.returncode, played.stderr, saved_view(tmp_path / "w.json").phase) == (0, "", "over")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ([], "Name a scene"),
        (["salon"], 'Did you mean "saloon"'),
        (["saloon", "--seat", "npc9"], "There is no seat"),
        (["saloon", "--watch", "--seat", "you"], "takes no --seat"),
        (["saloon", "--speed", "nan"], "--speed should be from"),
        (["saloon", "--buy-in", "0"], "--buy-in should be from 1"),
        (["tournament", "--buy-in", "5"], "Nobody can buy in"),
        (["saloon", "--save", "other.json"], "is there already"),
        (["--load", "other.json"], "is not a saved game"),
        (["--load", "other.json", "--seed", "1"], "has its own seed"),
        (["other.json"], "no table to play at"),
        (["saloon", "--window"], "poker-ai-npc[window]"),
    ],
)
def test_bad_input_is_explained_and_touches_no_file(words, why, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(play, "find_spec", lambda _: None)
    (tmp_path / "other.json").write_text("{}")
    with pytest.raises(SystemExit) as stopped:
        main(["play", *words])
    assert (stopped.value.code, why in capsys.readouterr().err) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["{}"]
