import ast
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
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
    ["tracking"],
    ["brains"],
    ["game"],
    ["lab"],
    ["presenter"],
    ["views", "bridge"],
    ["shipping"],
    ["cli"],
    ["__init__", "__main__"],
]
GAME_ROWS = [
    ["bus", "clock", "following", "thorough"],
    ["world"],
    ["director"],
    ["npcs"],
    ["hud", "story"],
    ["scenes", "seat_ids"],
    ["house"],
    ["saves"],
    ["schema"],
    ["__init__"],
]
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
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


def imported_modules(path):
    """The package's modules that a file imports: at its top, in a function, or only for the type checker."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names if alias.name != "__version__"]
            yield from (name if name in MODULES else node.module for name in names if node.module in MODULES)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)


@pytest.mark.parametrize(
    ("folder", "rows", "lowest"), [("poker_ai", ROWS, 1), ("poker_ai.game", GAME_ROWS, 0)]
)
def test_a_part_imports_only_from_rows_below_its_own(folder, rows, lowest):
    row_of = {name: row for row, names in enumerate(rows) for name in names}
    inside = [name for name in MODULES if f"{name}.".startswith(f"{folder}.")]
    part_of = {name: name[len(folder) + 1 :].split(".")[0] or "__init__" for name in inside}
    upward = [
        f"{name} imports {other}"
        for name, own in part_of.items()
        for other in imported_modules(MODULES[name])
        if part_of.get(other, own) != own and row_of[part_of[other]] >= max(row_of[own], lowest)
    ]
    assert upward == []


def test_no_files_import_each_other_in_a_circle():
    imports = {name: {*imported_modules(path)} for name, path in MODULES.items()}
    assert len([*TopologicalSorter(imports).static_order()]) == len(MODULES)  # a circle raises, and is named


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
