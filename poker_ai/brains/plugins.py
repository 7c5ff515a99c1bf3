"""Loading a Python file that registers strategies, personalities or components."""

import sys
import traceback
from hashlib import blake2b
from pathlib import Path
from types import ModuleType

from poker_ai.errors import StrategyError
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.reading import read_text

MAX_PLUGIN_BYTES = 10 * MEGABYTE


def load_plugin(path: FilePath) -> None:
    """Run a Python file that registers strategies, personalities or components.

    The file runs with the program's full rights, so load only one that you trust. Its folder is added to
    `sys.path`, so it can import the files beside it.

    Args:
        path: The plug-in's file.

    Raises:
        StrategyError: The file cannot be read, or it raised an exception as it ran.
    """
    run_plugin(read_plugin(path), str(path))


def read_plugin(path: FilePath) -> str:
    return read_text(path, MAX_PLUGIN_BYTES, StrategyError)


def run_plugin(source: str, filename: str) -> None:
    """Run a plug-in's source as a module of its own. It can import the files beside it."""
    name = f"poker_ai_plugin_{blake2b(filename.encode(errors='replace'), digest_size=6).hexdigest()}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = filename
    folder = str(Path(filename).resolve().parent)
    if folder not in sys.path:
        sys.path.append(folder)
    try:
        exec(compile(source, filename, "exec"), module.__dict__)
    except (Exception, SystemExit) as failure:
        del sys.modules[name]
        lines = [
            frame.lineno
            for frame in traceback.extract_tb(failure.__traceback__)
            if frame.filename == filename
        ]
        line = lines[-1] if lines else getattr(failure, "lineno", None)
        where = f"{filename}, line {line}" if line else filename
        raise StrategyError(f"{where}: the plug-in failed: {type(failure).__name__}: {failure}") from failure
