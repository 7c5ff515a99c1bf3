"""The client as an npm package: in the Vite example, and in the manual's."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.shipping.browser import NPM
from tests.shipping.conftest import IN_A_BROWSER, IN_BOTH_BROWSERS

pytest.importorskip("playwright")
pytestmark = IN_A_BROWSER

ROOT = Path(__file__).parents[2]
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "NO_COLOR": "1",
}
WRONG = """
// @ts-expect-error
poker.on("poker.handOver", (result) => result.winner);
// @ts-expect-error
poker.send("poker.turnAction", { action: "jump" });
// @ts-expect-error
poker.send("poker.dealRequets");
// @ts-expect-error
poker.call("exec");
const equity: number = (await poker.call("calculate_equity", { players: ["AsKs", "QQ"] })).equities[0];
const cards: string[] = (await poker.get(null, "PokerHUD")).view.seats[0].cards;
await poker.set("Doc", "PokerAI", { difficulty: "hard", personality: { base: "rock" } });
await poker.send("my.own", { cards, equity });
poker.send("poker.turnAction", { action: "raise", amount: 5 });
"""


def npm(home, *words):
    return subprocess.run([NPM, *words], cwd=home, env=ENVIRONMENT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    home = tmp_path_factory.mktemp("vite") / "game"
    made = shutil.ignore_patterns("node_modules", "public", "dist", "package-lock.json")
    shutil.copytree(ROOT / "examples" / "vite", home, ignore=made)
    for words in "run bundle", "install --prefer-offline", "run build":
        done = npm(home, *words.split())
        assert done.returncode == 0, done.stdout + done.stderr
    return home


@contextmanager
def in_development(project):
    command = [NPM, "run", "dev", "--", "--host=127.0.0.1"]
    with subprocess.Popen(
        command, cwd=project, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as vite:
        try:
            yield next(found[0] for line in vite.stdout if (found := re.search(r"http://127\S+/", line)))
        finally:
            os.killpg(vite.pid, signal.SIGTERM)


def meet_the_barons_quirk(page):
    """He bets the pot on a flop that is checked to him, as his file says."""
    while not (
        pot_and_bet := re.search(r"Flop: .*\n(You check\n)?The Baron bets (\d+)", page.inner_text("#log"))
    ):
        if (stay := page.get_by_role("button", name=re.compile("^(check|call|next)", re.I))).count():
            stay.first.dispatch_event("click")
        page.wait_for_timeout(200)
        assert "chips" in page.inner_text("#seats") or not page.inner_text("#message")
    page.wait_for_selector(f"#seats >> text=Pot: {2 * int(pot_and_bet[2])}")


def test_the_example_runs_in_development(visit, project):
    with in_development(project) as address, visit("?seed=1", site=address) as page:
        meet_the_barons_quirk(page)


@IN_BOTH_BROWSERS
def test_the_example_runs_in_production_from_any_folder(visit, project):
    assert not (project / "dist" / "poker" / "index.html").exists()
    with visit("?seed=1", site=project / "dist") as page:
        meet_the_barons_quirk(page)


def test_bundling_again_after_an_edit_neither_fetches_nor_compiles(project, tmp_path):
    shutil.copytree(project / "game", tmp_path / "game")
    (tmp_path / "game" / "baron.toml").write_text('base = "rock"')
    shutil.copy(project / "package.json", tmp_path)
    done = npm(tmp_path, "run", "--silent", "bundle")
    assert (done.returncode, done.stderr) == (0, "")  # where each slow step is announced
    before, after = [(home / "public/poker/runtime/cargo.zip").read_bytes() for home in (project, tmp_path)]
    assert before != after


def test_the_manuals_example_runs_and_typescript_blames_the_field_that_is_wrong(visit, folder, project):
    (example,) = re.findall(
        r"```js\n(.*?)```", (ROOT / "docs/guides/web.md").read_text(encoding="utf-8"), re.S
    )
    (folder / "example.js").write_text(example.replace("./poker/", "./"), encoding="utf-8")
    with visit("blank.html") as page, page.expect_console_message(lambda message: "wins" in message.text):
        page.evaluate("import('./example.js').then(() => {})")

    (project / "src" / "wrong.ts").write_text(example.replace("./poker/poker.js", "poker-ai") + WRONG)
    (complaint,) = npm(project, "exec", "tsc").stdout.splitlines()
    assert "'amount' does not exist" in complaint
