"""Every Python block in the README and docs/ runs: a page's in order, in one process and an empty folder."""

import doctest
import importlib
import inspect
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import poker_ai
from poker_ai import NpcContext, PokerAI, PokerBetting
from poker_ai.protocol.events import EVENTS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXPORTS = [name for name in poker_ai.__all__ if not name.startswith("_")]
BLOCK = re.compile(r"^ *```python\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
SAVED = re.compile(r"Save this as `([\w.]+)`[^\n]*\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)


def script_of(page):
    """The page's blocks, each on the lines that it has in the page, so that a traceback finds it."""
    text, script = page.read_text(encoding="utf-8"), ""
    for block in BLOCK.finditer(text):
        script += "\n" * (text.count("\n", 0, block.start(1)) - script.count("\n")) + textwrap.dedent(
            block[1]
        )
    return script


@pytest.mark.parametrize("page", [page for page in PAGES if script_of(page)], ids=lambda page: page.name)
def test_pages_python_runs(page, tmp_path):
    for name, text in SAVED.findall(page.read_text(encoding="utf-8")):
        (tmp_path / name).write_text(text, encoding="utf-8")
    check_runs(script_of(page), tmp_path / f"page_{page.stem}.py")


def check_runs(program, script):
    script.write_text(program, encoding="utf-8")
    env = {
        **os.environ,
        "PYTHONUTF8": "1",
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "MPLBACKEND": "Agg",
    }
    done = subprocess.run(
        [sys.executable, script],
        cwd=script.parent,
        env=env,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr  # the bus logs a listener's exception, and plays on


def anchors_of(page):
    prose = re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_pages_links_lead_to_files_and_headings(page):
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or anchor in anchors_of(path), f"{target}#{anchor}"


def test_the_index_lists_every_page():
    index = (ROOT / "docs" / "index.md").read_text(encoding="utf-8")
    paths = [page.relative_to(ROOT / "docs").as_posix() for page in PAGES[1:]]
    assert [path for path in paths if f"]({path})" not in index] == ["index.md"]


def test_the_api_page_lists_every_export_once():
    page = (ROOT / "docs/reference/api.md").read_text(encoding="utf-8")
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\|(.*?)\|", page)))
    assert sorted(listed) == sorted([*EXPORTS, "Choice", "Skin", "TableView"])


@pytest.mark.parametrize("name", EXPORTS)
def test_each_export_has_a_docstring_with_its_parameters_and_result(name):
    export = getattr(poker_ai, name)
    assert not inspect.isclass(export) or export.__doc__
    if inspect.isfunction(export):
        signature, text = inspect.signature(export), export.__doc__
        assert [each for each in signature.parameters if not re.search(rf"(?m)^ +\**{each}: ", text)] == []
        assert signature.return_annotation in (None, "None") or re.search("Returns:|Yields:", text)


def test_the_examples_in_docstrings_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paths = [path for path in (ROOT / "poker_ai").rglob("*.py") if b">>> " in path.read_bytes()]
    names = [
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for path in paths
    ]
    results = {name: doctest.testmod(importlib.import_module(name)) for name in names}
    assert [name for name, result in results.items() if result.failed] == []
    assert sum(result.attempted for result in results.values()) > 40


def test_every_event_and_field_is_in_the_reference():
    page = (ROOT / "docs/reference/events.md").read_text(encoding="utf-8")
    for name, model in EVENTS.items():
        row = next((line for line in page.splitlines() if line.startswith(f"| `{name}`")), "")
        assert row and all(field.alias in row for field in model.model_fields.values()), name
    assert [field.alias for field in NpcContext.model_fields.values() if f"`{field.alias}`" not in page] == []


def test_every_prop_is_in_the_reference():
    page = (ROOT / "docs/reference/scenes.md").read_text(encoding="utf-8")
    for component in (PokerBetting, PokerAI):
        assert [
            field.alias for field in component.model_fields.values() if f"`{field.alias}`" not in page
        ] == []
