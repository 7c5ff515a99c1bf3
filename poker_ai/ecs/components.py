"""Components, and the names that scenes and saves know them by."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, TypeVar

from pydantic import ConfigDict, ValidationError

from poker_ai.errors import SceneError, quote
from poker_ai.models import Model


class Component(Model):
    """Data attached to an entity.

    Subclass it with typed fields, and put the behaviour in a `System`. Fields are validated on creation and
    on assignment, and an invalid value raises `SceneError`.
    """

    model_config = ConfigDict(validate_assignment=True)
    _error = SceneError
    _noun = "prop"
    _why_only_one: ClassVar[str] = ""  # if a world may hold only one, the error message for adding a second
    # Props that behave differently when omitted than when set to their default. A save omits any that
    # were never set.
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
    """Register a component class, so that scenes and saves can refer to it by its class name.

    It can be used as a decorator.

    Args:
        component: A subclass of `Component`. It replaces any earlier class of yours with the same name.

    Returns:
        The same class.

    Raises:
        SceneError: If it is not a subclass of `Component`, or a built-in component has its name.
    """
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
    """Return the name that a component's class is registered under, or None if it is not registered."""
    name = type(component).__name__
    return name if _types.get(name) is type(component) else None
