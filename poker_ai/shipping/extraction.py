"""Collecting every line that a player reads, from the package's source, the web table and the voices."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from poker_ai.brains.character.cast import CAST
from poker_ai.brains.character.voice import shipped_voice
from poker_ai.brains.pro.board_reading import AFTER_FLOP
from poker_ai.brains.pro.reasons.readings import BEFORE_FLOP
from poker_ai.game.scenes.loading import read_scene, shipped_scenes
from poker_ai.language.template import Template
from poker_ai.language.words import CONTEXT
from poker_ai.shipping.hooks import PACKAGE
from poker_ai.shipping.page_words import marked_in_the_page

_SAYERS = {"line", "say", "words", "counting"}


def product_template() -> Template:
    template = Template()
    marked = [
        (message, plural, path.relative_to(PACKAGE).as_posix())
        for path in sorted(PACKAGE.rglob("*.py"))
        for message, plural in _marked_in(path)
    ]
    marked += [(message, "", f"The web table, {name}") for message, name in marked_in_the_page()]
    for message, plural, note in marked:
        context, _, text = message.rpartition(CONTEXT)
        template.add(text, context, note=note, plural=plural)
    for kind in (*BEFORE_FLOP, *AFTER_FLOP):
        template.add(kind, "range", note="A kind of hand that an opponent may have")
    for name in shipped_scenes():
        scene = read_scene(name)
        for text in scene.name, scene.description:
            template.add(text, note=f"The scene {name}")
        for text in re.findall(r'"say": "([^"]+)"', shipped_scenes()[name].read_text(encoding="utf-8")):
            template.add(text, note=f"A boss's line in the scene {name}")
    for name in CAST:
        for text, note in shipped_voice(name).to_translate():
            template.add(text, note=f"{name}: {note}")
    return template


def _marked_in(path: Path) -> Iterator[tuple[str, str]]:
    """The English of each call that says or marks a line, and its plural if it has one."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        if name in _SAYERS or (name == "self" and path.name == "words.py"):
            match call.args:
                case [ast.Constant(str(one)), ast.Constant(str(many)), *_] if name == "counting":
                    yield one, many
                case [ast.Constant(str(text)), *_]:
                    yield text, ""
