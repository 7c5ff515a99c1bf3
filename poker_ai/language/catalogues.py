"""Finding a language, and reading its gettext catalogue."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from poker_ai.errors import LanguageError, PokerError, quote, suggest
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.reading import read_text
from poker_ai.language.placeholders import check_line, placeholders
from poker_ai.language.words import ENGLISH, Key, Words

if TYPE_CHECKING:
    from polib import POEntry, POFile

FOLDER = Path(__file__).parent
TEMPLATE = FOLDER / "template.pot"
MAX_CATALOGUE_BYTES = 5 * MEGABYTE
MAX_PROBLEMS = 20

_A_LOCALE = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]+)*", re.IGNORECASE)
_PLURAL_FORMS = re.compile(r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?\s*")
_NUMBER_FORMAT = re.compile(r"1([^\d{}]?)234([^\d{}])5")


def shipped_languages() -> list[str]:
    return ["en", *sorted(path.stem for path in FOLDER.glob("*.po"))]


def find_language(language: FilePath | None) -> Words:
    """A language that ships, by its code or a locale such as `es-MX`, or else the one in a `.po` file."""
    if language is None or language == "en":
        return ENGLISH
    if not isinstance(language, (str, os.PathLike)):
        raise LanguageError(f'A language is a code, like "es", or a .po file, not {quote(language)}.')
    locale = _A_LOCALE.fullmatch(language) if isinstance(language, str) else None
    if locale and locale[1].lower() in shipped_languages():
        return _shipped(locale[1].lower())
    name = os.fspath(language)
    if os.path.exists(name) or os.path.dirname(name) or name.lower().endswith(".po"):
        return _read(name, name)
    hint = suggest(None, shipped_languages())
    raise LanguageError(f"There is no language {quote(name)}. {hint} A game's own is a .po file.")


@cache
def _shipped(code: str) -> Words:
    return ENGLISH if code == "en" else _read(str(FOLDER / f"{code}.po"), code)


def _read(path: str, name: str) -> Words:
    catalogue = _parse(read_text(path, MAX_CATALOGUE_BYTES, LanguageError), path)
    headers = catalogue.metadata
    try:
        words = _as_the_headers_say(headers)
    except PokerError as mistake:
        raise LanguageError(f"{path}: {mistake}") from None
    forms: dict[Key, tuple[str, ...]] = {}
    problems, plurals = [], 1 + max(map(words.form_for, range(200)))
    for entry in catalogue:
        written = [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        if any(written) and not (entry.obsolete or entry.fuzzy):
            key = entry.msgctxt or "", entry.msgid
            try:
                _check(entry, written, plurals, forms.setdefault(key, tuple(written)))
            except PokerError as mistake:
                problems.append(f"{path}: line {entry.linenum}, for {quote(entry.msgid)}: {mistake}")
    if problems:
        raise LanguageError("\n".join(problems[:MAX_PROBLEMS]))
    return replace(words, name=name, forms={**words.forms, **forms})


def _parse(text: str, path: str) -> "POFile":
    import polib  # a game in English never needs it

    try:  # with no line end, polib would take the text for the name of a file
        catalogue = polib.pofile(f"{text}\n", encoding="utf-8")
    except (OSError, ValueError) as failure:
        raise LanguageError(
            f"{path}: is not a gettext catalogue: {quote(str(failure), 200)[1:-1]}."
        ) from None
    if not (catalogue or catalogue.metadata):
        raise LanguageError(f"{path}: is empty, where a gettext catalogue was expected.")
    return catalogue


def _as_the_headers_say(headers: dict[str, str]) -> Words:
    base = headers.get("X-Base-Language") or "en"
    if base not in shipped_languages():
        raise PokerError(f"X-Base-Language cannot be {quote(base)}. {suggest(None, shipped_languages())}")
    words = _shipped(base)
    words = replace(words, code=headers.get("Language") or ("" if base == "en" else base))
    if (rule := headers.get("Plural-Forms")) and "INTEGER" not in rule:  # as gettext's tools leave it blank
        words = replace(words, form_for=_plural_rule(rule))
    if example := headers.get("X-Number-Format"):
        if not (found := _NUMBER_FORMAT.fullmatch(example)):
            raise PokerError(f"X-Number-Format should be like 1,234.5 or 1.234,5, not {quote(example)}.")
        words = replace(words, separators=(found[1], found[2]))
    return words


def _plural_rule(header: str) -> Callable[[int], int]:
    from gettext import c2py

    try:
        if found := _PLURAL_FORMS.fullmatch(header):
            rule = c2py(found[2])
            if all(0 <= rule(count) < int(found[1]) for count in range(200)):
                return rule
    except (ArithmeticError, ValueError):
        pass
    raise PokerError(f'Plural-Forms should be like "nplurals=2; plural=(n != 1);", not {quote(header)}.')


def _check(entry: "POEntry", written: list[str], plurals: int, first: tuple[str, ...]) -> None:
    if tuple(written) != first:
        raise PokerError("it is translated twice, and not alike.")
    if entry.msgid_plural and len(written) < plurals:
        raise PokerError(f"it should have {plurals} plural forms, as Plural-Forms says, not {len(written)}.")
    allowed = dict.fromkeys(
        placeholders(entry.msgid)
    )  # a line is found by this alone, whatever its plural says
    for text in written:
        check_line(text, allowed)
