import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import poker_ai

PACKAGE = Path(__file__).parent.parent / "poker_ai"

ROWS = [
    ["errors", "seeds", "files", "text", "models"],
    ["kernel", "language"],
    ["cards", "ecs"],
    ["hands"],
    ["table", "odds"],
    ["solver"],
    ["protocol", "history"],
    ["brains"],
    ["game"],
    ["lab"],
    ["views", "bridge"],
    ["shipping"],
    ["cli"],
    ["__init__", "__main__"],
]
ROW_OF = {name: row for row, names in enumerate(ROWS) for name in names}
NOT_FOR_A_GAME = {
    "typer",
    "click",
    "rich",
    "pygame",
    "matplotlib",
    "dask",
    "distributed",
    "pokerkit",
    "scipy",
}


def imported_parts(path):
    """The parts of the package that a file imports, anywhere in it."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for package, _, rest in (name.partition(".") for name in names):
            if package == "poker_ai" and rest != "__version__":
                part = rest.split(".")[0]
                yield part if part in ROW_OF else "__init__"


def test_a_folder_imports_only_from_rows_below_its_own():
    upward = []
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for part in imported_parts(path):
            if part != own and ROW_OF[part] >= max(ROW_OF[own], 1):
                upward.append(f"{path.relative_to(PACKAGE)} imports {part}")
    assert not upward


def test_neither_the_exports_nor_a_game_load_the_commands_or_the_extras_packages():
    script = """
import sys
from poker_ai import *
world = load_scene("heads_up", seed=1)
world.bus.emit("poker.dealRequest")
load_game(save_game(world))
print(*{name.split(".")[0] for name in sys.modules})
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    loaded = set(done.stdout.split())
    assert "pydantic" in loaded and not loaded & NOT_FOR_A_GAME


def test_a_public_class_name_means_one_thing():
    names = Counter(
        node.name
        for path in PACKAGE.rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize(
    "name", ["SeatSpec", "BlindLevel", "Replay", "Difficulty", "SeatContext", "PastAction"]
)
def test_a_type_in_a_public_signature_is_exported(name):
    assert name in poker_ai.__all__ and getattr(poker_ai, name).__name__ == name
