"""A component that reports all of its mistakes at once."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

from poker_ai.ecs import Component
from poker_ai.errors import SceneError


class FullyValidated(Component):
    """A component whose `read` also runs the cross-field checks that pydantic skips once a field fails."""

    @classmethod
    def read(cls, data: object, where: str) -> Self:
        """Validate props and build the component, reporting every mistake at once.

        Args:
            data: The props, as a mapping.
            where: The name of their source, which starts each line of an error.

        Returns:
            The component.

        Raises:
            SceneError: If the props are invalid.
        """
        try:
            return super().read(data, where)
        except SceneError as mistake:
            hidden = cls._hidden_mistakes(data, where) if isinstance(data, Mapping) else ()
            raise SceneError("\n".join(dict.fromkeys([*str(mistake).split("\n"), *hidden]))) from None

    @classmethod
    def _hidden_mistakes(cls, props: Mapping[str, Any], where: str) -> Iterator[str]:
        raise NotImplementedError
