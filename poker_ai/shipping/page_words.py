"""The lines of the web table, from the same catalogues as all else."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from poker_ai.language.words import CONTEXT, Words

if TYPE_CHECKING:
    from poker_ai.shipping.cargo import Cargo

PAGE = Path(__file__).with_name("page")
_MARKED = re.compile(
    r"""(?:\b(?:say|line)\(|data-say(?:-label)?=)(?:"([^"]+)"|'([^']+)')|\bcounting\("([^"]+)",\s*"([^"]+)\""""
)
# A page may not evaluate a plural rule, so it is given a line's form for each of these counts. Above 99
# the rules go by the last two digits.
_COUNTS = range(200)


def marked_in_the_page() -> list[tuple[str, str, str]]:
    """Each line, its plural if it has one, and its file."""
    return [
        (double or single or one, many, path.name)
        for path in sorted([*PAGE.glob("*.html"), *PAGE.glob("table/*.js")])
        for double, single, one, many in _MARKED.findall(path.read_text(encoding="utf-8"))
    ]


def words_for_the_page(cargo: "Cargo") -> dict[str, Any]:
    """By language: its separators, and its lines by their English, with the names and kinds of hand."""
    marked = marked_in_the_page()
    wanted = {*[message for message, _, _ in marked], cargo.scene.name}
    return {
        code: {
            "separators": words.separators,
            "lines": _lines(words, wanted),
            "counted": {
                one: [words.counted(one, many, count) for count in _COUNTS] for one, many, _ in marked if many
            },
        }
        for code, words in cargo.languages.items()
    }


def _lines(words: Words, wanted: set[str]) -> dict[str, str]:
    lines = _lines(words.base, wanted) if words.base else {}
    for context, text in words.forms:
        key = f"{context}{CONTEXT * bool(context)}{text}"
        if key in wanted or context in ("name", "range"):
            lines[key] = words.given(text, context)
    return lines
