"""`python -m tests.language.extraction` rewrites the template, and merges it into each catalogue."""

import ast
from pathlib import Path

import polib

import poker_ai
from poker_ai.brains.character.cast import CAST
from poker_ai.brains.character.voice import shipped_voice
from poker_ai.brains.pro.equity.kinds import AFTER_FLOP
from poker_ai.brains.pro.reasons.readings import BEFORE_FLOP
from poker_ai.language import TEMPLATE
from poker_ai.language.template import Template
from poker_ai.language.words import CONTEXT
from poker_ai.shipping.page_words import marked_in_the_page

PACKAGE = Path(poker_ai.__file__).parent
SAYERS = {"line", "say", "words", "counting"}


def marked_in(path):
    """The first arguments of each call that says or marks a line."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        if name in SAYERS or (name == "self" and path.name == "words.py"):
            texts = [
                arg.value for arg in call.args[: 1 + (name == "counting")] if isinstance(arg, ast.Constant)
            ]
            if texts and isinstance(texts[0], str):
                yield texts


def template():
    made = Template(shipped=False)
    for path in sorted(PACKAGE.rglob("*.py")):
        for message, *plural in marked_in(path):
            context, _, text = message.rpartition(CONTEXT)
            made.add(text, context, note=path.relative_to(PACKAGE).as_posix(), plural="".join(plural))
    for message, name in marked_in_the_page().items():
        context, _, text = message.rpartition(CONTEXT)
        made.add(text, context, note=f"The web table, {name}")
    for kind in (*BEFORE_FLOP, *AFTER_FLOP):
        made.add(kind, "range", note="A kind of hand that an opponent may have")
    for name in CAST:
        for text, note in shipped_voice(name).to_translate():
            made.add(text, note=f"{name}: {note}")
    return str(made)


if __name__ == "__main__":
    TEMPLATE.write_text(template(), encoding="utf-8")
    for path in TEMPLATE.parent.glob("*.po"):
        catalogue = polib.pofile(str(path), wrapwidth=0)
        known = {(entry.msgctxt, entry.msgid): entry for entry in catalogue}
        catalogue[:] = polib.pofile(str(TEMPLATE))
        for entry in catalogue:
            old = known.get((entry.msgctxt, entry.msgid), entry)
            entry.msgstr, entry.msgstr_plural, entry.comment = old.msgstr, old.msgstr_plural, ""
        catalogue.save()
        print(f"{path.name}: {len(catalogue.untranslated_entries())} lines to translate")
