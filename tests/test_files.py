import os

import pytest

from poker_ai import PokerError, files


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

        monkeypatch.setattr(files, "_SECONDS_BETWEEN_TRIES", (0, 0))
        monkeypatch.setattr(os, "replace", refuse_at_first)
        (tmp_path / "game.json").write_bytes(b"old")
        return tmp_path / "game.json"

    return hold


def test_a_file_that_is_held_for_a_moment_is_written(held):
    path = held(2)
    with files.write_whole(path) as file:
        file.write(b"new")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"new", [path])


def test_a_file_that_stays_held_is_left_whole_with_no_draft_beside_it(held):
    path = held(3)
    with pytest.raises(PokerError, match="access is denied"), files.write_whole(path) as file:
        file.write(b"new")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"old", [path])
