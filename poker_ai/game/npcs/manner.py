"""Putting an NPC's reasoning into its own words, and into the world's language."""

from zlib import crc32

from poker_ai.brains.character.voice import Voice, voice_of
from poker_ai.brains.sentences import retold
from poker_ai.language import ENGLISH, Words
from poker_ai.protocol.reasoning import StrategyReasoning


def in_its_words(
    reasoning: StrategyReasoning, say: Words, voice: str | Voice | None, manner: str | None, turn: int
) -> StrategyReasoning:
    """A line comes from its own `voice`, or else from the shipped voice that its personality reasons in."""
    if say is ENGLISH and voice is None and manner is None:
        return reasoning
    voices = [voice_of(each).lines for each in (voice, manner) if each]

    def line_for(name: str) -> str | None:
        lines = next((each[name] for each in voices if name in each), None)
        whim = crc32(f"{reasoning.hand} {turn} {name}".encode(errors="replace"))
        return lines[whim // 7 % len(lines)] if lines else None

    return retold(reasoning, say, line_for)
