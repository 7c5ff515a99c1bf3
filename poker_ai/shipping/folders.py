"""Putting a bundle in its place, whole or not at all, and never over anything else."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from poker_ai.errors import BundleError, quote

LIST = "poker-ai-bundle.json"  # of a bundle's files, so that the next may replace them
_DRAFT = ".poker-ai-bundle.part"
_LITTER = (".DS_Store", "Thumbs.db")  # which a file manager leaves in any folder that it shows


@contextmanager
def replacing(target: Path) -> Iterator[tuple[Path, Path]]:
    """A folder to fill, which then takes the target's place, and one to work in."""
    _refuse_anything_else(target)
    with tempfile.TemporaryDirectory(prefix="poker-ai-") as scratch:
        made, work = Path(scratch, "made"), Path(scratch, "work")
        work.mkdir()
        yield made, work
        (made / LIST).write_text(json.dumps({"files": sorted(_files_in(made))}, indent=0))
        _refuse_anything_else(target)  # making it took a while
        _move_in(made, target)


def size_of(folder: Path) -> int:
    return sum([path.lstat().st_size for path in folder.rglob("*") if not path.is_dir()])


def _files_in(folder: Path) -> set[str]:
    files = [path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir()]
    return {path.relative_to(folder).as_posix() for path in files if path.name not in _LITTER}


def _refuse_anything_else(target: Path) -> None:
    if not (target.exists() or target.is_symlink()):
        return
    if not target.is_dir():
        raise BundleError(f"{target}: is not a folder. Name a new or empty one.")
    ours = {_DRAFT, *_LITTER}
    with suppress(OSError, ValueError, LookupError, TypeError):
        ours |= {LIST, *map(str, json.loads((target / LIST).read_bytes())["files"])}
    try:
        tops = {name.partition("/")[0] for name in ours}
        others = [path.name for path in target.iterdir() if path.name not in tops]
        others = others or [name for name in _files_in(target) - ours if not name.startswith(f"{_DRAFT}/")]
    except OSError as failure:
        raise BundleError(f"{target}: cannot be read: {failure.strerror}.") from None
    if others:
        raise BundleError(
            f"{target}: holds {quote(min(others), 200)}, which is no part of a bundle. "
            "Name a new or empty folder."
        )


def _move_in(made: Path, target: Path) -> None:
    """The folder itself stays, since it may be a mount, a link, or where somebody's shell is."""
    draft, new_folders = target / _DRAFT, [each for each in (target, *target.parents) if not each.exists()]
    moved: list[tuple[Path, Path]] = []
    try:
        shutil.rmtree(draft, ignore_errors=True)  # of a run that was killed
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
