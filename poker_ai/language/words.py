"""Saying a line in one language."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from poker_ai.language.placeholders import COUNTS

CONTEXT = "|"  # in "button|fold", what tells a translator which "fold" is meant

Key = tuple[str, str]  # a context, and the English
Plain = str | int | float


def line(message: str) -> str:
    """Mark English for the template, where it is not said on the spot."""
    return message


def _english_form(count: int) -> int:
    return count != 1


@dataclass(frozen=True, slots=True, eq=False)
class Words:
    """One language. Whatever its catalogue lacks is said in English."""

    name: str = "en"  # as it was asked for: a code or a path
    code: str = "en"
    forms: Mapping[Key, tuple[str, ...]] = field(default_factory=dict, repr=False)
    form_for: Callable[[int], int] = field(default=_english_form, repr=False)
    separators: tuple[str, str] = (",", ".")  # of thousands, and of decimals

    def __call__(self, message: str, /, **values: Plain) -> str:
        """One of the product's lines, with its placeholders filled."""
        context, _, english = message.rpartition(CONTEXT)
        if self.forms:
            return (self._translated((context, english), values) or english).format_map(values)
        return english.format_map(values) if values else english

    def counting(self, one: str, many: str, /, count: int, **values: Plain) -> str:
        """The same for a line whose English differs for one."""
        text = self._translated(("", one), {"count": count}) or (one if count == 1 else many)
        return text.format_map({**values, "count": self.number(count)})

    def voiced(self, text: str, values: Mapping[str, Plain]) -> str:
        """A line of a voice, which has no context."""
        return ((self.forms and self._translated(("", text), values)) or text).format_map(values)

    def given(self, text: str, context: str = "") -> str:
        """Text that a game gave, such as a plug-in's reason. Nothing in it is a placeholder."""
        return self._translated((context, text), {}) or text

    def number(self, amount: float, form: str = "") -> str:
        """`1,250`, with decimals only where there are some, or else in that format."""
        if form:
            text = format(amount, form)
        else:
            text = f"{int(amount):,}" if amount == int(amount) else f"{amount:,.2f}"
        if self.separators == (",", "."):
            return text
        return text.translate({ord(","): self.separators[0], ord("."): self.separators[1]})

    def percent(self, share: float) -> str:
        return self("{percent}%", percent=f"{share:.0%}"[:-1])

    def listing(self, items: Iterable[str]) -> str:
        """`a, b and c`."""
        *others, last = items
        return self("{others} and {last}", others=", ".join(others), last=last) if others else last

    def __deepcopy__(self, _: object) -> Self:
        return self

    def _translated(self, key: Key, values: Mapping[str, object]) -> str:
        forms = self.forms.get(key, ("",))
        if len(forms) == 1:
            return forms[0]
        count = next((value for name in COUNTS if isinstance(value := values.get(name), int)), 1)
        try:
            return forms[self.form_for(count)]
        except (ArithmeticError, IndexError):  # a rule that holds for every number that loading tried
            return forms[-1]


ENGLISH = Words()
