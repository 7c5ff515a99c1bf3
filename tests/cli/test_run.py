import json
import re
import subprocess
import sys

import pytest

from poker_ai.cli import run
from tests.tables import scene_of


def events_in(output):
    lines = [json.loads(line) for line in output.splitlines()]
    assert all(list(line) == ["event", "data"] for line in lines)
    return [line["event"].removeprefix("poker.") for line in lines]


def test_each_move_has_its_reasoning_beside_it(command):
    code, out, _ = command("run", "saloon", "--hands", 3, "--seed", 1)
    moves = re.findall(r"^  \S.*?  (?:fold|check|call|bet|raise to)\b.*\n.*", out, re.MULTILINE)
    assert (code, out.count("─── Hand"), len(moves) > 14) == (0, 3, True)
    for move in moves:
        assert re.search(r"\w+[♠♥♣♦]\w+[♠♥♣♦] +\w+ +equity +(\d+%|-) +pot odds +\d+%\n +\S.*[.!?]$", move)
    assert re.search(r"You +200 +pro", out)


def test_seed_gives_the_same_bytes_in_any_process(poker_ai_command):
    settings = [{"PYTHONHASHSEED": "1", "COLUMNS": "40"}, {"PYTHONHASHSEED": "2", "COLUMNS": "200"}]
    first, second = (
        poker_ai_command("run", "saloon", "--hands", 5, "--seed", 9, env=env) for env in settings
    )
    assert first.stdout == second.stdout and "(tell: " in first.stdout


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_with_no_seed_it_says_which_it_used(command, form):
    _, out, err = command("run", scene_of([50] * 3), "--hands", 3, *form)
    seed = re.search(r"\d+", err)[0]
    assert command("run", scene_of([50] * 3), "--hands", 3, "--seed", seed, *form)[1] == out


@pytest.mark.parametrize(
    "scene",
    [
        scene_of([500] * 3, {"thinkTime": 1e6}, pacing="manual"),
        scene_of([500] * 3, {"seatIds": ["p1"], "thinkTime": 1}, autoDeal=True, handDelay=1e9),
        scene_of([500] * 3, evaluator=False, autoDeal=True, resetStacks=True, structure="fixed-limit"),
    ],
)
def test_any_scene_plays_exactly_the_hands_asked_for(command, scene):
    code, out, err = command("run", scene, "--hands", 6, "--seed", 1, "--json")
    events = events_in(out)
    assert (code, err, events.count("handStarted"), events.count("handOver")) == (0, "", 6, 6)
    assert events.count("reasoning") == events.count("actionTaken")
    assert not {"rejected", "error"} & set(events)


def test_without_hands_it_plays_to_the_winner(command):
    code, out, err = command("run", scene_of([12] * 3), "--seed", 1)
    assert (code, err, "Match over. Winner: p" in out) == (0, "", True)


@pytest.mark.parametrize(("props", "hands"), [({"resetStacks": True}, 20), ({}, 30)])
def test_game_that_would_not_end_is_stopped_and_says_so(command, monkeypatch, props, hands):
    monkeypatch.setattr(run, "MOST_HANDS", 30)
    code, out, err = command("run", scene_of([10**12] * 2, **props), "--seed", 1)
    assert (code, out.count("─── Hand")) == (0, hands)
    assert f"Stopped after {hands} hands" in err


@pytest.mark.parametrize("terminal", [False, True])
def test_names_are_never_markup_or_terminal_codes(command, monkeypatch, terminal):
    monkeypatch.setenv("TTY_COMPATIBLE", str(int(terminal)))
    monkeypatch.setenv("TERM", "xterm")
    seats = [{"id": "\x1b[2Ja", "stack": 4}, {"id": "b", "name": "[red]x[/] :smile:\x07", "stack": 4}]
    _, out, _ = command("run", {"name": "\x1b]0;t", "entities": scene_of([], seats=seats)}, "--seed", 1)
    assert "[red]x[/] :smile:\\x07" in out and "\\x1b[2Ja" in out
    assert not re.search("[\x1b\x07]", re.sub(r"\x1b\[[0-9;]*m", "", out))


def test_what_a_plug_in_prints_or_emits_does_not_spoil_the_json(command, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from poker_ai import *\n"
        "print('loading')\n"
        "register_strategy('loud', lambda available, context: print('hmm') or 'call')\n"
        "@register_system(PokerAI)\n"
        "class Sparks(System):\n"
        "    def update(self, dt): self.bus.emit('spark', {'at': object()})\n"
    )
    _, out, err = command(
        "run", scene_of([9, 9], {"personality": "loud"}), "--plugin", "mine.py", "--json", "--hands", 1
    )
    assert {"spark", "handOver"} <= set(events_in(out))
    assert "loading" in err and "hmm" in err


def test_saved_hands_replay(command):
    assert command("run", scene_of([300] * 4), "--hands", 8, "--seed", 1, "--save", "a.phhs")[2].endswith(
        "8.\n"
    )
    assert command("replay", "a.phhs")[0] == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["salon"], 'Did you mean "saloon"'),
        ([{"Brain": {"components": {"PokerAI": {}}}}], "no table to play"),
        ([scene_of([9, 9], {"agression": 1})], 'Did you mean "aggression"'),
        (["saloon", "--hands", 0], "hands"),
        (["saloon", "--plugin", "missing.py"], "cannot be read"),
        (["saloon", "--save", "missing/a.phhs"], "cannot be written"),
        ([scene_of([9, 9], structure="pot-limit"), "--save", "a.phhs"], "pot.limit"),
    ],
)
def test_bad_input_prints_its_cause_alone_and_exits_2(command, words, message):
    code, out, err = command("run", *words)
    assert (code, out, bool(re.search(message, err, re.IGNORECASE))) == (2, "", True)


def test_terminal_without_glyphs_gets_letters(poker_ai_command):
    done = poker_ai_command("run", "saloon", "--hands", 1, "--seed", 1, env={"PYTHONIOENCODING": "ascii"})
    spoken = done.stdout.replace('?"', "?")  # a question is not a lost glyph
    assert done.returncode == 0 and done.stdout.isascii() and not re.search(r"\?\S|\s\?", spoken)


def test_closed_pipe_ends_it_quietly(tmp_path):
    (tmp_path / "scene.json").write_text(json.dumps(scene_of([9] * 6, resetStacks=True)))
    words = [sys.executable, "-m", "poker_ai", "run", "scene.json", "--hands", "9999999", "--seed", "1"]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


def test_scenes_lists_what_ships(command):
    code, out, _ = command("scenes")
    assert (code, [line.split()[0] for line in out.splitlines()]) == (
        0,
        ["boss", "heads_up", "saloon", "tournament"],
    )


def test_a_seat_with_no_brain_can_be_lent_a_personality(poker_ai_command):
    assert re.search(
        r"You +200 +rock", poker_ai_command("run", "saloon", "--hands", 1, "--stand-in", "rock").stdout
    )
    assert 'Did you mean "rock"' in poker_ai_command("run", "saloon", "--stand-in", "rok").stderr
