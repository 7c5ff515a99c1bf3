"""The licences that must travel with a bundle."""

import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution
from pathlib import Path

FILE = "LICENCES.txt"
_NAMES = ("licen", "copying", "notice")


def write_licences(folder: Path, notices: Iterable[str], distributions: Iterable[Distribution]) -> None:
    parts = ["This folder holds the software below, under these licences.", *notices]
    for each in sorted(distributions, key=lambda each: each.name.lower()):
        own = [file for file in each.files or () if file.parts[0].endswith(".dist-info")]
        texts = [file.read_binary() for file in own if any(name in str(file).lower() for name in _NAMES)]
        stated = each.metadata.get_all("License-Expression") or each.metadata.get_all("License") or []
        parts.append(
            "\n\n".join(
                [f"{each.name} {each.version}", *stated[:1], *(t.decode(errors="replace") for t in texts)]
            )
        )
    (folder / FILE).write_text(f"\n\n{'=' * 78}\n\n".join(parts) + "\n", encoding="utf-8")


def python_notice(version: str) -> str:
    """Return Python's licence notice, with the full text if this installation has a copy."""
    homes = Path(sysconfig.get_path("stdlib")), Path(sysconfig.get_config_var("installed_base"))
    texts = [path.read_text(encoding="utf-8") for home in homes for path in home.glob("LICENSE.txt")]
    return "\n\n".join(
        [f"Python {version}", "PSF-2.0, at https://docs.python.org/3/license.html", *texts[:1]]
    )
