"""Saying a line in one language."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from poker_ai.language.placeholders import COUNTS

CONTEXT = "|"  # separates a context from the English, as in "button|fold", to tell translators what is meant

Key = tuple[str, str]  # a context, and the English
Plain = str | int | float

# gettext has no plural rule for a number with decimals, so one takes the form of this. That is the plural in
# English and Spanish, and the form that Russian wants. 2 would not do, being a dual in Arabic and Slovene.
_FOR_DECIMALS = 22


def line(message: str) -> str:
    """Mark English text for the translation template, where it is stored now and translated later."""
    return message


def _english_form(count: int) -> int:
    return count != 1


@dataclass(frozen=True, slots=True, eq=False)
class Words:
    """One language. Whatever its catalogue lacks is said in its base language, or else in English."""

    name: str = "en"  # what a save holds: a code, or a catalogue's path
    code: str = "en"
    forms: Mapping[Key, tuple[str, ...]] = field(default_factory=dict, repr=False)
    form_for: Callable[[int], int] = field(default=_english_form, repr=False)
    separators: tuple[str, str] = (",", ".")  # of thousands, and of decimals
    base: "Words | None" = field(default=None, repr=False)

    def __call__(self, message: str, /, **values: Plain) -> str:
        """Translate one of the product's lines, and fill its placeholders."""
        context, _, english = message.rpartition(CONTEXT)
        if self.forms or self.base:
            return (self._translated(_count_in(values), (context, english)) or english).format_map(values)
        return english.format_map(values) if values else english

    def counting(self, one: str, many: str, /, count: float, **values: Plain) -> str:
        """Translate and fill a line with plural forms. `count` chooses the form, and fills any `{count}`."""
        return self.counted(one, many, count).format_map({**values, "count": self.number(count)})

    def counted(self, one: str, many: str, count: float) -> str:
        """Return the form for `count`, unfilled.

        A catalogue without plural forms for the line may have translated either `one` or `many`.
        """
        whole = _FOR_DECIMALS if count % 1 else abs(int(count))
        return self._translated(whole, ("", one), ("", many)) or (one if whole == 1 else many)

    def voiced(self, text: str, values: Mapping[str, Plain]) -> str:
        """Translate and fill a line of an NPC's voice. Such lines have no gettext context."""
        if self.forms or self.base:
            text = self._translated(_count_in(values), ("", text)) or text
        return text.format_map(values)

    def given(self, text: str, context: str = "") -> str:
        """Translate text that a game supplied, such as a plug-in's reason.

        Braces in it are left as they are.
        """
        return self._translated(1, (context, text)) or text

    def number(self, amount: float, form: str = "") -> str:
        """Format a number with the language's separators.

        Without a `form`, only a fraction shows decimals.
        """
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
        """Join the items as in `a, b and c`."""
        *others, last = items
        return self("{others} and {last}", others=", ".join(others), last=last) if others else last

    def __deepcopy__(self, _: object) -> Self:
        return self

    def _translated(self, count: int, *keys: Key) -> str:
        """Return the translation of the first key found here or else in the base language, or "".

        Each language applies its own plural rule.
        """
        for key in keys:
            if key in self.forms and (text := self._form(self.forms[key], count)):
                return text
        return self.base._translated(count, *keys) if self.base else ""

    def _form(self, forms: tuple[str, ...], count: int) -> str:
        try:
            return forms[self.form_for(count) if len(forms) > 1 else 0]
        except (ArithmeticError, IndexError):  # loading only checked the plural rule for 0 to 199
            return forms[-1]


def _count_in(values: Mapping[str, object]) -> int:
    for name in COUNTS:
        if isinstance(value := values.get(name), int):
            return value
    return 1


ENGLISH = Words()
