import io
import json
import os
import subprocess
import sys
import tracemalloc

import pytest

from poker_ai import load_scene, save_game
from poker_ai.bridge import Bridge, serve
from poker_ai.files import MEGABYTE
from poker_ai.files.strict_json import MAX_NESTING
from tests.bridge.other_end import answers, line, named, scene

SERVE = [sys.executable, "-m", "poker_ai", "serve"]
DEAL = line("poker.dealRequest")

NOISY_PLUGIN = """
import atexit, os, subprocess, sys
from poker_ai import register_strategy

print("at import")
atexit.register(print, "at exit")

@register_strategy("noisy")
def noisy(available, context):
    print("in a strategy")
    print("round the back", file=sys.__stdout__, flush=True)
    os.write(1, b"on the descriptor\\n")
    subprocess.run([sys.executable, "-c", "print('from a child')"])
    print("read", repr(sys.stdin.read()))
    raise RuntimeError("for the log")
"""


def served(source):
    sink = io.BytesIO()
    serve(Bridge(load_scene(scene(), 1)), source, sink)
    return answers(sink.getvalue())


def run(*words, text=b"", **options):
    return subprocess.run([*SERVE, *words], input=text, capture_output=True, timeout=120, **options)


def test_every_line_has_one_answer_even_the_last_with_no_line_end():
    batches = served(io.BytesIO(b"\n\r\n\xff\n" + DEAL.strip()))
    assert [batch[0][0] for batch in batches] == ["poker.error"] * 3 + ["poker.handStarted"]


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
@pytest.mark.parametrize("over", range(-1, 4))
def test_the_line_after_a_long_one_is_read_whole(over, ending):
    long, deal = served(io.BytesIO(b'{"event":"note"}'.ljust(MEGABYTE + over) + ending + DEAL))
    assert len(named(long, "poker.error")) == len(long) == (over > 0)
    assert deal[0][0] == "poker.handStarted"


def test_a_line_that_is_too_long_is_never_held(tmp_path):
    with open(tmp_path / "lines", "w+b") as lines:
        lines.seek(40 * MEGABYTE)
        lines.write(b"\n" + DEAL)
        lines.seek(0)
        served(io.BytesIO(DEAL))  # so that what is built once is not counted
        tracemalloc.start()
        refusal, deal = served(lines)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert "limit of 1 MB" in refusal[0][1]["message"]
    assert deal[0][0] == "poker.handStarted"
    assert peak < 4 * MEGABYTE


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_load_may_be_as_long_and_as_deep_as_a_save(sort_keys):
    save = save_game(load_scene(scene(), 1)) | {"checksum": None, "name": "x" * 3 * MEGABYTE}
    deep = json.loads("[" * (MAX_NESTING - 3) + "]" * (MAX_NESTING - 3))
    save["pending"] = [{"event": "note", "data": deep}]
    load = json.dumps({"event": "world.load", "data": {"save": save}}, sort_keys=sort_keys).encode()
    loaded, saved = served(io.BytesIO(load + b"\n" + line("world.save")))
    assert loaded == []
    assert saved[0][1]["save"] | {"checksum": None, "story": None} == save


def test_nothing_is_written_unasked_and_the_end_of_input_exits_0():
    ran = run("saloon")
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, b"", b"")


def test_each_answer_comes_before_the_next_line_is_sent_and_is_utf8_in_any_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*SERVE, "heads_up"], env=os.environ | ascii_only, **pipes) as child:
        child.stdin.write('{"event":"poker.join","data":{"id":"Zoë♠","stack":5}}\n'.encode())
        child.stdin.flush()
        assert '"Zoë♠"'.encode() in child.stdout.readline()
        child.stdin.close()
        assert child.stdout.read().endswith(line("world.idle").replace(b" ", b""))
    assert child.returncode == 0


def test_a_plugin_can_neither_write_to_the_engine_nor_read_its_lines(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY_PLUGIN)
    (tmp_path / "scene.json").write_text(json.dumps(scene({"seatIds": ["you"], "personality": "noisy"})))
    padded = b'{"event":"note"}'.ljust(100_000) + b"\n"  # more than is read ahead
    ran = run("scene.json", "--plugin", "noisy.py", text=DEAL + padded + DEAL, cwd=tmp_path)
    first, second, third = answers(ran.stdout)
    assert "for the log" in named(first, "poker.error")[0]["message"]
    assert (ran.returncode, second, third[0][0]) == (0, [], "poker.rejected")
    noises = ["at import", "in a strategy", "round the back", "on the descriptor", "from a child", "read ''"]
    for noise in [*noises, "Traceback", "at exit"]:
        assert noise in ran.stderr.decode()


@pytest.mark.skipif(os.name != "posix", reason="closes a descriptor in the child")
def test_it_serves_with_no_standard_error(tmp_path):
    (tmp_path / "noisy.py").write_text("import os\nprint('hello')\nos.write(2, b'hello')")
    ran = run("heads_up", "--plugin", tmp_path / "noisy.py", text=DEAL, preexec_fn=lambda: os.close(2))
    assert (ran.returncode, len(answers(ran.stdout))) == (0, 1)


def test_the_same_seed_gives_the_same_bytes():
    text = DEAL + line("poker.turnAction", {"action": "fold"}) + DEAL
    first, again, other = (run("saloon", "--seat", "you", "--seed", s, text=text).stdout for s in "778")
    assert first == again != other


def test_a_seat_that_is_not_there_exits_2_with_the_cause_alone():
    ran = run("saloon", "--seat", "yuo", text=DEAL)
    assert (ran.returncode, ran.stdout) == (2, b"")
    assert ran.stderr.decode().strip() == 'There is no seat "yuo". Did you mean "you"?'


def test_an_engine_that_stops_reading_ends_the_bridge_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SERVE, "heads_up"], **pipes) as child:
        child.stdout.close()
        child.stdin.write(DEAL)
        child.stdin.flush()
        assert child.stderr.read() == b""


@pytest.mark.parametrize(
    ("flags", "warned"), [("--seat you --seed 48213", True), ("--seat you", False), ("--seed 48213", False)]
)
def test_a_seed_beside_a_seat_gets_a_warning(poker_ai_command, flags, warned):
    done = poker_ai_command("serve", "saloon", *flags.split(), stdin="")
    assert done.returncode == 0 and ("Leave it out" in done.stderr) == warned and "Leave" not in done.stdout
