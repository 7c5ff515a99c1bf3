"""`python -m tests.language.merging` gives each shipped catalogue the lines that the source now has."""

import polib

from poker_ai.language.catalogues import FOLDER
from poker_ai.shipping.extraction import product_template

if __name__ == "__main__":
    for path in FOLDER.glob("*.po"):
        catalogue = polib.pofile(str(path), wrapwidth=0)
        known = {(entry.msgctxt, entry.msgid): entry for entry in catalogue}
        catalogue[:] = polib.pofile(str(product_template()))
        for entry in catalogue:
            old = known.get((entry.msgctxt, entry.msgid), entry)
            entry.msgstr, entry.msgstr_plural, entry.comment = old.msgstr, old.msgstr_plural, ""
        catalogue.save()
        print(f"{path.name}: {len(catalogue.untranslated_entries())} lines to translate")
