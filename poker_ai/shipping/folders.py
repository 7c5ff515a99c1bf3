"""Putting a bundle in its place, whole or not at all, and never over anything else."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from poker_ai.errors import BundleError, quote

LIST = "poker-ai-bundle.json"  # a bundle's files and their digests, so that the next may replace them
_DRAFT = ".poker-ai-bundle.part"
_LITTER = (".DS_Store", "Thumbs.db")  # which a file manager leaves in any folder that it shows


@contextmanager
def replacing(target: Path) -> Iterator[tuple[Path, Path]]:
    """Yield the path of a folder to make, which replaces `target` afterwards, and a scratch folder."""
    _refuse_anything_else(target)
    with tempfile.TemporaryDirectory(prefix="poker-ai-") as scratch:
        made, work = Path(scratch, "made"), Path(scratch, "work")
        work.mkdir()
        yield made, work
        digests = {name: _digest(made / name) for name in sorted(_files_in(made))}
        (made / LIST).write_text(json.dumps({"files": digests}, indent=0))
        _refuse_anything_else(target)  # check again, as the target may have changed during the build
        _move_in(made, target)


def is_a_bundle(folder: Path) -> bool:
    return os.path.isfile(folder / LIST)


def size_of(folder: Path) -> int:
    return sum([path.lstat().st_size for path in folder.rglob("*") if not path.is_dir()])


def _files_in(folder: Path) -> set[str]:
    files = [path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir()]
    return {path.relative_to(folder).as_posix() for path in files if path.name not in _LITTER}


def _digest(path: Path) -> str:
    data = os.fsencode(os.readlink(path)) if path.is_symlink() else path.read_bytes()
    return hashlib.sha256(data).hexdigest()[:16]


def _listed(target: Path) -> dict[str, object]:
    """The files of the bundle that is there, each with its digest if the list has one."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        files = json.loads((target / LIST).read_bytes())["files"]
        return {LIST: None, **(files if isinstance(files, dict) else dict.fromkeys(map(str, files)))}
    return {}


def _refuse_anything_else(target: Path) -> None:
    try:
        if not (target.exists() or target.is_symlink()):
            return
        if not target.is_dir():
            raise BundleError(f"{target}: is not a folder. Name a new or empty one.")
        listed = _listed(target)
        ours = {_DRAFT, *_LITTER, *listed}
        tops = {name.partition("/")[0] for name in ours}
        others = [path.name for path in target.iterdir() if path.name not in tops]
        files = set() if others else _files_in(target)
        others = others or [name for name in files - ours if not name.startswith(f"{_DRAFT}/")]
        edited = [name for name in files if listed.get(name) and listed[name] != _digest(target / name)]
    except OSError as failure:
        raise BundleError(f"{target}: cannot be read: {failure.strerror}.") from None
    if others:
        raise BundleError(
            f"{target}: holds {quote(min(others), 200)}, which is no part of a bundle. "
            "Name a new or empty folder."
        )
    if edited:
        raise BundleError(
            f"{target}: {quote(min(edited), 200)} has been changed since the bundle was made. "
            "Move it away or delete it, or name a new folder."
        )


def _move_in(made: Path, target: Path) -> None:
    """Replace the contents of `target`, and roll back on failure.

    The folder itself is kept, because it may be a mount point, a link or a shell's working directory.
    """
    draft, new_folders = (
        target / _DRAFT,
        [each for each in (target, *target.parents) if not os.path.exists(each)],
    )
    moved: list[tuple[Path, Path]] = []
    try:
        shutil.rmtree(draft, ignore_errors=True)  # left by a run that was killed
        shutil.copytree(made, draft / "new", symlinks=True)
        (draft / "old").mkdir()
        moves = [(path, draft / "old" / path.name) for path in target.iterdir() if path != draft]
        for source, place in moves + [(path, target / path.name) for path in (draft / "new").iterdir()]:
            moved.append((source, source.rename(place)))
    except BaseException as failure:
        for source, place in reversed(moved):
            place.rename(source)
        shutil.rmtree(draft, ignore_errors=True)
        for folder in new_folders:
            with suppress(OSError):
                folder.rmdir()
        if isinstance(failure, OSError):
            raise BundleError(f"{target}: cannot be written: {failure.strerror or failure}.") from None
        raise
    shutil.rmtree(draft, ignore_errors=True)
