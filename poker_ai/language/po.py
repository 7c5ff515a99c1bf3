"""The syntax of a gettext `.po` file, read as `msgfmt` reads it.

Python has no reader for this format, and polib and Babel both misread a string that lacks a quote.
A few slips that `msgfmt` refuses are let through here, where they leave no doubt about the translation.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from poker_ai.errors import PokerError, quote
from poker_ai.files.reading import decode_text

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<comment>\#.*)
      | "(?P<string>(?:[^"\\\n]|\\[\s\S])*+)"
      | (?P<keyword>msgstr\s*\[\s*[0-9]{1,3}\s*\]|(?:msgctxt|msgid_plural|msgid|msgstr)\b)
      | (?P<mistake>\S.*)
    )""",
    re.VERBOSE,
)
# The keywords that may come before each one. An entry ends with a `msgstr`, which is also how a file starts.
_FOLLOWS = {
    "msgctxt": ("msgstr", "msgstr[]"),
    "msgid": ("msgstr", "msgstr[]", "msgctxt"),
    "msgid_plural": ("msgid",),
    "msgstr": ("msgid", "msgid_plural"),
    "msgstr[]": ("msgid", "msgid_plural", "msgstr[]"),
}
_CHARSET = re.compile(rb"(?:^|\r)[^#\r\n]*?charset=([\w.:-]+)", re.MULTILINE)
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]+)|([\s\S]))")
_LETTERS = {**dict(zip('abfnrtv"\\', '\a\b\f\n\r\t\v"\\', strict=True)), "\n": ""}


@dataclass(slots=True)
class PoEntry:
    line: int
    fuzzy: bool
    context: str = ""
    english: str = ""
    plural: str = ""
    forms: dict[int, str] = field(default_factory=dict)  # by the number in `msgstr[0]`

    @property
    def translations(self) -> tuple[str, ...]:
        return tuple([self.forms[number] for number in sorted(self.forms)])


@dataclass(slots=True)
class _Field:
    """A keyword, with the comments above it and the strings after it."""

    keyword: str
    line: int
    comments: list[str]
    strings: list[str] = field(default_factory=list)


def read_po(data: bytes) -> tuple[dict[str, str], list[PoEntry]]:
    """Return the headers, with lower-case names, and the other entries. An error gives its line number."""
    text, charset = _decode(data)
    if not text.strip():
        raise PokerError("is empty, where a gettext catalogue was expected.")
    entries = _entries(text, charset)
    header = next((each for each in entries if not (each.english or each.context)), None)
    return _headers("".join(header.translations) if header else ""), [
        each for each in entries if each.english
    ]


def quoted(text: str) -> str:
    """`text` as a string in a `.po` file."""
    return '"' + text.translate({ord(each): f"\\{name}" for name, each in _LETTERS.items() if each}) + '"'


def _decode(data: bytes) -> tuple[str, str]:
    """Return the text and its charset.

    Unicode is tried before the header's charset, because an editor that converts a file leaves the header
    unchanged.
    """
    named = _CHARSET.search(data)
    charset = named[1].decode() if named and named[1] != b"CHARSET" else "UTF-8"
    try:
        return decode_text(data), charset if data.isascii() else "UTF-8"
    except PokerError:
        try:
            return decode_text(data.decode(charset).encode()), charset
        except UnicodeDecodeError as failure:
            line = data.count(b"\n", 0, failure.start) + 1
            raise PokerError(f"line {line} is not {charset} text. Save the file as UTF-8.") from None
        except (LookupError, ValueError):
            raise PokerError(f"there is no charset {quote(charset)}. Save the file as UTF-8.") from None


