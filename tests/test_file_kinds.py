import json

import pytest

from poker_ai import PokerError, load_game, load_scene, save_game
from poker_ai.cli import main
from poker_ai.game.story.recorder import save_hands
from poker_ai.history import open_histories, parse_histories, write_histories
from poker_ai.lab.arena.plot import save_plot
from poker_ai.lab.arena.run import run_arena

HAND = """variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [9, 9]
actions = ['d dh p1 AsAh', 'd dh p2 7c2d', 'p2 f']
"""
SAVE = save_game(load_scene("heads_up", seed=1))


def record(path):
    with save_hands(load_scene("heads_up", seed=1), path):
        pass


def plot(path):
    save_plot(run_arena(["baseline", "random"], 4, seed=1), path)


WRITERS = {
    "a.json": lambda path: save_game(load_game(SAVE), path),
    "a.phh": lambda path: write_histories(path, parse_histories(HAND)),
    "arena.phhs": lambda path: run_arena(["baseline", "random"], 2, save=path),
    "recorded.phhs": record,
    "a.png": plot,
    "a.svg": plot,
    "a.pdf": plot,
}
USERS_FILES = {
    "a scene": b'{"name": "mine", "entities": []}',
    "a game's own save, with ours inside": json.dumps({"gold": 3, "poker": SAVE}).encode(),
    "notes that quote a hand": f"# Notes\n\nA bad beat:\n{HAND}".encode(),
    "a script that holds a hand": f'HAND = """\n{HAND}"""'.encode(),
    "settings": b'[theme]\nvariant = "dark"\n',
    "a photograph": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    "a drawing": b'<?xml version="1.0"?>\n<svg/>',
    "a paper with a plot in it": b"%PDF-1.5\n%\xd0\xd4\xc5\xd8\n/Producer (Matplotlib pdf backend)",
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_writer_replaces_an_empty_file_and_its_own_but_not_a_read_only_one(name, tmp_path):
    path = tmp_path / name
    path.touch()
    for _ in range(2):
        before = path.stat().st_ino
        WRITERS[name](path)
        assert path.stat().st_ino != before
    path.chmod(0o444)
    before = path.stat().st_ino
    with pytest.raises(PokerError, match="is read-only"):
        WRITERS[name](path)
    assert (path.stat().st_ino, list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("theirs", USERS_FILES)
def test_no_writer_replaces_a_file_of_another_kind(name, theirs, tmp_path):
    (tmp_path / name).write_bytes(USERS_FILES[theirs])
    with pytest.raises(PokerError, match="is there already, and is not a"):
        WRITERS[name](tmp_path / name)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [USERS_FILES[theirs]]


EARLIER_SAVES = {
    **{f"cut at {size}": json.dumps(SAVE).encode()[:size] for size in (1, 14, 300)},
    "damaged": json.dumps(SAVE).encode()[:300] + b"\xff\0" * 99,
    "zeros": bytes(4096),
    "indented, in UTF-16": json.dumps(SAVE, indent=4).encode("utf-16"),
    "with its keys sorted": json.dumps(SAVE, sort_keys=True).encode(),
}


@pytest.mark.parametrize("earlier", EARLIER_SAVES)
def test_an_earlier_save_in_any_state_does_not_stop_the_next(earlier, tmp_path):
    (tmp_path / "auto.json").write_bytes(EARLIER_SAVES[earlier])
    saved = save_game(load_game(SAVE), tmp_path / "auto.json")
    assert json.loads((tmp_path / "auto.json").read_text()) == saved


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_history_from_another_program_is_still_a_history(encoding, tmp_path):
    path = tmp_path / "a.phhs"
    path.write_text(f"# Friday\n[first]\nauthor = 'me'\n{HAND}", encoding, newline="\r\n")
    write_histories(path, parse_histories(HAND))
    assert path.read_text().startswith("[1]\n")


def test_a_history_whose_every_hand_was_left_out_is_still_a_history(tmp_path):
    for reason in ("one", "another"):
        with open_histories(tmp_path / "a.phhs") as writer:
            writer.leave_out(reason)
    assert "another" in (tmp_path / "a.phhs").read_text()


ENDLESS_ARENA = ["arena", "baseline", "random", "--hands", "1000000000"]


@pytest.mark.parametrize(
    "words",
    [
        ["run", "saloon", "--save"],
        [*ENDLESS_ARENA, "--save"],
        [*ENDLESS_ARENA, "--plot"],
        ["play", "saloon", "--save"],
        ["preflop-table"],
    ],
)
@pytest.mark.parametrize(("text", "mode", "cause"), [("{}", 0o644, "is not a"), ("", 0o444, "is read-only")])
def test_a_command_refuses_before_play_and_names_the_cause(words, text, mode, cause, tmp_path, capsys):
    path = tmp_path / "mine.png"
    path.write_text(text)
    path.chmod(mode)
    with pytest.raises(SystemExit) as ended:
        main([*words, str(path)])
    out, err = capsys.readouterr()
    assert (ended.value.code, out, cause in err, err.count("\n")) == (2, "", True, 1)
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]


def test_an_arena_does_not_put_its_plot_and_its_hands_in_one_file(poker_ai_command, tmp_path):
    done = poker_ai_command(*ENDLESS_ARENA, "--save", "a.png", "--plot", "./a.png")
    assert (done.returncode, "both" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])
