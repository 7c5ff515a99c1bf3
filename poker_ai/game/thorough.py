"""A component that reports all of its mistakes at once."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

from poker_ai.ecs import Component
from poker_ai.errors import SceneError


class Thorough(Component):
    """Pydantic skips a check of the whole once a part is wrong. `read` reports what that would hide."""

    @classmethod
    def read(cls, data: object, where: str) -> Self:
        try:
            return super().read(data, where)
        except SceneError as mistake:
            hidden = cls._hidden_mistakes(data, where) if isinstance(data, Mapping) else ()
            raise SceneError("\n".join(dict.fromkeys([*str(mistake).split("\n"), *hidden]))) from None

    @classmethod
    def _hidden_mistakes(cls, props: Mapping[str, Any], where: str) -> Iterator[str]:
        raise NotImplementedError
