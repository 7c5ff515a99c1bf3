"""In the browser: the modules that a game has not been seen to import, fetched if it ever does."""

import json
import sys
import zipfile
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from io import BytesIO
from pathlib import Path

INDEX = Path(__file__).with_name("spares.json")  # each module's file in the archive
FOLDER = Path("/spares")


class Spares:
    """It is asked last, for a module that nothing else could find."""

    def __init__(self, fetch: Callable[[], bytes]) -> None:
        self._fetch, self._files = fetch, json.loads(INDEX.read_bytes())
        self._archive: zipfile.ZipFile | None = None

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._files:
            return None
        self._archive = self._archive or zipfile.ZipFile(BytesIO(self._fetch()))
        return spec_from_file_location(name, self._archive.extract(self._files[name], FOLDER))


def keep_spares(fetch: Callable[[], bytes]) -> None:
    sys.meta_path.append(Spares(fetch))
