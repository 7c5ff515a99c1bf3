import gc
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from poker_ai.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, which its children inherit. Some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "pthread_sigmask"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # as nohup ignores this, and some tests close a terminal
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})


def pytest_collection_modifyitems(items):
    """The longest test starts early, or one worker would still be at it long after the other had finished."""
    items.sort(key=lambda item: item.path.name != "test_install.py")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all the tests and modules again


@pytest.fixture(scope="session")
def hands_dir():
    """The folder of public hand histories, which is not part of the project."""
    folder = os.environ.get("POKER_AI_HANDS")
    if not folder:
        pytest.skip("POKER_AI_HANDS does not name a folder of hand histories")
    return Path(folder).resolve()


@pytest.fixture
def poker_ai_command(tmp_path):
    """Run `poker-ai` in a process of its own, from an empty folder."""

    def run(*words, env=None, stdin=None):
        return subprocess.run(
            [sys.executable, "-m", "poker_ai", *map(str, words)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
            timeout=300,
            check=False,
        )

    return run


@pytest.fixture(autouse=True)
def registries(monkeypatch):
    """Forget, after the test, the strategies, components and systems that it registers."""
    from poker_ai import game
    from poker_ai.brains import registry
    from poker_ai.ecs import components, world

    assert game.director  # our own are registered by now
    monkeypatch.setattr(registry, "_registered", dict(registry._registered))
    monkeypatch.setattr(components, "_types", dict(components._types))
    monkeypatch.setattr(world, "_systems", {kind: dict(named) for kind, named in world._systems.items()})


@pytest.fixture
def command(capsys, tmp_path, monkeypatch, registries):
    """Run the command in this process. A dict stands for a scene file."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def call(*words):
        for word in words:
            if isinstance(word, dict):
                (tmp_path / "scene.json").write_text(json.dumps(word))
        with pytest.raises(SystemExit) as ended:
            main(["scene.json" if isinstance(word, dict) else str(word) for word in words])
        return (ended.value.code, *capsys.readouterr())

    return call
