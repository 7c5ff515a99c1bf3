"""In the browser: modules that the build's trial game never imported, which are downloaded on demand."""

import json
import sys
import zipfile
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from io import BytesIO
from pathlib import Path

INDEX = Path(__file__).with_name("spares.json")  # each module's file in the archive
FOLDER = Path("/spares")


class Spares:
    """An import finder for the spare modules.

    It must be first in `sys.meta_path`, or a folder with only a package's data would be imported as a
    namespace package.
    """

    def __init__(self, fetch: Callable[[], bytes]) -> None:
        self._fetch, self._files = fetch, json.loads(INDEX.read_bytes())
        self._archive: zipfile.ZipFile | None = None

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        if name not in self._files:
            return None
        if (found := PathFinder.find_spec(name, path)) and found.origin:  # a game's own module of that name
            return found
        self._archive = self._archive or zipfile.ZipFile(BytesIO(self._fetch()))
        return spec_from_file_location(name, self._archive.extract(self._files[name], FOLDER))


def keep_spares(fetch: Callable[[], bytes]) -> None:
    sys.meta_path.insert(0, Spares(fetch))
