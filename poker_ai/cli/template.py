"""`poker-ai template`: the gettext template that a translator starts from."""

import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from poker_ai.language.catalogues import product_lines
from poker_ai.language.template import Template


def command(
    voices: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE]...", help="A game's own voices and personalities, to add their lines."
        ),
    ] = None,
    alone: Annotated[bool, typer.Option("--alone", help="Leave the product's own lines out.")] = False,
) -> None:
    """Print every line that a player reads, as a gettext template."""
    template = Template() if alone else _product_template()
    for name in voices or ():
        for text, context, note in _lines_of(name):
            template.add(text, context, note=f"{name}: {note}")
    sys.stdout.buffer.write(str(template).encode())  # UTF-8, as the template's header declares


def _lines_of(name: str) -> Iterable[tuple[str, str, str]]:
    from poker_ai.brains.character.files import names_a_file, read_data
    from poker_ai.brains.character.traits import Traits
    from poker_ai.brains.character.voice import Voice, read_voice, voice_of

    data = read_data(name) if names_a_file(name) else {}
    if isinstance(data, dict) and data.keys() & (Traits.model_fields.keys() - Voice.model_fields.keys()):
        return Traits.read(data, name).lines()
    return [(text, "", note) for text, note in voice_of(read_voice(name)).to_translate()]


def _product_template() -> Template:
    if not getattr(sys, "frozen", False):
        from poker_ai.shipping.extraction import product_template

        return product_template()
    template = Template()  # a frozen program has no source to take translators' notes from
    for entry in product_lines():
        template.add(entry.english, entry.context, plural=entry.plural)
    return template
