"""Past a limit the refusal is quick, and within it the work grows no faster than the input.

Run as a script, this file tries each limit in a process that the system holds to a cap on memory and
processor time. Work is counted in calls rather than timed; benchmarks/scaling.py times it.
"""

import io
import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import poker_ai
from benchmarks.sized_inputs import WORKLOADS
from poker_ai import PokerError, load_game, load_scene
from poker_ai.bridge import Bridge, serve
from poker_ai.files import MEGABYTE
from poker_ai.hands import analyze_hand
from poker_ai.history import parse_histories
from poker_ai.odds import Range, calculate_equity

MEMORY_CAP = 400 * MEGABYTE  # on top of what the process has mapped once it has started
SECONDS_CAP = 3  # of processor time, for each refusal
HUGE = 4 << 30


def table(seats=2, stack=200, **props):
    seated = [{"id": f"p{n}", "stack": stack} for n in range(seats)]
    return {"Table": {"components": {"PokerBetting": {"seats": seated, **props}}}}


def file(opening, size=0):
    """A file that opens so, and is padded to `size` with a hole that takes no disk."""
    with open("input", "wb") as written:
        written.write(opening)
        written.truncate(max(size, len(opening)))
    return "./input"


def nested(depth):
    data = {}
    for _ in range(depth):
        data = {"a": data}
    return data


def doubling(depth):
    """Small in memory, and endless to anything that walks it as a tree."""
    data = []
    for _ in range(depth):
        data = [data, data]
    return {"Table": data}


def through_bridge(path):
    sink = io.BytesIO()
    with open(path, "rb") as source:
        serve(Bridge(load_scene(table())), source, sink)
    raise PokerError(json.loads(sink.getvalue().splitlines()[0])["data"]["message"])


def on_the_bus(name, data, seats=2):
    world, reasons = load_scene(table(seats)), []
    world.bus.on("poker.rejected", lambda rejected: reasons.append(rejected.reason))
    world.bus.emit(name, data)
    raise PokerError(*reasons)


def phh(stacks):
    zeros = [0] * len(stacks)
    fields = f"antes = {zeros}\nblinds_or_straddles = {zeros}\nstarting_stacks = {stacks}"
    return list(parse_histories(f"variant = 'NT'\nmin_bet = 2\nactions = []\n{fields}"))


