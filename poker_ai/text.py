"""Making a user's text safe to show."""

import unicodedata

# Controls, surrogates, and line and paragraph separators; then the marks that reorder a line.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def plain(text: str) -> str:
    """Return `text` with control and text-direction characters escaped, as in `\\x1b`, so it is safe to
    print.
    """
    if text.isprintable():
        return text
    return "".join(
        ascii(c)[1:-1] if c in _REORDERING or unicodedata.category(c) in _UNSAFE_CATEGORIES else c
        for c in text
    )
