"""dev.py, in a small checkout of its own and with pip mocked."""

import mimetypes
import runpy
import shutil
import subprocess
import threading
import urllib.request
import venv
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """dev.py's globals, and the targets that it has had pip install."""
    shutil.copy(Path(__file__).parent.parent / "dev.py", tmp_path)
    (tmp_path / "poker_ai/kernel/c").mkdir(parents=True)
    for name in ("pyproject.toml", "poker_ai/kernel/c/kernel.h"):
        (tmp_path / name).write_text("first")
    dev, installs = runpy.run_path(str(tmp_path / "dev.py")), []

    def create(*_, **__):
        dev["PYTHON"].parent.mkdir(parents=True, exist_ok=True)
        dev["PYTHON"].touch()

    def pip(command, **_):
        installs.append(command[-1])
        (tmp_path / "poker_ai/kernel/_native.so").touch()
        return (tmp_path / "pyproject.toml").read_text() == "broken"

    monkeypatch.setattr(venv, "create", create)
    monkeypatch.setattr(subprocess, "call", pip)
    return dev, installs


def test_it_installs_once_and_again_for_the_dev_extra(checkout):
    dev, installs = checkout
    for extras in ["", "", "[dev]", "[dev]", ""]:
        dev["set_up"](extras)
    assert installs == [".", ".[dev]"]


@pytest.mark.parametrize(
    "name", ["pyproject.toml", "poker_ai/kernel/c/kernel.h", "poker_ai/kernel/_native.so"]
)
def test_it_installs_again_when_a_source_changes_or_the_kernel_is_cleaned_away(checkout, tmp_path, name):
    dev, installs = checkout
    dev["set_up"]()
    if name.endswith(".so"):
        (tmp_path / name).unlink()
    else:
        (tmp_path / name).write_text("second")
    dev["set_up"]()
    assert installs == [".", "."]


def test_install_that_failed_is_tried_again(checkout, tmp_path):
    dev, installs = checkout
    (tmp_path / "pyproject.toml").write_text("broken")
    for _ in range(2):
        with pytest.raises(SystemExit, match="install failed"):
            dev["set_up"]()
    assert len(installs) == 2


def test_unknown_task_prints_the_usage_and_installs_nothing(checkout, capsys):
    dev, installs = checkout
    assert (dev["main"](["dmeo"]), installs) == (2, [])
    assert "python3 dev.py demo" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "kind"), [("a.js", "text/javascript"), ("a.css", "text/css"), ("a.html", "text/html")]
)
def test_the_web_table_is_served_with_its_types_whatever_the_system_says(
    checkout, tmp_path, monkeypatch, name, kind
):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, Path(name).suffix, "text/plain")
    (tmp_path / name).touch()
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(checkout[0]["WebHandler"], directory=tmp_path)
    ) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{server.server_port}/{name}") as answer:
            assert (answer.headers["Content-Type"], mimetypes.guess_type(name)[0]) == (kind, "text/plain")
