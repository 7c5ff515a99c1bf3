"""Translation of the text that a player reads. English is in the source, other languages in catalogues."""

from poker_ai.language.catalogues import find_language, shipped_languages
from poker_ai.language.words import ENGLISH, Words, line

__all__ = ["ENGLISH", "Words", "find_language", "line", "shipped_languages"]
