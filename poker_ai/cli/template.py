"""`poker-ai template`: the gettext template that a translator starts from."""

from typing import Annotated

import typer


def command(
    voices: Annotated[
        list[str] | None,
        typer.Argument(metavar="[VOICE]...", help="A game's own voices, to add their lines."),
    ] = None,
    alone: Annotated[bool, typer.Option("--alone", help="Leave the product's own lines out.")] = False,
) -> None:
    """Print every line that a player reads, as a gettext template."""
    import sys

    from poker_ai.brains.character.voice import read_voice, voice_of
    from poker_ai.language.template import Template

    template = Template(shipped=not alone)
    for name in voices or ():
        for text, note in voice_of(read_voice(name)).to_translate():
            template.add(text, note=f"{name}: {note}")
    sys.stdout.buffer.write(str(template).encode())  # in the encoding that its header names
