"""Writing a gettext template."""

import polib

from poker_ai.language.catalogues import TEMPLATE
from poker_ai.language.placeholders import COUNTS, placeholders

_ABOUT = """The lines of poker-ai, for a translator. Keep each {placeholder} as it is, or leave it out.
X-Number-Format shows how the language writes 1234.5.
X-Base-Language names a language that ships, for the lines that are left empty."""
_HEADERS = {
    "Project-Id-Version": "poker-ai",
    "Language": "",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=INTEGER; plural=EXPRESSION;",
    "X-Number-Format": "1,234.5",
    "X-Base-Language": "en",
}


class Template:
    def __init__(self, *, shipped: bool) -> None:
        """It starts with the product's own lines, or with none."""
        self._file = polib.POFile(wrapwidth=0)
        self._file.header, self._file.metadata = _ABOUT, dict(_HEADERS)
        self._file.extend(polib.pofile(str(TEMPLATE)) if shipped else ())
        self._known = {(entry.msgctxt or "", entry.msgid) for entry in self._file}

    def add(self, text: str, context: str = "", *, note: str = "", plural: str = "") -> None:
        """A line with a count in it gets plural forms, even where English needs only one."""
        if (context, text) in self._known:
            return
        self._known.add((context, text))
        entry = polib.POEntry(msgid=text, msgctxt=context or None, comment=" ".join(note.split()))
        if plural or {*placeholders(text)} & {*COUNTS}:
            entry.msgid_plural, entry.msgstr_plural = plural or text, {0: "", 1: ""}
        entry.flags = ["python-brace-format"] * bool(placeholders(plural or text))
        self._file.append(entry)

    def __str__(self) -> str:
        return str(self._file)