def _entries(text: str, charset: str) -> list[PoEntry]:
    entries: list[PoEntry] = []
    previous = "msgstr"
    for each in _fields(text):
        keyword, _, number = each.keyword.partition("[")
        kind = "msgstr[]" if number else keyword
        if each.comments and previous in ("msgid", "msgid_plural") and kind in ("msgctxt", "msgid"):
            previous = "msgstr"  # the previous entry has no msgstr, so treat it as untranslated
        if previous not in _FOLLOWS[kind]:
            raise _mistake(each.line, f"{each.keyword} is out of place. The order is msgctxt, msgid, msgstr.")
        if kind in ("msgctxt", "msgid") and previous != "msgctxt":
            entries.append(PoEntry(each.line, _is_fuzzy(each.comments)))
        entry, value, previous = entries[-1], _unescaped(each, charset), kind
        if kind == "msgctxt":
            entry.context = value
        elif kind == "msgid":
            entry.english = value
        elif kind == "msgid_plural":
            entry.plural = value
        elif entry.forms.setdefault(int(number[:-1] or 0), value) != value:
            raise _mistake(each.line, f"{each.keyword} is given twice.")
    return entries


def _fields(text: str) -> Iterator[_Field]:
    current, comments, line, counted = None, list[str](), 1, 0
    for token in _TOKEN.finditer(text.rstrip()):
        kind = token.lastgroup or ""
        line, counted = line + text.count("\n", counted, token.start(kind)), token.start(kind)
        if kind == "comment":  # `#~` marks an obsolete entry, so drop the comments above it
            comments = ["#~"] if token[kind].startswith("#~") else comments
            comments.append(token[kind])
        elif kind == "string" and current and not comments:
            current.strings.append(token[kind])
        elif kind == "keyword":
            if current:
                yield current
            current, comments = _Field("".join(token[kind].split()), line, comments), []
        elif token[kind].startswith('"'):
            raise _mistake(line, f"{quote(token[kind][1:])} has no closing quote.")
        elif kind == "string":
            raise _mistake(line, f"{quote(token[kind])} should come straight after a msgid or msgstr.")
        else:
            raise _mistake(
                line, f'{quote(token[kind])} should be inside quotes. For a quote itself, write \\".'
            )
    if current:
        yield current


def _is_fuzzy(comments: list[str]) -> bool:
    return any("fuzzy" in re.split(r"[\s,]+", each) for each in comments if each.startswith("#,"))


def _unescaped(given: _Field, charset: str) -> str:
    """Join a field's strings and decode their escapes.

    A numeric escape is one byte in the file's charset, and an unknown escape is kept as written.
    """
    if not given.strings:
        raise _mistake(given.line, f"{given.keyword} should be followed by text in quotes.")
    parts: list[str | int] = []
    for string in given.strings:
        start = 0
        for escape in _ESCAPE.finditer(string):
            octal, hexadecimal, letter = escape.groups()
            meant = (
                _LETTERS.get(letter, escape[0]) if letter else int(octal or hexadecimal, 8 if octal else 16)
            )
            parts += [string[start : escape.start()], meant]
            start = escape.end()
        parts.append(string[start:])
    texts = [part for part in parts if isinstance(part, str)]
    if len(texts) == len(parts):
        return "".join(texts)
    try:
        data = [part.encode(charset) if isinstance(part, str) else bytes([part % 256]) for part in parts]
        return b"".join(data).decode(charset)
    except (LookupError, ValueError):
        raise _mistake(given.line, f"its escaped bytes are not {charset} text.") from None


def _headers(text: str) -> dict[str, str]:
    """As Python's gettext reads them: a line with no colon continues the header before it."""
    headers: dict[str, str] = {}
    name = ""
    for line in text.split("\n"):
        if ":" in line:
            name, _, value = line.partition(":")
            name = name.strip().lower()
            headers[name] = value.strip()
        elif name and line.strip() and not line.startswith("#-#"):  # msgcat's mark between merged headers
            headers[name] += f"\n{line.strip()}"
    return headers


def _mistake(line: int, why: str) -> PokerError:
    return PokerError(f"is not a gettext catalogue: line {line}: {why}")
