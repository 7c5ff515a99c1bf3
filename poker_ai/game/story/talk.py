"""Who speaks, and which line: the pauses that keep a table from chattering, or from repeating itself."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from zlib import crc32

from poker_ai.brains.character.voice import Voice, voice_of
from poker_ai.game.npcs.minds import Remarks
from poker_ai.game.story.cues import Cue, Speakers
from poker_ai.game.world import World
from poker_ai.language.placeholders import placeholders
from poker_ai.protocol import events as ev
from poker_ai.text import plain

NO_REPEAT = 60  # hands in which no line is said twice at a table
SAME_READ = 40  # hands before an NPC may repeat a remark about a player, even in other words
MAX_RAISERS = 64


class Occasion(NamedTuple):
    """The chance and the cooldowns for one kind of table talk."""

    chance: float  # the base probability of speaking
    eagerness: float  # the weight of the voice's eagerness, which is added to `chance`
    speaker_pause: int  # hands that must pass since this speaker last spoke
    table_pause: int  # hands that must pass since anybody spoke
    lines: int  # the most lines that the hand may have, including this one


DRAMA = Occasion(0.6, 1.0, 1, 0, 3)
REMARK = Occasion(0.1, 0.9, 3, 0, 1)
ASIDE = Occasion(0.0, 0.6, 3, 0, 2)
GREETING = Occasion(0.8, 1.0, 0, 0, 2)
SMALL_TALK = Occasion(0.1, 0.5, 4, 2, 1)
IDLE = Occasion(0.0, 0.25, 6, 4, 1)
TELL = Occasion(0.0, 0.15, 0, 0, 1)
BETWEEN_TELLS = 6  # hands

_BY_GROUP = {"greeting": GREETING, "read": REMARK, "mood": ASIDE, "pot": SMALL_TALK, "idle": IDLE}
_BY_TOPIC = {
    "grudge.nursed": SMALL_TALK,
    "bubble.onlooker": DRAMA,
    "all_in.self": ASIDE,
    "all_in.rival": ASIDE,
}


@dataclass(slots=True)
class Chatter:
    """The table-wide cooldowns for talk.

    Spoken tells have a cooldown of their own, so that no other line depends on a hidden card.
    """

    lines: int = 0  # in this hand
    quiet: int = 0  # hands since the last line
    since_a_tell: int = BETWEEN_TELLS
    tell: tuple[str, str] | None = None  # a seat and its tell's topic, kept until the seat moves
    greeted: list[str] = field(default_factory=list)


class Talk:
    def __init__(self, world: World, chatter: Chatter) -> None:
        self._world, self.chatter = world, chatter

    def next_hand(self, speakers: Speakers) -> None:
        chatter = self.chatter
        chatter.quiet, chatter.lines, chatter.tell = (0 if chatter.lines else chatter.quiet) + 1, 0, None
        chatter.since_a_tell += 1
        for id, brain in speakers.items():
            remarks = brain.minds.seat(id).remarks
            remarks.hands += 1
            remarks.said = {
                key: hand for key, hand in remarks.said.items() if remarks.hands - hand < NO_REPEAT
            }
            for raiser in [*remarks.blinds_raised][:-MAX_RAISERS]:
                del remarks.blinds_raised[raiser]

    def answer(self, cues: Iterable[Cue], speakers: Speakers, names: dict[str, str | None]) -> list[ev.Say]:
        """Return the lines spoken for some cues. Cues with the same topic are tried in random order."""
        heard = [cue for cue in cues if cue.speaker_id in speakers]
        topics = [cue.topic for cue in heard]

        def rank(cue: Cue) -> tuple[int, float]:
            hands = speakers[cue.speaker_id].minds.seat(cue.speaker_id).remarks.hands
            return topics.index(cue.topic), self._world.stream("turn to talk", cue.speaker_id, hands)()

        return [line for cue in sorted(heard, key=rank) if (line := self._line(cue, speakers, names))]

    def _line(self, cue: Cue, speakers: Speakers, names: dict[str, str | None]) -> ev.Say | None:
        id, topic, to_id, times = cue
        brain, occasion = speakers[id], _occasion(topic)
        voice, remarks = voice_of(brain.props.voice or Voice()), brain.minds.seat(id).remarks
        subject = f"{topic} {to_id}" if occasion is REMARK or topic == "grudge.settled" else ""
        if not (voice.eagerness and topic in voice.lines and self._is_time(occasion, remarks, subject)):
            return None
        rng = self._world.stream("talk", id, remarks.hands, topic)
        heard = {key for each, other in speakers.items() for key in other.minds.seat(each).remarks.said}
        args: dict[str, Any] = {"count": times} if times else {}
        if to_id is not None and (name := self._address(voice, names.get(to_id) or to_id)):
            args["name"] = name
        fresh = [t for t in voice.lines[topic] if _key(t) not in heard and args.keys() >= {*placeholders(t)}]
        if not fresh or rng() >= occasion.chance + occasion.eagerness * voice.eagerness:
            return None
        text = fresh[int(rng() * len(fresh))]
        if occasion is TELL:
            self.chatter.since_a_tell, remarks.said[_key(text)] = 0, remarks.hands
        else:
            self.chatter.lines += 1
            marks = [_key(text), "spoke", "exclaimed" * (occasion is DRAMA), subject]
            remarks.said |= dict.fromkeys(filter(None, marks), remarks.hands)
        spoken = self._world.words.voiced(text, args)[: ev.MAX_SAID]
        args |= {"toId": to_id} if to_id is not None else {}
        return ev.Say.model_construct(player_id=id, text=spoken, code=topic, args=args)

    def _is_time(self, occasion: Occasion, remarks: Remarks, subject: str) -> bool:
        chatter = self.chatter
        if occasion is TELL:
            return chatter.since_a_tell >= BETWEEN_TELLS
        # Small talk must not block a reaction to a big moment.
        last = "exclaimed" if occasion is DRAMA else "spoke"
        since = remarks.hands - remarks.said.get(last, -NO_REPEAT)
        new = remarks.hands - remarks.said.get(subject, -NO_REPEAT) >= SAME_READ
        rested = since >= occasion.speaker_pause and chatter.quiet >= occasion.table_pause
        return new and rested and chatter.lines < occasion.lines

    def _address(self, voice: Voice, name: str) -> str | None:
        if name.lower() != "you":
            return plain(self._world.words.given(name, "name"))
        return voice.word_for_you and self._world.words.given(voice.word_for_you)


def _occasion(topic: str) -> Occasion:
    group, _, role = topic.partition(".")
    if group == "tell":
        return TELL
    return _BY_TOPIC.get(topic) or _BY_GROUP.get(group) or (ASIDE if role == "onlooker" else DRAMA)


def _key(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"
