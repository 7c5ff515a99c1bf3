"""The base of every pydantic model here: camelCase on the wire, and errors in plain words."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel
from pydantic_core import ErrorDetails

from poker_ai.errors import PokerError, quote, suggest

M = TypeVar("M", bound=BaseModel)

MAX_PROBLEMS = 50
MAX_COUNT = 2**53  # past this, an engine whose numbers are doubles would change it
_SHORTEST_GUESSED_NAME = 7  # shorter names, like "seat" and "seats", are alike without being misspelt


def _only_numbers(value: object) -> object:
    if isinstance(value, (bool, str, bytes)):
        raise ValueError(f"should be a number, not {quote(value)}")
    return value


def _is_none(value: object) -> bool:
    return value is None


# Pydantic would read `true` and "3" as numbers. `3.0` is let through: some engines write no other kind.
NUMBER = BeforeValidator(_only_numbers)
Fraction = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False), NUMBER]
Seconds = Annotated[float, Field(ge=0, allow_inf_nan=False), NUMBER]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT), NUMBER]
OMITTED_IF_NONE = Field(exclude_if=_is_none)


class Model(BaseModel):
    """Takes camelCase or snake_case keys, and raises a `PokerError` for bad ones."""

    __slots__ = ("_came_as",)  # the dict that it was read from, for a model that writes back to it
    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        validate_by_alias=True,
        extra="forbid",
        defer_build=True,  # importing the package builds no validator that it will not use
    )
    _error: ClassVar[type[PokerError]] = PokerError
    _noun: ClassVar[str] = "field"

    if not TYPE_CHECKING:

        def __init__(self, /, **fields):
            try:
                super().__init__(**fields)
            except ValidationError as failure:
                raise self._refusal(failure, type(self).__name__) from None

        __init__.__pydantic_base_init__ = True  # so that nested models do not come through here

    @classmethod
    def read(cls, data: object, where: str) -> Self:
        """Validate outside data. The error lists every problem, each after `where`."""
        try:
            return cls.model_validate(data)
        except ValidationError as failure:
            raise cls._refusal(failure, where) from None

    @classmethod
    def _refusal(cls, failure: ValidationError, where: str) -> PokerError:
        return cls._error("\n".join(explain(cls, failure, where)))

    def to_wire(self) -> dict[str, Any]:
        """The camelCase JSON form."""
        return self.model_dump(mode="json", by_alias=True)


class OpenModel(Model):
    """A model that keeps fields that it does not know, unless they look like one of its own misspelt."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="after")
    def _refuse_misspelling(self) -> Self:
        if self.__pydantic_extra__:
            from difflib import get_close_matches

            fields = type(self).model_fields
            absent = {
                name.replace("_", ""): to_camel(name)
                for name in fields
                if name not in self.__pydantic_fields_set__ and not fields[name].exclude
            }
            guessable = [name for name in absent if len(name) >= _SHORTEST_GUESSED_NAME]
            for key in islice(self.__pydantic_extra__, MAX_PROBLEMS):
                word = key[:100].lower().replace("_", "")
                for meant in [word] if word in absent else get_close_matches(word, guessable, 1, 0.85):
                    raise ValueError(f"no field {quote(key)}. Did you mean {quote(absent[meant])}?")
        return self


class _Blank(Model):
    """Has the same memory layout as every model, but sets attributes without pydantic's checks."""

    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__


class _AllFields(dict[type[BaseModel], set[str]]):
    def __missing__(self, model: type[BaseModel]) -> set[str]:
        return self.setdefault(model, set(model.model_fields))


_all_fields = _AllFields()  # instances can share one set, since a full set never changes
_new = object.__new__


def trusted(model: type[M], fields: dict[str, Any] | None = None, /, **named: Any) -> M:
    """Build a model from values that are known to be right, several times faster than `model_construct`.

    It fills in pydantic's internals itself, so it is only for the models that are built at every move.
    `python -m benchmarks.table construction` shows what it saves. Elsewhere, use `model_construct`.

    Give the fields in the order that the class declares them: by name, or in a dict that the model then
    owns. One that is left out takes its default, more slowly.
    """
    fields, names = fields or named, _all_fields[model]
    instance: Any = _new(_Blank)
    instance.__dict__ = fields if len(fields) == len(names) else _with_defaults(model, fields)
    instance.__pydantic_fields_set__ = names
    instance.__pydantic_extra__ = {}
    instance.__pydantic_private__ = None
    instance._came_as = None
    instance.__class__ = model
    return instance  # type: ignore[no-any-return]


def _with_defaults(model: type[BaseModel], fields: dict[str, Any]) -> dict[str, Any]:
    known = model.model_fields
    missing = [name for name, field in known.items() if name not in fields and field.is_required()]
    if wrong := [*missing, *(fields.keys() - known.keys())]:
        raise TypeError(f"{model.__name__} has no such field, or no value for it: {', '.join(wrong)}.")
    return {
        name: fields[name] if name in fields else field.get_default(call_default_factory=True)
        for name, field in known.items()
    }


def explain(model: type[BaseModel], failure: ValidationError, where: str) -> list[str]:
    """A line for each of a validation's problems."""
    errors = failure.errors(include_url=False)
    lines = dict.fromkeys(_explain_one(model, error, where) for error in errors[:MAX_PROBLEMS])
    more = len(errors) - MAX_PROBLEMS
    return [*lines, *([f"{where}: and {more} more problems."] if more > 0 else [])]


def _explain_one(model: type[BaseModel], error: ErrorDetails, where: str) -> str:
    kind, place, given = error["type"], error["loc"], error["input"]
    noun = getattr(_model_at(model, place[:-1]), "_noun", "field")
    if kind == "extra_forbidden":
        *parents, key = place
        names = [field.alias or name for name, field in _model_at(model, parents).model_fields.items()]
        twice = isinstance(key, str) and to_camel(key) in names
        problem = (
            f"{quote(key)} is given twice." if twice else f"no {noun} {quote(key)}. {suggest(key, names)}"
        )
        return f"{_path(where, parents)}: {problem}"
    if kind == "no_such_attribute":
        return f"{where}: no attribute {quote(place[-1])}. {suggest(place[-1], model.model_fields)}"
    if kind == "missing":
        return f"{_path(where, place[:-1])}: the {noun} {quote(place[-1])} is missing."
    context = error.get("ctx", {})
    if kind in ("value_error", "assertion_error"):
        problem = str(context.get("error", error["msg"]))
    elif kind in ("too_short", "too_long"):
        bound = f"least {context['min_length']}" if kind == "too_short" else f"most {context['max_length']}"
        problem = f"should have at {bound} items" + (
            f", not {len(given)}" if hasattr(given, "__len__") else ""
        )
    elif kind in ("model_type", "dict_type", "dataclass_type"):
        problem = f"should be an object with keys, not {quote(given)}"
    else:
        problem = f"{error['msg'].removeprefix('Input ').removeprefix('String ')}, not {quote(given)}"
    return f"{_path(where, place)}: {problem}" + ("" if problem.endswith((".", "?")) else ".")


def _path(where: str, place: Sequence[int | str]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f" > {quote(step)[1:-1]}" for step in place)
    return where + "".join(steps)


def _model_at(model: type[BaseModel], place: Sequence[int | str]) -> type[BaseModel]:
    for step in place:
        for name, field in model.model_fields.items():
            if step in (name, field.alias):
                model = next(_models_in(field.annotation), model)
                break
    return model


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    for argument in get_args(annotation):
        yield from _models_in(argument)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
