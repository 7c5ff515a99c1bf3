"""Putting an NPC's reasoning into its own words, and into the world's language."""

from zlib import crc32

from poker_ai.brains.character.cast import CAST
from poker_ai.brains.character.voice import Voice, voice_of
from poker_ai.brains.sentences import retold
from poker_ai.language import ENGLISH, Words
from poker_ai.protocol.reasoning import StrategyReasoning

# A HUD already shows the hand and the move. So a built-in voice names each on only one turn in four, which
# keeps its few phrasings from repeating.
SAID_AT_TURN, ROUND = {"hand": 1, "move": 3}, 4


def in_its_words(
    reasoning: StrategyReasoning, say: Words, voice: str | Voice | None, manner: str | None, turn: int
) -> StrategyReasoning:
    """Reword reasoning with lines from the NPC's `voice`, or else from `manner`, its personality's voice."""
    if say is ENGLISH and voice is None and manner is None:
        return reasoning
    voices = [voice_of(each).lines for each in (voice, manner) if each]
    turn += len(manner or "")  # an offset, so that NPCs do not all name their hands on the same turn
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
