"""Building the package, and installing it as users do. This needs a package index, and takes a minute."""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

from poker_ai.shipping.extraction import product_template

ROOT = Path(__file__).parent.parent
LEFTOVERS = shutil.ignore_patterns("__pycache__", ".*", "*.so", "*.pyd")


def test_every_folder_of_code_is_listed_as_a_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "poker_ai").rglob("*.py")}
    assert set(listed) == folders | {"poker_ai.scenes"}


def run(*words, cwd, **env):
    inherited = {
        name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "POKER_AI_KERNEL")
    }
    env = {**inherited, "PYTHONUTF8": "1", **env}
    done = subprocess.run(
        words, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=900, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def clean_copy(source):
    for folder in ("poker_ai", "scenes"):
        shutil.copytree(ROOT / folder, source / folder, ignore=LEFTOVERS)
    for name in ("pyproject.toml", "MANIFEST.in", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *words, cwd=source)


def check_contents(wheel, source):
    names = set(zipfile.ZipFile(wheel).namelist())
    files = [path for path in (source / "poker_ai").rglob("*") if path.is_file()]
    wanted = {path.relative_to(source).as_posix() for path in files}
    wanted |= {f"poker_ai/scenes/{path.name}" for path in (source / "scenes").iterdir()}
    assert "poker_ai/py.typed" in wanted and wanted - names == set()
    assert any(name.endswith("licenses/LICENSE") for name in names)
    assert "-cp311-abi3-" in wheel.name


@pytest.mark.slow
def test_a_wheel_from_the_source_archive_and_a_git_url_without_a_compiler_play_the_same_game(tmp_path):
    """One test, since the two share a build and an environment."""
    source, home, elsewhere = tmp_path / "source", tmp_path / "env", tmp_path / "elsewhere"
    clean_copy(source)
    elsewhere.mkdir()
    venv.create(home, symlinks=os.name != "nt")
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", home, "install", "--no-compile"]
    again = [*pip, "--force-reinstall", "--no-deps"]

    def play():
        version = run(programs / "poker-ai", "--version", cwd=elsewhere).stdout
        game = run(programs / "poker-ai", "run", "saloon", "--hands", "3", "--seed", "1", cwd=elsewhere)
        assert "Hand 3" in game.stdout and "Error" not in game.stdout
        return game.stdout, "numpy" in version, game.stderr.count("Warning")

    run(
        sys.executable, "-m", "build", "--outdir", tmp_path, source, cwd=elsewhere
    )  # the wheel, from the archive
    (wheel,) = tmp_path.glob("*.whl")
    check_contents(wheel, source)
    run(*pip, wheel, cwd=elsewhere)
    game, *kernel = play()
    template = run(programs / "poker-ai", "template", cwd=elsewhere).stdout
    assert template == str(product_template()) and 'msgid "Next hand"' in template
    has_compiler = os.name == "nt" or shutil.which("cc") is not None
    assert kernel == [not has_compiler, not has_compiler]

    no_compiler = {} if os.name == "nt" else {"CC": str(tmp_path / "no-such-compiler")}  # Windows ignores CC
    run(*again, f"git+{source.as_uri()}", cwd=elsewhere, **no_compiler)
    assert play() == ((game, True, 1) if no_compiler else (game, *kernel))
