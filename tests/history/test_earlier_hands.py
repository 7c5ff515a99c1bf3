"""No writer drops the hands that a file already holds."""

import os
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest

from poker_ai import load_game, load_scene, run_arena, run_sit_and_gos, save_game, save_hands
from poker_ai.errors import HistoryError
from poker_ai.history import open_histories, read_histories, write_histories, writing
from tests.tables import scene_of


@pytest.fixture
def path(tmp_path):
    return tmp_path / "night.phhs"


@pytest.fixture
def hands(history):
    return [history(f"p3 cbr {size}, p1 f, p2 f") for size in range(4, 8)]


def add(path, hands):
    with open_histories(path) as writer:
        for hand in hands:
            writer.add(hand)


def numbers(path):
    """The file's headers, by a strict reader that refuses one which is repeated."""
    return [int(key) for key in tomllib.loads(path.read_text("utf-8"))]


def test_a_loaded_game_adds_its_hands_to_the_earlier_ones(path):
    world = load_scene(scene_of([200, 200], {}, resetStacks=True), seed=7)
    for count in (20, 1):
        with save_hands(world, path) as saved:
            for _ in range(count):
                world.bus.emit("poker.dealRequest")
        assert saved.written == count
        world = load_game(save_game(world))
    assert [hand.details["hand"] for hand in read_histories(path)] == numbers(path) == [*range(1, 22)]


def test_the_commands_and_the_arena_add_to_one_file(poker_ai_command, path):
    players = ["always_raise", "always_call"]
    earlier = []
    for write in (
        lambda: poker_ai_command("run", "saloon", "--hands", 2, "--save", path),
        lambda: poker_ai_command("arena", *players, "--hands", 2, "--jobs", 1, "--save", path),
        lambda: run_arena(players, 2, save=path),
        lambda: run_sit_and_gos(players, 2, stack=5, save=path),
        lambda: poker_ai_command("run", "saloon", "--hands", 2, "--save", path),
    ):
        write()
        now = list(read_histories(path))
        assert now[: len(earlier)] == earlier and len(now) >= len(earlier) + 2
        earlier = now
    assert numbers(path) == [*range(1, len(earlier) + 1)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("# Café\n[1]\n{}\n", [1, 2]),
        ("# Café\n[41]\n{}", [41, 42]),
        ("# Café\n{}", [1, 2]),
        ("[ '7' ]\n{}\n# Café", [7, 8]),
        ("[1]\n{}\n_note = '''\n[3]\nCafé'''", [1, 4]),
    ],
)
def test_a_history_in_any_form_is_added_to(path, phh, hands, encoding, form, expected):
    path.write_text(form.format(phh("p3 f, p1 f").strip()), encoding, newline="\r\n")
    earlier = list(read_histories(path))
    add(path, hands[:1])
    assert list(read_histories(path)) == [*earlier, hands[0]]
    assert numbers(path) == expected and "Café" in path.read_text("utf-8")


def test_a_history_cut_at_any_point_is_added_to_or_refused_before_play(path, hands):
    write_histories(path, hands[:2])
    whole, refused = path.read_bytes(), 0
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        played = False
        try:
            with open_histories(path) as writer:
                played = True
                writer.add(hands[2])
        except HistoryError:
            refused += 1
            assert not played and path.read_bytes() == whole[:size]
        else:
            assert path.read_bytes().startswith(whole[:size])
            assert list(read_histories(path))[-1] == hands[2]
    assert 0 < refused < len(whole) and os.listdir(path.parent) == [path.name]


def test_the_refusal_of_a_cut_history_names_the_line_to_mend(path, hands):
    write_histories(path, hands[:2])
    text = path.read_text()
    path.write_text(text[:-9])
    with pytest.raises(HistoryError, match=f"cut short.* line {text.splitlines().index('[2]') + 1} on"):
        add(path, hands)


def test_writers_that_are_open_at_once_all_keep_their_hands(path, hands):
    together = Barrier(8)

    def write(number):
        with open_histories(path) as writer:
            for hand in hands:
                writer.add(replace(hand, details={"_writer": number}))
            together.wait()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(8)))
    assert sorted(hand.details["_writer"] for hand in read_histories(path)) == sorted([*range(8)] * 4)
    assert numbers(path) == [*range(1, 33)] and os.listdir(path.parent) == [path.name]


def test_the_file_is_unchanged_until_the_block_ends(path, hands):
    add(path, hands[:1])
    before = path.read_bytes()
    with open_histories(path) as writer:
        for _ in range(100):
            writer.add(hands[1])
        assert path.read_bytes() == before


def test_ctrl_c_while_the_hands_are_joined_loses_none(path, hands, monkeypatch):
    def interrupt(*_):
        monkeypatch.undo()
        raise KeyboardInterrupt

    add(path, hands[:2])
    with pytest.raises(KeyboardInterrupt), open_histories(path) as writer:
        writer.add(hands[2])
        monkeypatch.setattr(writing, "text_to_add_to", interrupt)
    assert list(read_histories(path)) == hands[:3]


@pytest.mark.parametrize("mishap", ["cut short", "read-only", "too large"])
def test_hands_that_cannot_be_added_after_play_are_saved_beside_the_file(path, hands, mishap, monkeypatch):
    add(path, hands[:2])
    with (
        pytest.raises(HistoryError, match=r"new hands are in .*night-2\.phhs"),
        open_histories(path) as writer,
    ):
        writer.add(hands[2])
        if mishap == "cut short":
            path.write_bytes(path.read_bytes()[:-9])
        elif mishap == "read-only":
            path.chmod(0o444)
        else:
            monkeypatch.setattr(writing, "MAX_FILE_BYTES", path.stat().st_size)
        before = path.read_bytes()
    assert path.read_bytes() == before
    assert list(read_histories(path.with_name("night-2.phhs"))) == [hands[2]]


def test_write_histories_drops_a_hand_only_when_asked(path, hands):
    write_histories(path, [hands[0], *hands[:2]])
    for fewer in (hands[2:], hands[:2], []):
        with pytest.raises(HistoryError, match=r"not among those to write.*replace=True"):
            write_histories(path, fewer)
    assert list(read_histories(path)) == [hands[0], *hands[:2]]
    write_histories(path, hands[2:], replace=True)
    assert list(read_histories(path)) == hands[2:]


def test_write_histories_takes_the_same_hands_again_renamed_or_with_more(path, hands):
    write_histories(path, hands[:2])
    write_histories(path, read_histories(path))
    renamed = [replace(hand, players=("A", "B", "C")) for hand in reversed(hands)]
    write_histories(path, renamed)
    assert list(read_histories(path)) == renamed


def test_write_histories_does_not_write_over_a_hand_that_it_cannot_read(path, phh, hands):
    path.write_text(omaha := phh("p3 f", variant="'PO'"))
    with pytest.raises(HistoryError, match=r"Omaha.*replace=True"):
        write_histories(path, hands)
    assert path.read_text() == omaha
