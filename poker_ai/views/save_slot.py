"""Where a sitting is saved, such that no other game's save is ever written over."""

import os
import re
import tempfile
from itertools import count
from pathlib import Path

from poker_ai.errors import SaveError
from poker_ai.files.kinds import SAVED_GAME
from poker_ai.files.writing import check_writable
from poker_ai.game.saves import save_game
from poker_ai.game.world import World


class SaveSlot:
    """The file given by `save`, else the one that was loaded, else a free name in the current folder."""

    def __init__(self, name: str, save: Path | None, loaded: Path | None) -> None:
        self.chosen = save or loaded
        self._default = Path(
            f"{re.sub(r'[^a-z0-9]+', '-', name.lower()).strip('-')[:40] or 'poker'}.save.json"
        )
        self._as_found = self.chosen and _fingerprint(self.chosen)
        if save is None:
            return
        check_writable(save, SaveError, SAVED_GAME)
        if self._as_found and os.path.getsize(save) and not (loaded and os.path.samefile(save, loaded)):
            raise SaveError(f"{save}: is there already. Resume it with --load, or choose another name.")

    def write(self, world: World) -> tuple[Path, str]:
        """Save the game. Returns the path used, and a message if the chosen path could not be used."""
        save_game(world)  # a game that cannot be saved anywhere fails here
        trouble, places = "", [_free(self._default), _free(tempfile.gettempdir() / self._default)]
        if self.chosen and _fingerprint(self.chosen) not in (self._as_found, None):
            trouble = world.words(
                "{path} was written by something else during this game, so it is left alone.",
                path=str(self.chosen),
            )
            places.insert(0, _free(self.chosen))
        elif self.chosen:
            places.insert(0, self.chosen)
        for path in places:
            try:
                save_game(world, path)
            except SaveError as failure:
                trouble = trouble or str(failure)
            else:
                return path, trouble
        raise SaveError(trouble)


def _fingerprint(path: Path) -> tuple[int, int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size


def _free(path: Path) -> Path:
    stem, dot, ending = path.name.partition(".")
    names = (path.with_name(f"{stem}-{number}{dot}{ending}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
