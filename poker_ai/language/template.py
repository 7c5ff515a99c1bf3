"""Writing a gettext template."""

from poker_ai.language.placeholders import COUNTS, placeholders
from poker_ai.language.po import quoted

_HEAD = r"""# The lines of poker-ai, for a translator. Keep each {placeholder} as it is, or leave it out.
# X-Number-Format shows how the language writes 1234.5, such as 1.234,5. If empty, as its base does.
# X-Base-Language names a built-in language, for the lines that are left empty.
msgid ""
msgstr ""
"Project-Id-Version: poker-ai\n"
"Language: \n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"
"X-Base-Language: en\n"
"X-Number-Format: \n"
"""


class Template:
    def __init__(self) -> None:
        self._entries: dict[tuple[str, str], str] = {}

    def add(self, text: str, context: str = "", *, note: str = "", plural: str = "") -> None:
        """A line with a count in it gets plural forms, even where English needs only one."""
        lines = [f"#. {' '.join(note.split())}"] * bool(note)
        lines += ["#, python-brace-format"] * bool(placeholders(plural or text))
        lines += [f"msgctxt {quoted(context)}"] * bool(context)
        lines.append(f"msgid {quoted(text)}")
        if plural or {*placeholders(text)} & {*COUNTS}:
            lines += [f"msgid_plural {quoted(plural or text)}", 'msgstr[0] ""', 'msgstr[1] ""']
        else:
            lines.append('msgstr ""')
        self._entries.setdefault((context, text), "\n".join(lines) + "\n")

    def __str__(self) -> str:
        return "\n".join([_HEAD, *self._entries.values()])
