"""Python and this package, packed for the browser. It is built once, and then kept in the user's cache."""

import os
import shutil
import tarfile
import zipfile
from collections.abc import Callable
from importlib.metadata import distribution, distributions
from pathlib import Path

from poker_ai.errors import BundleError
from poker_ai.shipping import tools, web_kernel
from poker_ai.shipping.cache import cached
from poker_ai.shipping.cargo import package_data
from poker_ai.shipping.hooks import PACKAGE, modules
from poker_ai.shipping.licences import python_notice, write_licences

PYODIDE = "314.0.8"
# These go with that release of Pyodide. NumPy's first wheel for it is a pre-release.
_PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]
_WHEELS = ["numpy>=2.6.0rc1,<2.7", "pydantic>=2.14,<2.15", "lazy-loader>=0.4,<1", "pyee>=13,<14"]
FROM_NPM = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_PYODIDE_NOTICE = f"""Pyodide {PYODIDE}

MPL-2.0, which is at https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide.
It is built with Emscripten (MIT), and holds Python, whose licence follows."""
_PACKERS = [Path(__file__), *Path(__file__).parent.glob("web_packing.*")]
RUNNER = Path(__file__).with_name("web_packing.mjs")

Report = Callable[[str], object]


def engine(report: Report) -> Path:
    """The folder with Pyodide, `python_stdlib.zip`, `game.zip`, `spares.zip` and the licences."""
    fetched = cached(
        "downloads", [repr((PYODIDE, _PLATFORM, _WHEELS)).encode()], lambda to: _fetch(to, report)
    )
    files = _files_of_the_package()
    try:
        sources = [path.read_bytes() for path in sorted(web_kernel.SOURCES.rglob("*.[ch]"))]
        recipe = Path(web_kernel.__file__).read_bytes()
        kernel = cached("kernel", [recipe, *sources], lambda to: _compile(to, report))
        files[Path("poker_ai/kernel/_native.abi3.so")] = kernel / "kernel.so"
    except BundleError as cause:
        report(f"Warning: the game will run on the slower NumPy twin, where expert plays as hard. {cause}")
    parts = [fetched.name.encode(), *(path.read_bytes() for path in sorted(_PACKERS))]
    parts += [os.fsencode(place) + path.read_bytes() for place, path in sorted(files.items())]
    return cached("engine", parts, lambda to: _pack(to, fetched, files, report))


def _fetch(to: Path, report: Report) -> None:
    npm, pip = tools.program("npm"), tools.module("pip")
    report("Fetching Pyodide, NumPy and pydantic")
    tools.run("fetch Pyodide", *npm, "pack", "--prefer-offline", f"pyodide@{PYODIDE}", cwd=to)
    with tarfile.open(to / f"pyodide-{PYODIDE}.tgz") as archive:
        for name in (*FROM_NPM, "python_stdlib.zip"):
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            (to / name).write_bytes(member.read())
    tools.run("fetch the wheels", *pip, "download", "--quiet", "--dest=wheels", *_PLATFORM, *_WHEELS, cwd=to)


def _compile(to: Path, report: Report) -> None:
    tools.module("ziglang")
    report("Compiling the kernel")
    web_kernel.build_kernel(to / "kernel.so", to)


def _files_of_the_package() -> dict[Path, Path]:
    files = package_data()
    shipping = [f"poker_ai.shipping{name}" for name in ("", ".unloading", ".spares")]
    for name in [*modules(command=False), *shipping]:
        place = Path(*name.split("."))
        place = place / "__init__.py" if (PACKAGE.parent / place).is_dir() else place.with_suffix(".py")
        files[place] = PACKAGE.parent / place
    return files


def _pack(to: Path, fetched: Path, files: dict[Path, Path], report: Report) -> None:
    report("Packing Python for the browser")
    site = to / "site"
    for wheel in (fetched / "wheels").iterdir():
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(site)
    for place, path in files.items():
        (site / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, site / place)
    tools.run("pack Python", *tools.program("node"), RUNNER, "pack", fetched, to, cwd=to)
    for name in FROM_NPM:
        shutil.copyfile(fetched / name, to / name)
    libraries = [*distributions(path=[str(site)]), distribution("poker-ai-npc")]
    write_licences(to, [_PYODIDE_NOTICE, python_notice("3.14")], libraries)
    shutil.rmtree(site)
