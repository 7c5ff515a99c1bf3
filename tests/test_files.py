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


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_text_is_read_in_any_unicode_encoding_with_any_line_ends(encoding, mark):
    assert files.decode_text(f"{mark}a\r\n♠\rb\n".encode(encoding)) == "a\n♠\nb\n"


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_bytes_that_are_not_text_are_refused_by_their_line(mark):
    with pytest.raises(PokerError, match="line 3 is not UTF-8 text"):
        files.decode_text(mark + b"a\nb\n\xe9")
