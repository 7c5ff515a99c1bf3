"""A folder with a `serve` that needs no Python."""

import ast
import os
import platform
import shutil
import sys
from collections.abc import Callable
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from poker_ai.brains.plugins import read_plugin
from poker_ai.shipping import tools
from poker_ai.shipping.cargo import Cargo
from poker_ai.shipping.licences import python_notice, write_licences

NAME = "serve"
# Our dependencies import these only for tests, tools and error pages. Each is kept if a plug-in imports it.
_UNUSED = ["hypothesis", "mypy", "psutil", "pytest", "readline", "rich", "setuptools", "tkinter", "yaml"]
_FOR_A_NETWORK = ["ssl", "_ssl", "_hashlib"]  # OpenSSL, which only a plug-in could want
_SYSTEM_NOTICE = """System libraries

Any other library in _internal is one that this Python was built on, such as zlib, libffi or GCC's runtime,
under that library's own licence."""


def build(cargo: Cargo, folder: Path, work: Path, report: Callable[[str], object]) -> None:
    pyinstaller, imports = tools.module("PyInstaller"), work / "imports"
    imports.mkdir()
    wanted = {name for path in cargo.modules for name in _imported_by(path)}
    unused = _UNUSED + _FOR_A_NETWORK * (not cargo.modules)
    flags = [f"--hidden-import={name}" for name in sorted(wanted)]
    flags += [f"--exclude-module={name}" for name in unused if name not in wanted]
    flags += [f"--add-data={cargo.folder}{os.pathsep}cargo", f"--name={NAME}", "--noupx", "--log-level=WARN"]
    script = shutil.copy(Path(__file__).with_name("stand_alone.py"), imports)
    report("Freezing it with PyInstaller")
    tools.run("freeze the program", *pyinstaller, *flags, script, cwd=work)
    (work / "dist" / NAME).rename(folder)
    _strip(folder / "_internal")
    bare = {name: value for name, value in os.environ.items() if name in ("SYSTEMROOT", "TEMP")}
    tools.run("start the bundle", folder / NAME, cwd=folder, env=bare)
    _add_licences(folder, work / "build" / NAME / "PYZ-00.toc")


def _imported_by(path: Path) -> set[str]:
    """Return the modules that a plug-in imports. It is bundled as data, so PyInstaller does not scan it."""
    names = set()
    for node in ast.walk(ast.parse(read_plugin(path))) if path.suffix not in (".so", ".pyd") else ():
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names


def _strip(libraries: Path) -> None:
    """Strip debugging symbols, which are a quarter of a Python built from source.

    PyInstaller's own `--strip` can break NumPy.
    """
    if sys.platform == "linux" and (strip := shutil.which("strip")):
        found = [
            libraries.glob(each) for each in ("libpython*", "**/lib-dynload/*.so", "poker_ai/kernel/*.so")
        ]
        files = [path for each in found for path in each if not path.is_symlink()]
        tools.run("strip the libraries", strip, "--strip-debug", *files, cwd=libraries)


def _add_licences(folder: Path, table_of_contents: Path) -> None:
    _, frozen = ast.literal_eval(table_of_contents.read_text(encoding="utf-8"))
    owners = packages_distributions()
    names = {owner for name, *_ in frozen for owner in owners.get(name.partition(".")[0], ())}
    python = python_notice(platform.python_version())
    write_licences(
        folder, [python, _SYSTEM_NOTICE], map(distribution, {*names, "poker-ai-npc", "pyinstaller"})
    )
