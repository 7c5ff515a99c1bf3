"""Finding a game's own catalogue: by its code in a bundle, or from a save after the game has moved."""

import os
import re
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from poker_ai.files import FilePath

_CODE = re.compile(r"([a-z0-9]+(?:[-_][a-z0-9]+)*)(?:\.(?:utf|iso|cp|koi|euc)[a-z0-9-]*)?(@[a-z0-9]+)?")
_MOST_FOLDERS = 8  # between a game's folder and its catalogue


@dataclass(frozen=True, slots=True)
class BundledCatalogue:
    """A bundled catalogue, whose file is named by its language code. A save stores only the file's name."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)


@dataclass(frozen=True, slots=True)
class BundledLanguages:
    """The catalogues of one bundle, and the codes of the built-in languages."""

    files: Collection[Path] = ()
    shipped: Collection[str] = ()

    def asked_for(self, language: str) -> FilePath:
        """Return the game's own catalogue for a language code, or `language` unchanged if there is none."""
        own = {path.stem: BundledCatalogue(path) for path in self.files}
        return own.get(closest_code(language, [*own, *self.shipped]) or "", language)

    def saved_in(self, save: Mapping[str, object]) -> FilePath | None:
        """Return the bundled catalogue that a save names, by file name or by an earlier install's path."""
        language = str(save.get("language"))
        saved = PureWindowsPath(language)  # which reads both kinds of slash
        for path in self.files:
            was_ours = saved.parent.name in ("", path.parent.name) or not os.path.isfile(language)
            if saved.name == path.name and was_ours:
                return BundledCatalogue(path)
        return None


def closest_code(asked: str, codes: Collection[str]) -> str | None:
    """The code that is the same but for its spelling, else a wider one, else one for another region.

    So `pt_BR` finds `pt-BR`, and then `pt`, and then `pt-PT`. The first of equals wins.
    """
    wanted = code_parts(asked)
    known = {code: code_parts(code) for code in codes if wanted and code_parts(code)[:1] == wanted[:1]}
    return max(
        known,
        key=lambda code: ({*known[code]} <= {*wanted}, len({*known[code]} & {*wanted})),
        default=None,
    )


def code_parts(code: str) -> list[str]:
    """Split a locale code: `sr_RS.UTF-8@latin` gives `sr`, `rs` and `latin`. Other text gives no parts."""
    found = _CODE.fullmatch(code.lower().replace("-latn", "-latin").replace("-cyrl", "-cyrillic"))
    return re.split("[-_@]", found[1] + (found[2] or "")) if found else []


def relocated(language: str, save: object) -> str:
    """Where a save's catalogue is now, if it is a file that is no longer where the save says.

    The end of its path is looked for beside the save and the program, on `sys.path`, and in the working
    directory. `sys.path` has the script's folder, and the one into which PyInstaller puts a game's data.
    """
    if code_parts(language) or os.path.isfile(language):
        return language
    saved = PureWindowsPath(language)
    parts = saved.parts[bool(saved.anchor) :][-1 - _MOST_FOLDERS :]
    beside = [os.path.dirname(save)] if isinstance(save, (str, os.PathLike)) else []
    homes = [*beside, os.path.dirname(sys.executable or ""), *sys.path, os.curdir]
    places = (os.path.join(home, *parts[start:]) for start in range(len(parts)) for home in homes)
    return next(filter(os.path.isfile, places), language)
