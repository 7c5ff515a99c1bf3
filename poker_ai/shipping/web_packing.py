"""Runs under Pyodide: plays the cargo once, and packs each module that this needed as bytecode.

A player's browser then has nothing to compile. The rest travel as source, for a plug-in's sake.
"""

import importlib
import importlib.util
import marshal
import pkgutil
import re
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path

WORK, SITE = Path("/work"), Path("/work/site")
_LEFT_OUT = re.compile(
    r"\.dist-info/|^pydantic/(v1/|mypy)|^numpy/(.*/)?(tests|f2py|_pyinstaller|_examples|include)/"
    r"|^(?!poker_ai/).*(\.(pyi|pxd|a|ini|pc)|_tests\.cpython.*)$"
)


def try_the_cargo() -> None:
    sys.path.insert(0, str(SITE))
    sys.dont_write_bytecode = True
    from poker_ai.errors import PokerError
    from poker_ai.shipping.unloading import open_bridge

    try:
        bridge = open_bridge(SITE / "cargo", None, "0", None, "es")
    except PokerError as mistake:
        raise SystemExit(
            f"{mistake}\nA plug-in has Python's own library, NumPy and pydantic there."
        ) from None
    for event in b"poker.dealRequest", b"world.save":
        bridge.answer(b'{"event": "%b"}' % event)
    for module in pkgutil.walk_packages([str(SITE / "poker_ai")], "poker_ai."):
        if module.name.split(".")[1] != "lab":
            importlib.import_module(module.name)


def pack(files: Iterable[tuple[str, bytes]], home: str, archive: Path) -> None:
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in files:
            if name.endswith(".py") and f"{home}/{name}" in used and not name.startswith("cargo/"):
                code = compile(data, name, "exec", dont_inherit=True)
                name, data = f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            packed.writestr(
                zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9
            )  # undated, so builds are alike


if __name__ == "__main__":
    library = next(path for path in sys.path if path.endswith(".zip"))
    try_the_cargo()
    with zipfile.ZipFile(library) as given:
        pack([(name, given.read(name)) for name in given.namelist()], library, WORK / "python_stdlib.zip")
    names = sorted([path.relative_to(SITE).as_posix() for path in SITE.rglob("*") if path.is_file()])
    kept = [name for name in names if name.startswith("cargo/") or not _LEFT_OUT.search(name)]
    pack([(name, (SITE / name).read_bytes()) for name in kept], str(SITE), WORK / "game.zip")
