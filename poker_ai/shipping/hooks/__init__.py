"""What PyInstaller must know of this package. It finds these by an entry point."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]
# Only a game that imports one of these itself pays for it.
OPTIONAL = ["dask", "distributed", "matplotlib", "pygame"]


def folders() -> list[str]:
    return [str(Path(__file__).parent)]


def modules(*, command: bool) -> list[str]:
    """Nearly all are imported by name, at their first use. The command's come only with the command."""
    names = []
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        if parts[0] not in ("__main__", "shipping") and (parts[0] in ("cli", "views")) == command:
            names.append(".".join(["poker_ai", *parts]).removesuffix(".__init__"))
    return names
