"""Runs under Pyodide: plays a game, and packs each module that this needed as bytecode.

A player's browser then has nothing to compile. The other modules go in an archive of spares.
"""

import importlib
import importlib.util
import json
import marshal
import pkgutil
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

BUILD, SITE = Path("/build"), Path("/build/site")
_LEFT_OUT = re.compile(
    r"\.dist-info/|^pydantic/(v1/|mypy)|^numpy/(.*/)?(tests|f2py|_pyinstaller|_examples|include)/"
    r"|^(?!poker_ai/).*(\.(pyi|pxd|a|ini|pc)|_tests\.cpython.*)$"
)
_READS_ITS_DOCSTRINGS = "poker_ai/", "pydantic", "_pyodide/", "pyodide/"

Files = Iterable[tuple[str, bytes]]


def play() -> None:
    sys.path.insert(0, str(SITE))
    sys.dont_write_bytecode = True
    import encodings.cp437  # noqa: F401  # zipfile needs it to open the archive of spares

    from poker_ai.bridge import Bridge
    from poker_ai.game.scenes.loading import load_scene

    def send(event: str, **data: object) -> object:
        answer = bridge.answer(json.dumps({"event": event, "data": data}).encode()).splitlines()
        if b'"poker.error"' in answer[0]:
            raise SystemExit(answer[0].decode())
        return json.loads(answer[0])["data"]

    bridge = Bridge(load_scene("tournament", "0", language="es"))
    send("world.call", function="sit")
    for _ in range(60):
        send("world.call", function="present", args={"seconds": 2, "hint": True})
        send("poker.turnAction", action="fold")
    send("world.call", function="present", args={"page": "report"})
    send("world.load", **send("world.save"))  # type: ignore[arg-type]
    for module in pkgutil.walk_packages([str(SITE / "poker_ai")], "poker_ai."):
        if module.name.split(".")[1] != "lab":
            importlib.import_module(module.name)


def compiled(files: Files, home: str, spares: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """Yield the files that are needed, with Python compiled. Modules never imported go into `spares`."""
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    for name, data in files:
        if name.endswith((".py", ".so")) and f"{home}/{name}" not in used:
            spares[name] = data
        elif name.endswith(".py"):
            level = 0 if name.startswith(_READS_ITS_DOCSTRINGS) else 2
            code = compile(data, name, "exec", dont_inherit=True, optimize=level)
            yield f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            yield name, data


def pack(files: Files, archive: str) -> None:
    with zipfile.ZipFile(BUILD / archive, "w") as packed:
        for name, data in files:  # undated, so that builds are alike
            packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


def module_of(file: str) -> str:
    return file.partition(".")[0].removesuffix("/__init__").replace("/", ".")


if __name__ == "__main__":
    library, unused = next(path for path in sys.path if path.endswith(".zip")), dict[str, bytes]()
    play()
    with zipfile.ZipFile(library) as given:
        pack(
            compiled([(name, given.read(name)) for name in given.namelist()], library, unused),
            "python_stdlib.zip",
        )
    names = sorted([path.relative_to(SITE).as_posix() for path in SITE.rglob("*") if path.is_file()])
    site = [(name, (SITE / name).read_bytes()) for name in names if not _LEFT_OUT.search(name)]
    needed = [*compiled(site, str(SITE), unused)]
    index = json.dumps({module_of(file): file for file in unused}).encode()
    pack([*needed, ("poker_ai/shipping/spares.json", index)], "game.zip")
    pack(unused.items(), "spares.zip")
