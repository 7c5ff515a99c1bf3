"""The lines of the web table, from the same catalogues as all else."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from poker_ai.language.words import CONTEXT, Words

if TYPE_CHECKING:
    from poker_ai.shipping.cargo import Cargo

PAGE = Path(__file__).with_name("page")
_MARKED = re.compile(r"""(?:\bsay\(|data-say(?:-label)?=)"([^"]+)\"""")


def marked_in_the_page() -> list[tuple[str, str]]:
    """Return each label that the web table marks for translation, with its file's name.

    The page gets all its other text from the presenter.
    """
    return [
        (message, path.name)
        for path in sorted([*PAGE.glob("*.html"), *PAGE.glob("table/*.js")])
        for message in _MARKED.findall(path.read_text(encoding="utf-8"))
    ]


def words_for_the_page(cargo: "Cargo", given: list[str]) -> dict[str, Any]:
    """Return each language's number separators and translations, keyed by their English.

    They cover the page's labels, players' names and the `given` texts.
    """
    wanted = {*[message for message, _ in marked_in_the_page()], *given}
    return {
        code: {"separators": words.separators, "lines": _lines(words, wanted)}
        for code, words in cargo.languages.items()
    }


def _lines(words: Words, wanted: set[str]) -> dict[str, str]:
    lines = _lines(words.base, wanted) if words.base else {}
    for context, text in words.forms:
        key = f"{context}{CONTEXT * bool(context)}{text}"
        if key in wanted or context == "name":
            lines[key] = words.given(text, context)
    return lines
