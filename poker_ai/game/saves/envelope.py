"""What a save and a character share: a format's name, a version that is migrated, and a checksum."""

import os
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from poker_ai.errors import PokerError, SaveError, quote
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.reading import read_text
from poker_ai.files.strict_json import check_nesting, parse_json
from poker_ai.game.saves.digits import long_fractions, with_exact_digits
from poker_ai.game.saves.values import checksum

MAX_SAVE_BYTES = 50 * MEGABYTE

_KINDS = {"save": "a saved game", "character": "a character"}


class Envelope(NamedTuple):
    format: str
    noun: str
    version: int
    steps: Mapping[int, Callable[[dict[str, Any]], None]]  # migrations, by the version each upgrades from

    def open(self, source: FilePath | Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
        """Return the source's name for error messages, and its checked, migrated data.

        The source is unchanged.
        """
        where, text = self.noun, ""
        if not isinstance(source, Mapping):
            where, text = str(source), read_text(self.as_path(source), MAX_SAVE_BYTES, SaveError)
        try:
            check_nesting(source)
            data = dict(source) if isinstance(source, Mapping) else parse_json(text)
            data = with_exact_digits(data) if isinstance(data, dict) else data
            self._check(data)
            return where, self.migrate(data)
        except PokerError as cause:
            raise SaveError(f"{where}: {cause}") from None

    def seal(self, data: dict[str, Any]) -> None:
        """Add the exact digits, if any are needed, and the checksum."""
        del data["exact"]
        if exact := [*long_fractions(data)]:
            data["exact"] = exact
        data["checksum"] = checksum(data)

    def as_path(self, path: object) -> FilePath:
        if not isinstance(path, (str, os.PathLike)):
            raise SaveError(f"A {self.noun}'s path should be text, not {quote(path)}.")
        return path

    def migrate(self, data: dict[str, Any]) -> dict[str, Any]:
        version = data.get("version")
        if not isinstance(version, (int, float)) or isinstance(version, bool) or version not in self.steps:
            return data
        newer = deepcopy(data)
        try:
            for older in range(int(version), self.version):
                self.steps[older](newer)
                newer["version"] = older + 1
        except KeyError as missing:
            raise SaveError(f"is damaged: the field {quote(missing.args[0])} is missing.") from None
        except (ArithmeticError, AttributeError, IndexError, TypeError, ValueError) as cause:
            raise SaveError(
                f"is damaged: it does not have the form of version {version:g} ({cause})."
            ) from None
        return newer

    def _check(self, data: Any) -> None:
        if not isinstance(data, dict) or data.get("format") != self.format:
            raise SaveError(f'is not {_KINDS[self.noun]}: it has no "format": "{self.format}".')
        version = data.get("version")
        if isinstance(version, (int, float)) and version > self.version:
            raise SaveError(
                f"is from a newer version ({self.noun} format {quote(version)}; "
                f"this release reads up to {self.version}). Upgrade poker-ai-npc to load it."
            )
        if data.get("checksum") is not None and data["checksum"] != checksum(data):
            raise SaveError(
                "is damaged: its contents do not match its checksum. "
                'If you edited it on purpose, set "checksum" to null.'
            )
