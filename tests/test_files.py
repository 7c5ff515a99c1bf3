import os
import subprocess
import sys

import pytest

from poker_ai import PokerError
from poker_ai.files import output, reading, writing
from poker_ai.files.kinds import SAVED_GAME


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A file that another program has open, as on Windows, for so many tries at replacing it."""

    def hold(tries):
        refusals = [PermissionError(13, "Access is denied")] * tries
        replace = os.replace

        def refuse_at_first(draft, target):
            if refusals:
                raise refusals.pop()
            replace(draft, target)

        monkeypatch.setattr(writing, "_SECONDS_BETWEEN_TRIES", (0, 0))
        monkeypatch.setattr(os, "replace", refuse_at_first)
        (tmp_path / "game.json").write_bytes(b"old")
        return tmp_path / "game.json"

    return hold


def test_a_file_that_is_held_for_a_moment_is_written(held):
    path = held(2)
    with writing.write_whole(path) as file:
        file.write(b"new")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"new", [path])


def test_a_file_that_stays_held_is_left_whole_with_no_draft_beside_it(held):
    path = held(3)
    with pytest.raises(PokerError, match="access is denied"), writing.write_whole(path) as file:
        file.write(b"new")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"old", [path])


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_text_is_read_in_any_unicode_encoding_with_any_line_ends(encoding, mark):
    assert reading.decode_text(f"{mark}a\r\n♠\rb\n".encode(encoding)) == "a\n♠\nb\n"


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_bytes_that_are_not_text_are_refused_by_their_line(mark):
    with pytest.raises(PokerError, match="line 3 is not UTF-8 text"):
        reading.decode_text(mark + b"a\nb\n\xe9")


WRITER = """
import sys
from poker_ai.files.writing import write_whole
with write_whole(sys.argv[1]) as file:
    file.write(b"theirs")
    print(flush=True)
    input()
"""


@pytest.fixture
def writer(tmp_path):
    """Another process, which is part-way through writing a file."""
    path = tmp_path / "night [1].phhs"
    words = [sys.executable, "-c", WRITER, path]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process, path


def test_the_next_save_clears_the_draft_that_a_kill_left_and_nothing_else(writer):
    process, path = writer
    process.kill()
    process.wait()
    assert len(list(path.parent.glob(".*.part"))) == 1
    others = {path.with_name(name) for name in (f".{path.name}.notes.part", ".day.phhs.0123abcd.part")}
    for other in others:
        other.touch()
    with writing.write_whole(path) as file:
        file.write(b"ours")
    assert set(path.parent.iterdir()) == {path, *others}


def test_a_draft_that_a_live_process_is_writing_is_left_to_it(writer):
    process, path = writer
    with writing.write_whole(path) as file:
        file.write(b"ours")
    process.communicate(b"\n")
    assert (process.returncode, path.read_bytes(), list(path.parent.iterdir())) == (0, b"theirs", [path])


def test_a_file_that_appears_during_the_work_is_not_replaced(tmp_path):
    path = tmp_path / "game.json"
    with pytest.raises(PokerError, match="not a saved game"), writing.write_whole(path, kind=SAVED_GAME):
        path.write_text("notes")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["notes"]


def test_ctrl_c_while_a_finished_file_goes_to_the_disk_does_not_lose_it(tmp_path, monkeypatch):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupted)
    with pytest.raises(KeyboardInterrupt), writing.write_whole(tmp_path / "a") as file:
        file.write(b"new")
    assert (tmp_path / "a").read_bytes() == b"new"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
def test_a_full_output_is_not_blamed_on_the_file_being_written(tmp_path):
    with (
        pytest.raises(output.OutputError),
        output.Outlet("/dev/full", "w") as out,
        writing.write_whole(tmp_path / "a"),
    ):
        out.write(b"a hand")
