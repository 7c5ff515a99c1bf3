"""The programs in each released manual still run. `manual.json` has each page's, as a list of lines."""

import json
from pathlib import Path

import pytest

from tests.test_docs import PAGES, check_runs, script_of

RELEASED = json.loads(Path(__file__).with_name("manual.json").read_text(encoding="utf-8"))
TODAY = [[line for line in script_of(page).splitlines() if line] for page in PAGES]


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page, lines in RELEASED.items() if lines not in TODAY])
def test_a_released_page_that_has_since_been_rewritten_still_runs(page, tmp_path):
    check_runs("\n".join(RELEASED[page]), tmp_path / "released_page.py")
