"""The programs that a bundle is made with."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from poker_ai.errors import BundleError

LINES_SHOWN = 12  # of a failed tool's error output

_HOW_TO_GET = {
    "PyInstaller": 'Install it with: pip install "poker-ai-npc[bundle]"',
    "ziglang": 'Install it with: pip install "poker-ai-npc[web]"',
    "pip": "Install it with: python -m ensurepip",
    "node": "Install Node.js 20 or later, from nodejs.org or your package manager.",
    "npm": "It comes with Node.js, from nodejs.org. On Debian or Ubuntu, install the package npm.",
}


def module(name: str) -> list[str]:
    """The command for a tool that is a Python module."""
    if find_spec(name) is None:
        raise BundleError(f"This needs {name}, which is not installed. {_HOW_TO_GET[name]}")
    return [sys.executable, "-m", name]


def program(name: str) -> list[str]:
    if (found := shutil.which(name)) is None:
        raise BundleError(f"This needs {name}, which is not on the PATH. {_HOW_TO_GET[name]}")
    return [found]


def run(job: str, *command: str | Path, cwd: Path, env: dict[str, str] | None = None) -> str:
    """Run a tool and return its standard output. `job` completes the error message "Could not …"."""
    try:
        done = subprocess.run(
            command, cwd=cwd, env=env, input="", capture_output=True, encoding="utf-8", errors="replace"
        )
    except OSError as failure:
        raise BundleError(f"Could not {job}: {command[0]}: {failure.strerror}.") from None
    if done.returncode:
        complaint = [line[:300] for line in (done.stderr or done.stdout).splitlines() if line.strip()]
        raise BundleError("\n  ".join([f"Could not {job}:", *complaint[-LINES_SHOWN:]]))
    return done.stdout
