"""A language in which every line is the English in full-width letters, so that any Latin word was missed."""

import re

import polib

from poker_ai.shipping.extraction import product_template


def widened(text):
    return re.sub(
        r"\{\w+\}|[A-Za-z]", lambda found: found[0] if found[0][1:] else chr(ord(found[0]) + 0xFEE0), text
    )


def made_up():
    catalogue = polib.pofile(str(product_template()))
    for entry in catalogue:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: widened(entry.msgid), 1: widened(entry.msgid_plural)}
        else:
            entry.msgstr = widened(entry.msgid)
    return catalogue
