"""A voice: what an NPC says at the table, and how it puts its reasons. A writer makes one in TOML."""

import os
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints, model_validator

from poker_ai.brains.character.cast import CAST
from poker_ai.brains.character.files import read_toml
from poker_ai.brains.character.topics import TOPICS, placeholders_for
from poker_ai.brains.sentences import PLAIN_MANNER
from poker_ai.errors import PokerError, VoiceError, quote, suggest
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.reading import read_text
from poker_ai.language.placeholders import check_line, placeholders
from poker_ai.models import MAX_PROBLEMS, Fraction, Model

FOLDER = Path(__file__).with_name("voices")
MAX_LINE_LENGTH = 200
TALKATIVE = 0.5  # the default for a voice that does not set `talkative`

_Text = Annotated[str, StringConstraints(strict=True, min_length=1, max_length=MAX_LINE_LENGTH)]
_Lines = dict[str, dict[str, Annotated[list[_Text], Field(fail_fast=True)]]]


class Voice(Model):
    """What an NPC says at the table, and how it words its reasons.

    `talk["bad_beat"]["self"]` has the lines of the topic `bad_beat.self`. A topic that is left out takes its
    lines from `base`.
    """

    model_config = ConfigDict(frozen=True)
    _error = VoiceError
    _noun = "key"

    base: Annotated[str, AfterValidator(lambda name: shipped_name(name) or name)] | None = None
    """The name of the shipped voice that supplies whatever is left out."""
    talkative: Fraction | None = None
    """How readily the NPC speaks, from 0 to 1."""
    calls_you: _Text | None = None
    """What `{name}` becomes for a player who is named You."""
    talk: _Lines = {}
    """Lines of table talk, by the two parts of the topic's name."""
    reasons: _Lines = {}
    """Its own wordings for the sentences of its reasoning, by the two parts of the sentence's name."""

    @model_validator(mode="after")
    def _lines_fit_their_topics(self) -> Self:
        problems = [
            *_mistakes("talk", self.talk, TOPICS, placeholders_for),
            *_mistakes("reasons", self.reasons, PLAIN_MANNER, lambda name: placeholders(PLAIN_MANNER[name])),
        ]
        if self.base is not None and self.base not in CAST:
            problems.append(f"base: no voice {quote(self.base)}. {suggest(self.base, CAST)}")
        if problems:
            raise ValueError("\n".join(problems[:MAX_PROBLEMS]))
        return self

    @cached_property
    def lines(self) -> dict[str, list[str]]:
        """All its lines, including those from `base`, by the full name of the topic or reason."""
        return {**(shipped_voice(self.base).lines if self.base else {}), **self._own_lines}

    @property
    def eagerness(self) -> float:
        """The `talkative` that applies: its own, or else that of `base`, or else 0.5."""
        if self.talkative is None:
            return shipped_voice(self.base).eagerness if self.base else TALKATIVE
        return self.talkative

    @property
    def word_for_you(self) -> str | None:
        """The `calls_you` that applies: its own, or else that of `base`, or else None."""
        return self.calls_you or (shipped_voice(self.base).calls_you if self.base else None)

    def to_translate(self) -> Iterator[tuple[str, str]]:
        """List the voice's own lines for translation, leaving out those of `base`.

        Yields:
            Each line, with a note for the translator.
        """
        if self.calls_you:
            yield self.calls_you, "what it calls a player who is named You"
        for topic, lines in self._own_lines.items():
            note = TOPICS.get(topic) or f'its way to say "{PLAIN_MANNER[topic]}"'
            yield from ((text, f"{topic}: {note}") for text in lines)

    @property
    def _own_lines(self) -> dict[str, list[str]]:
        groups = [*self.talk.items(), *self.reasons.items()]
        return {f"{group}.{name}": lines for group, named in groups for name, lines in named.items()}


def read_voice(given: Any) -> str | Voice:
    """The name of a built-in voice, or else the voice in a file or a dict."""
    if isinstance(given, (Voice, Mapping)):
        return Voice.read(given, "voice")
    if not isinstance(given, (str, os.PathLike)):
        raise VoiceError(f"should be the name of a voice or its file, not {quote(given)}")
    if name := shipped_name(given):
        return name
    path = os.fspath(given)
    if os.path.exists(path) or os.path.dirname(path) or path.lower().endswith(".toml"):
        return _read_file(path)
    raise VoiceError(f"no voice {quote(path)}. {suggest(path, CAST)} A game's own is a .toml file.")


def shipped_name(given: object) -> str | None:
    name = given.strip().lower().replace("-", "_").replace(" ", "_") if isinstance(given, str) else None
    return name if name in CAST else None


def voice_of(prop: str | Voice) -> Voice:
    return shipped_voice(prop) if isinstance(prop, str) else prop


@cache
def shipped_voice(name: str) -> Voice:
    """Load a shipped voice without validation, which the tests have already done."""
    return Voice.model_construct(**tomllib.loads(read_text(FOLDER / f"{name}.toml", MEGABYTE)))


def _read_file(path: FilePath) -> Voice:
    data = read_toml(path, VoiceError)
    if not data:
        raise VoiceError(f"{path}: is empty, where a voice was expected.")
    return Voice.read(data, str(path))


def _mistakes(
    section: str, written: _Lines, known: Collection[str], allowed: Callable[[str], list[str]]
) -> list[str]:
    problems = []
    for group, named in written.items():
        for name, lines in named.items():
            if (topic := f"{group}.{name}") not in known:
                problems.append(f"{section}: there is no {quote(topic)}. {suggest(topic, known)}")
                continue
            for text in lines:
                try:
                    check_line(text, allowed(topic))
                except PokerError as mistake:
                    problems.append(f"{section}.{topic}: {mistake}")
    return problems
