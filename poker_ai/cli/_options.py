"""Flags that several subcommands share."""

from typing import Annotated

import typer

Language = Annotated[
    str | None, typer.Option(metavar="CODE", help="What a player reads: en, es, or a gettext .po file.")
]
