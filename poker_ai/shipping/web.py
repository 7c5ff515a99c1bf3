"""A static folder in which the same Python runs in a Web Worker, under Pyodide."""

import hashlib
import json
import shutil
import tarfile
import zipfile
from collections.abc import Callable
from importlib.metadata import distribution, distributions
from pathlib import Path

from poker_ai.errors import BundleError
from poker_ai.shipping import tools
from poker_ai.shipping.cargo import Cargo, package_data
from poker_ai.shipping.hooks import PACKAGE, modules
from poker_ai.shipping.licences import python_notice, write_licences
from poker_ai.shipping.page_words import PAGE, words_for_the_page
from poker_ai.shipping.typescript import declarations
from poker_ai.shipping.web_kernel import build_kernel

PYODIDE = "314.0.8"
# These go with that release of Pyodide. NumPy's first wheel for it is a pre-release.
_PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]
_WHEELS = ["numpy>=2.6.0rc1,<2.7", "pydantic>=2.14,<2.15", "lazy-loader>=0.4", "pyee>=13,<14"]
# Not every host knows that `.mjs` is JavaScript.
_FROM_NPM = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_LARGE = ("pyodide.asm.wasm", "python_stdlib.zip", "game.zip")
_PYODIDE_NOTICE = f"""Pyodide {PYODIDE}

MPL-2.0, which is at https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide.
It is built with Emscripten (MIT), and holds Python, whose licence follows."""


def build(cargo: Cargo, folder: Path, work: Path, report: Callable[[str], object]) -> None:
    node, npm, pip = tools.program("node"), tools.program("npm"), tools.module("pip")
    site, runtime = work / "site", folder / "runtime"
    report("Fetching Pyodide, NumPy and pydantic")
    _fetch_pyodide(npm, work)
    _fetch_wheels(pip, work, site)
    _copy_the_package(site)
    shutil.copytree(cargo.folder, site / "cargo")
    report("Compiling the kernel")
    try:
        build_kernel(site / "poker_ai" / "kernel" / "_native.abi3.so", work)
    except BundleError as cause:
        report(f"Warning: the game will run on the slower NumPy twin, where expert plays as hard. {cause}")
    shutil.copytree(PAGE, folder)
    report("Trying the scene in Pyodide, and packing it")
    tools.run("run the scene in Pyodide", *node, Path(__file__).with_name("web_packing.mjs"), work, cwd=work)
    for name, renamed in _FROM_NPM.items():
        shutil.copyfile(work / "package" / name, runtime / renamed)
    for name in "python_stdlib.zip", "game.zip":
        shutil.copyfile(work / name, runtime / name)
    _describe(cargo, folder, json.loads((work / "package" / "pyodide-lock.json").read_bytes())["info"])
    libraries = [*distributions(path=[str(site)]), distribution("poker-ai-npc")]
    write_licences(folder, [_PYODIDE_NOTICE, python_notice("3.14")], libraries)


def _fetch_pyodide(npm: list[str], work: Path) -> None:
    tools.run("fetch Pyodide", *npm, "pack", "--prefer-offline", f"pyodide@{PYODIDE}", cwd=work)
    (work / "package").mkdir()
    with tarfile.open(work / f"pyodide-{PYODIDE}.tgz") as archive:
        for name in (*_FROM_NPM, "python_stdlib.zip", "pyodide-lock.json"):
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            (work / "package" / name).write_bytes(member.read())


def _fetch_wheels(pip: list[str], work: Path, site: Path) -> None:
    tools.run(
        "fetch the wheels", *pip, "download", "--quiet", "--dest=wheels", *_PLATFORM, *_WHEELS, cwd=work
    )
    for wheel in (work / "wheels").iterdir():
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(site)


def _copy_the_package(site: Path) -> None:
    files = package_data()
    for name in [*modules(command=False), "poker_ai.shipping", "poker_ai.shipping.unloading"]:
        place = Path(*name.split("."))
        place = place / "__init__.py" if (PACKAGE.parent / place).is_dir() else place.with_suffix(".py")
        files[place] = PACKAGE.parent / place
    for place, path in files.items():
        (site / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, site / place)


def _describe(cargo: Cargo, folder: Path, pyodide: object) -> None:
    """What the module and the table read before Python has started."""
    large = {name: (folder / "runtime" / name).read_bytes() for name in _LARGE}
    about = {
        "name": cargo.scene.name,
        "scene": _digest((cargo.folder / "scene.json").read_bytes()),
        "chosenLanguage": cargo.language_is_chosen,
        "files": {name: {"size": len(data), "digest": _digest(data)} for name, data in large.items()},
        "pyodide": pyodide,
    }
    (folder / "runtime" / "about.json").write_text(json.dumps(about))
    (folder / "table" / "words.json").write_text(json.dumps(words_for_the_page(cargo)))
    (folder / "poker-types.d.ts").write_text(declarations(), encoding="utf-8")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
