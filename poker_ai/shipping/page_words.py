"""The lines of the web table, from the same catalogues as all else."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from poker_ai.language.words import CONTEXT

if TYPE_CHECKING:
    from poker_ai.shipping.cargo import Cargo

PAGE = Path(__file__).with_name("page")
_MARKED = re.compile(r"""(?:\b(?:say|line)\(|data-say(?:-label)?=)(?:"([^"]+)"|'([^']+)')""")


def marked_in_the_page() -> dict[str, str]:
    """Each line, and the first file that has it."""
    found: dict[str, str] = {}
    for path in sorted([*PAGE.glob("*.html"), *PAGE.glob("table/*.js")]):
        for groups in _MARKED.findall(path.read_text(encoding="utf-8")):
            found.setdefault("".join(groups), path.name)
    return found


def words_for_the_page(cargo: "Cargo") -> dict[str, Any]:
    """By language: its separators, and its lines by their English, with the names and kinds of hand."""
    wanted, languages = {*marked_in_the_page(), cargo.scene.name}, {}
    for code, words in cargo.languages.items():
        lines = {
            f"{context}{CONTEXT * bool(context)}{text}": forms[0]
            for (context, text), forms in words.forms.items()
        }
        kept = {
            key: text for key, text in lines.items() if key in wanted or key.startswith(("name|", "range|"))
        }
        languages[code] = {"separators": words.separators, "lines": kept}
    return languages
