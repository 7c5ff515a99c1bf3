"""Components, and the names that scenes and saves know them by."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, TypeVar

from pydantic import ConfigDict, ValidationError

from poker_ai.errors import SceneError, quote
from poker_ai.models import Model


class Component(Model):
    """Data on an entity. Subclass it with typed fields; the behaviour belongs in a `System`."""

    model_config = ConfigDict(validate_assignment=True)
    _error = SceneError
    _noun = "prop"
    _why_only_one: ClassVar[str] = ""  # if a world may hold only one, what to tell whoever adds a second
    # The props for which leaving one out differs from giving its default. A save must leave them out too.
    _telling_if_unset: ClassVar[frozenset[str]] = frozenset()

    def _left_unset(self) -> set[str]:
        return {*self._telling_if_unset} - self.model_fields_set

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            before = dict(self.__dict__)
            try:
                super().__setattr__(name, value)
            except ValidationError as failure:
                self.__dict__.update(before)  # a check across fields runs after the value is stored
                raise self._refusal(failure, type(self).__name__) from None


C = TypeVar("C", bound=Component)

_types: dict[str, type[Component]] = {}


def register_component(component: type[C]) -> type[C]:
    """Let scenes and saves name a component by its class's name. Also a decorator."""
    if not (isinstance(component, type) and issubclass(component, Component)):
        raise SceneError(f"Only a subclass of Component can be registered, not {quote(component)}.")
    known = _types.get(component.__name__, component)
    if known is not component and known.__module__.startswith("poker_ai."):
        raise SceneError(f"The component name {quote(component.__name__)} is taken. Rename the class.")
    _types[component.__name__] = component
    return component


def component_types() -> Mapping[str, type[Component]]:
    """Every registered component, by name."""
    return dict(_types)


def component_name(component: object) -> str | None:
    """The name that a component is registered under, if it is."""
    name = type(component).__name__
    return name if _types.get(name) is type(component) else None
