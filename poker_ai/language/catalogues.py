"""Finding a language, and reading its gettext catalogue."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from poker_ai.errors import LanguageError, PokerError, quote, suggest
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.reading import read_bytes
from poker_ai.language.placeholders import check_line, placeholders
from poker_ai.language.places import BundledCatalogue, code_parts
from poker_ai.language.po import PoEntry, read_po
from poker_ai.language.words import ENGLISH, Key, Words

FOLDER = Path(__file__).parent
MAX_CATALOGUE_BYTES = 5 * MEGABYTE
MAX_PROBLEMS = 20

_PLURAL_FORMS = re.compile(r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?\s*")
_NUMBER_FORMAT = re.compile(r"1([^\d{}]?)234([^\d{}])5")


def shipped_languages() -> list[str]:
    return ["en", *sorted(path.stem for path in FOLDER.glob("*.po"))]


def find_language(language: FilePath | None) -> Words:
    """A built-in language, by its code or a locale such as `es-MX`, or else the one in a `.po` file."""
    if language is None or language == "en":
        return ENGLISH
    if not isinstance(language, (str, os.PathLike)):
        raise LanguageError(f'A language is a code, like "es", or a .po file, not {quote(language)}.')
    if isinstance(language, BundledCatalogue):
        return _read(os.fspath(language), language.path.name)
    name = os.fspath(language)
    if isinstance(language, str) and (parts := code_parts(name)) and parts[0] in shipped_languages():
        return _shipped(parts[0])
    if os.path.exists(name) or os.path.dirname(name) or name.lower().endswith(".po"):
        # Use the absolute path, because a save stores it and may be loaded from any directory.
        return _read(name, os.path.abspath(name))
    hint = suggest(None, shipped_languages())
    raise LanguageError(f"There is no language {quote(name)}. {hint} A game's own is a .po file.")


def product_lines() -> list[PoEntry]:
    """Return every translatable line, for a frozen program with no source.

    The Spanish catalogue has them all.
    """
    return read_po((FOLDER / "es.po").read_bytes())[1]


@cache
def _shipped(code: str) -> Words:
    return ENGLISH if code == "en" else _read(str(FOLDER / f"{code}.po"), code)


def _read(path: str, name: str) -> Words:
    data = read_bytes(path, MAX_CATALOGUE_BYTES, LanguageError)
    try:
        headers, entries = read_po(data)
        words = _as_the_headers_say(headers)
    except PokerError as mistake:
        raise LanguageError(f"{path}: {mistake}") from None
    written: dict[Key, tuple[str, ...]] = {}
    forms: dict[Key, tuple[str, ...]] = {}
    problems, plurals = [], 1 + max(map(words.form_for, range(200)))
    for entry in entries:
        if any(entry.translations) and not entry.fuzzy:
            key = entry.context, entry.english
            try:
                if written.setdefault(key, entry.translations) != entry.translations:
                    raise PokerError("it is translated twice, and not alike.")
                forms[key] = _usable_forms(entry, plurals)
            except PokerError as mistake:
                problems.append(f"{path}: line {entry.line}, for {quote(entry.english)}: {mistake}")
    if problems:
        raise LanguageError("\n".join(problems[:MAX_PROBLEMS]))
    return replace(words, name=name, forms=forms)


def _as_the_headers_say(headers: dict[str, str]) -> Words:
    code = headers.get("x-base-language") or "en"
    if code not in shipped_languages():
        raise PokerError(f"X-Base-Language cannot be {quote(code)}. {suggest(None, shipped_languages())}")
    base = None if code == "en" else _shipped(code)
    words = replace(base or ENGLISH, base=base, code=headers.get("language") or (code if base else ""))
    # "INTEGER" is the placeholder in a template whose rule has not been filled in.
    if (rule := headers.get("plural-forms")) and "INTEGER" not in rule:
        words = replace(words, form_for=_plural_rule(rule))
    if example := headers.get("x-number-format"):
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


def _usable_forms(entry: PoEntry, plurals: int) -> tuple[str, ...]:
    """Return an entry's translations, with their placeholders checked.

    A catalogue may also hold lines for the rest of a game, which need not follow our rules for placeholders.
    """
    forms = entry.translations
    if entry.plural and len(forms) < plurals:
        raise PokerError(f"it should have {plurals} plural forms, as Plural-Forms says, not {len(forms)}.")
    allowed = _plain_placeholders(entry.english)
    if allowed is None:  # not one of our lines or a voice's, so we never fill its placeholders
        return forms
    in_the_plural = _plain_placeholders(entry.plural)
    if (in_the_plural is None or {*in_the_plural} - {*allowed}) and (
        (entry.context, entry.english) not in _shipped("es").forms
    ):  # only the values that the `msgid` names are passed, so a form that needs others is dropped
        return tuple([text if _fits(text, allowed) else "" for text in forms])
    for text in forms:
        check_line(text, allowed)
    return forms


def _plain_placeholders(text: str) -> list[str] | None:
    """Return the names of the placeholders, or None if any braces hold more than a plain name."""
    try:
        names = list(dict.fromkeys(placeholders(text)))
    except PokerError:
        return None
    return names if all(name.isidentifier() for name in names) else None


def _fits(text: str, allowed: list[str]) -> bool:
    names = _plain_placeholders(text)
    return names is not None and {*names} <= {*allowed}