LOAD = b'{"event":"world.load","data":{"save":'
PAST_THE_LIMIT = {
    "scene, by a byte": (lambda: load_scene(file(b"{}".ljust(MEGABYTE + 1))), "1 MB"),
    "scene, huge": (lambda: load_scene(file(b"{", HUGE)), "1 MB"),
    "scene, endless": (lambda: load_scene("/dev/zero"), "1 MB"),
    "save, by a byte": (lambda: load_game(file(b"{}", 50 * MEGABYTE + 1)), "50 MB"),
    "save, huge": (lambda: load_game(file(b"{", HUGE)), "50 MB"),
    "line, past the memory cap": (lambda: through_bridge(file(b"{", 500 * MEGABYTE)), "1 MB"),
    "load line, past the memory cap": (lambda: through_bridge(file(LOAD, 500 * MEGABYTE)), "50 MB"),
    "nesting of a scene, by one": (lambda: load_scene(nested(64)), "64 deep"),
    "nesting of a scene dict": (lambda: load_scene(nested(20_000)), "64 deep"),
    "nesting that doubles": (lambda: load_scene(doubling(100)), "64 deep"),
    "nesting of a scene file": (lambda: load_scene(file(b"[" * MEGABYTE)), "64 deep"),
    "nesting of a save": (lambda: load_game(file(b'{"a":' * 9 * MEGABYTE)), "64 deep"),
    "nesting of a save dict": (lambda: load_game(nested(20_000)), "64 deep"),
    "nesting of a line": (lambda: through_bridge(file(b"[" * MEGABYTE)), "deep"),
    "nesting of a load line": (lambda: through_bridge(file(LOAD + b"[" * 40 * MEGABYTE)), "deep"),
    "nesting of a history": (lambda: list(parse_histories("a = " + "[" * MEGABYTE)), "deep"),
    "players in a scene, by one": (lambda: load_scene(table(11)), "most 10"),
    "players in a scene": (lambda: load_scene(table(10_000)), "most 10"),
    "players who join": (lambda: on_the_bus("poker.join", {"id": "x", "stack": 1}, 10), "all 10 seats"),
    "players at a showdown": (
        lambda: on_the_bus("poker.showdown.request", {"hands": {f"p{n}": "AsKs" for n in range(3000)}}),
        "most 10",
    ),
    "players in a history": (lambda: phh([1] * 11), "2 to 10"),
    "players for equity": (lambda: calculate_equity(["random"] * 11, trials=1), "to 10"),
    "players for equity, endless": (lambda: calculate_equity(itertools.repeat("random"), trials=1), "to 10"),
    "cards to analyse, by one": (lambda: analyze_hand(range(21)), "20"),
    "cards to analyse, a deck": (lambda: analyze_hand(range(52)), "20"),
    "cards to analyse, endless": (lambda: analyze_hand(itertools.cycle(range(52))), "at most"),
    "chips in a stack": (lambda: load_scene(table(stack=10**15 + 1)), str(10**15)),
    "chips at a table": (lambda: load_scene(table(stack=10**15 // 2 + 1)), str(10**15)),
    "chips in a blind": (lambda: load_scene(table(bigBlind=10**100_000)), str(10**15)),
    "chips of a million digits": (lambda: load_scene(file(b'{"a":' + b"9" * 10**6 + b"}")), "digits"),
    "chips that join": (lambda: on_the_bus("poker.join", {"id": "x", "stack": 10**15}), str(10**15)),
    "chips in a history": (lambda: phh([10**15 + 1, 1]), str(10**15)),
    "deals for exact equity": (lambda: calculate_equity(["random"] * 10), "trials"),
    "text of a range": (lambda: Range("AA," * 10 * MEGABYTE), "at most"),
}


def try_each_limit():
    import resource
    import time

    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (mapped + MEMORY_CAP, resource.getrlimit(resource.RLIMIT_AS)[1]))
    for name, (attempt, _) in PAST_THE_LIMIT.items():
        seconds = int(time.process_time()) + 1 + SECONDS_CAP
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, resource.getrlimit(resource.RLIMIT_CPU)[1]))
        print(f"trying: {name}", file=sys.stderr, flush=True)
        try:
            attempt()
        except PokerError as refusal:
            print(json.dumps([name, str(refusal)]), flush=True)


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.slow
def test_every_limit_is_refused_under_a_cap_on_memory_and_time(tmp_path):
    env = os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parents[1]), "OPENBLAS_NUM_THREADS": "1"}
    ran = subprocess.run([sys.executable, __file__], capture_output=True, text=True, cwd=tmp_path, env=env)
    (tmp_path / "input").unlink(missing_ok=True)
    assert ran.returncode == 0, ran.stderr[-2000:]
    refusals = dict(map(json.loads, ran.stdout.splitlines()))
    for name, (_, limit) in PAST_THE_LIMIT.items():
        assert limit in refusals.get(name, "taken"), name
        assert len(refusals[name]) < 1000, name


def test_input_at_the_limit_is_taken(tmp_path):
    (tmp_path / "full.json").write_bytes(json.dumps(table(10, 10**14)).encode().ljust(MEGABYTE))
    world, chips = load_scene(tmp_path / "full.json"), []
    world.bus.on("poker.chips", chips.append)
    world.bus.emit("poker.dealRequest")
    assert sum(chips[-1].stacks.values()) + chips[-1].pot == 10**15
    assert len(analyze_hand(range(20))) == 15_504
    assert len(calculate_equity(["random"] * 10, trials=10).equities) == 10


def calls(work):
    """How many functions, Python's or C's, `work` calls from the package's own code."""
    count, package = itertools.count(), os.path.dirname(poker_ai.__file__)

    def note(frame, event, _):
        if event in ("call", "c_call") and frame.f_code.co_filename.startswith(package):
            next(count)

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(None)
    return next(count)


@pytest.mark.parametrize("name", WORKLOADS)
def test_ten_times_the_input_is_about_ten_times_the_work(name):
    usual, prepare = WORKLOADS[name]
    prepare(usual, 0)()  # what is built once is not counted
    small, large = calls(prepare(usual, 1)), calls(prepare(10 * usual, 2))
    assert small < large < 13 * small


if __name__ == "__main__":
    try_each_limit()
