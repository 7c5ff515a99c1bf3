#!/usr/bin/env python3
"""Set up .venv when it is missing or stale, and then run one task in it.

python3 dev.py demo [flags]     watch NPCs play a full game
python3 dev.py web [scene]      build the table for the browser, and serve it on loopback
python3 dev.py test [args]      run the tests; the arguments go to pytest
python3 dev.py docs             build the manual as a site, in build/manual
python3 dev.py lint             run ruff and mypy
python3 dev.py poker-ai [args]  run the command
"""

import hashlib
import os
import subprocess
import sys
import venv
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

OLDEST_PYTHON = (3, 11)

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "poker-ai.stamp"
KERNEL = ROOT / "poker_ai" / "kernel"


def fingerprint():
    """A digest of all that an editable install depends on."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for path in [ROOT / "pyproject.toml", *sorted(KERNEL.glob("c/*.[ch]"))]:
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def built_kernels():
    return [path for path in KERNEL.glob("_native.*") if path.suffix in (".so", ".pyd")]


def state(extras):
    """What the stamp says of a finished install. Cleaning the checkout may take the kernel away."""
    return f"{fingerprint()} extras={extras} kernels={len(built_kernels())}"


def succeeds(*command):
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def set_up(extras=""):
    stamp = STAMP.read_text() if STAMP.exists() and PYTHON.exists() else ""
    enough = (extras, "[dev]") if extras else ("", "[web]", "[docs]", "[dev]")  # [dev] includes the others
    if stamp in map(state, enough):
        return
    if not succeeds(PYTHON, "-c", "import pip"):
        say("Making .venv")
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit) as failure:
            sys.exit(f"Could not make {VENV} ({failure}). On Debian or Ubuntu, install python3-venv.")
    say(f"Installing poker-ai-npc{extras} and compiling its kernel")
    STAMP.unlink(missing_ok=True)
    for kernel in built_kernels():  # or a build that fails would leave the old one in use
        kernel.unlink()
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f".{extras}"]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed: see pip's message above.")
    STAMP.write_text(state(extras))


def say(text):
    print(f"{text}...", file=sys.stderr, flush=True)


def run(module, *words, cwd=None, **more):
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    env = {**os.environ, "PATH": path, **more}
    with subprocess.Popen([PYTHON, "-m", module, *words], cwd=cwd, env=env) as task:
        while True:
            try:
                return task.wait()
            except KeyboardInterrupt:
                pass  # the task has had the Ctrl-C too, and may be saving a game


def poker_ai(*words):
    set_up()
    return run("poker_ai", *words)


def demo(*words):
    names_a_scene = words and not words[0].startswith("-")
    return poker_ai("run", *([] if names_a_scene else ["tournament"]), *words)


class WebHandler(SimpleHTTPRequestHandler):
    """Python would ask the system for a file's type, and Windows often says that `.js` is plain text."""

    extensions_map = {
        ".css": "text/css",
        ".html": "text/html",
        ".js": "text/javascript",
        ".json": "application/json",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
    }


def web(*words):
    """Any flags go to `poker-ai bundle`. PORT in the environment chooses the port."""
    set_up("[web]")
    folder, scene = ROOT / "build" / "web", [] if words and not words[0].startswith("-") else ["saloon"]
    if failed := run("poker_ai", "bundle", *scene, *words, "--web", "--to", folder):
        return failed
    handler = partial(WebHandler, directory=folder)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("PORT", 8000))), handler)
    except OSError:  # it is taken
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    print(f"Play at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it)", flush=True)
    with server:
        return server.serve_forever()


def docs(*_):
    """A broken link, or a docstring that names a wrong parameter, fails the build."""
    set_up("[docs]")
    if failed := run("mkdocs", "build", cwd=ROOT, NO_MKDOCS_2_WARNING="1"):
        return failed
    site = ROOT / "build" / "manual"
    print(f"The manual is in {site}. Its search needs a server, such as:")
    print(f'python3 -m http.server --bind 127.0.0.1 --directory "{site}"')
    return 0


def test(*words):
    set_up("[dev]")
    # The tests start many processes. Each would otherwise compile the package, and start NumPy's threads.
    return run("pytest", "-n", "2", *words, cwd=ROOT, PYTHONDONTWRITEBYTECODE="", OPENBLAS_NUM_THREADS="1")


def lint(*_):
    set_up("[dev]")
    checks = [("ruff", "check", "."), ("ruff", "format", "--check", "."), ("mypy",)]
    return max([run(*check, cwd=ROOT) != 0 for check in checks])


def main(words):
    tasks = {"demo": demo, "web": web, "docs": docs, "test": test, "lint": lint, "poker-ai": poker_ai}
    if not words or words[0] not in tasks:
        print(__doc__)
        return 0 if words[:1] in (["-h"], ["--help"]) else 2
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"poker_ai needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    return tasks[words[0]](*words[1:])


if __name__ == "__main__":
    try:
        sys.exit(int(main(sys.argv[1:])))
    except KeyboardInterrupt:
        sys.exit(130)
