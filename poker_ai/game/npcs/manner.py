"""Putting an NPC's reasoning into its own words, and into the world's language."""

from zlib import crc32

from poker_ai.brains.character.cast import CAST
from poker_ai.brains.character.voice import Voice, voice_of
from poker_ai.brains.sentences import retold
from poker_ai.language import ENGLISH, Words
from poker_ai.protocol.reasoning import StrategyReasoning

# A HUD shows the hand and the move anyway. So a shipped manner names each in only one of every four turns,
# and does not wear out its few ways to say them.
SAID_AT_TURN, ROUND = {"hand": 1, "move": 3}, 4


def in_its_words(
    reasoning: StrategyReasoning, say: Words, voice: str | Voice | None, manner: str | None, turn: int
) -> StrategyReasoning:
    """A line comes from its own `voice`, or else from the shipped voice that its personality reasons in."""
    if say is ENGLISH and voice is None and manner is None:
        return reasoning
    voices = [voice_of(each).lines for each in (voice, manner) if each]
    turn += len(manner or "")  # or the whole table would keep in step
    own = voices[0] if voice and not (isinstance(voice, str) and voice in CAST) else {}

    def line_for(name: str) -> str | None:
        lines = next((each[name] for each in voices if name in each), None)
        if not lines:
            return None
        at = None if name in own or reasoning.code == "plain" else SAID_AT_TURN.get(name.partition(".")[0])
        if at is not None and turn % ROUND != at:
            return ""
        return lines[(crc32(name.encode()) + (turn if at is None else turn // ROUND)) % len(lines)]

    return retold(reasoning, say, line_for)
