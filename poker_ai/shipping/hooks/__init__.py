"""PyInstaller's hooks for this package, which it finds through an entry point."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]
# These large packages are bundled only if the game itself imports them.
OPTIONAL = ["dask", "distributed", "matplotlib", "pygame"]


def folders() -> list[str]:
    return [str(Path(__file__).parent)]


def modules(*, command: bool) -> list[str]:
    """List our modules, since most are imported lazily and PyInstaller would miss them.

    `command` selects those in `cli` and `views`, or else the rest.
    """
    names = []
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        if parts[0] not in ("__main__", "shipping") and (parts[0] in ("cli", "views")) == command:
            names.append(".".join(["poker_ai", *parts]).removesuffix(".__init__"))
    return names
