"""Every line in which a noun follows a number has plural forms."""

import re
from pathlib import Path

import polib
import pytest

from poker_ai.language import ENGLISH, find_language
from poker_ai.shipping.extraction import product_template
from tests.shipping.conftest import RUSSIAN

LEAVING = "You leave with {amount} chip ({net}).", "You leave with {amount} chips ({net})."
COST = "{amount} big blind", "{amount} big blinds"

# Any other placeholder is taken for a number, and any other word after it for a noun.
NOT_NUMBERS = {"name", "names", "stranger", "holding", "cards", "made", "move", "path", "typed"}
NOT_NUMBERS |= {"first", "high", "low", "others", "rank", "ranks", "time", "odds"}
NOT_NOUNS = {"already", "and", "at", "by", "for", "in", "less", "more", "of", "on", "split", "to", "uncalled"}
NOT_COUNTED = {
    "{place} place",
    "{equity} pot",
    "{seconds} s",
}  # an ordinal, the next label, and a unit's symbol


def counts_a_noun(text):
    return any(
        name not in NOT_NUMBERS and word not in NOT_NOUNS and f"{{{name}}} {word}" not in NOT_COUNTED
        for name, word in re.findall(r"\{(\w+)\} +([A-Za-z]+)", text)
    )


def test_no_line_of_the_views_the_web_table_or_a_voice_counts_a_noun_without_plural_forms():
    counted = [entry for entry in polib.pofile(str(product_template())) if counts_a_noun(entry.msgid)]
    assert [entry.msgid for entry in counted if not entry.msgid_plural] == [], "say it with `counting`"
    assert LEAVING[0] in [entry.msgid for entry in counted] and counts_a_noun("{won} big blinds")


@pytest.fixture
def russian(tmp_path):
    (tmp_path / "ru.po").write_text(RUSSIAN, encoding="utf-8")
    return find_language(tmp_path / "ru.po")


def test_the_number_chooses_the_form(russian):
    said = [russian.counting(*COST, loss, amount=loss) for loss in (21, 3, 11.0, 1.5)]
    assert said == ["21 блайнд", "3 блайнда", "11.0 блайндов", "1.5 блайнда"]
    assert [ENGLISH.counted(*COST, loss) for loss in (1, 0, 1.5, 21)] == [COST[0], *[COST[1]] * 3]


def test_a_line_from_the_base_language_goes_by_that_languages_rule(russian):
    said = [russian.counting("You buy {count} chip", "You buy {count} chips", count) for count in (1, 21, 5)]
    assert said == ["Compras 1 ficha", "Compras 21 fichas", "Compras 5 fichas"]
    outs = "I have {outs} outs and would rather be betting."
    assert russian.voiced(outs, {"outs": 21}) == find_language("es").voiced(outs, {"outs": 21})


@pytest.mark.parametrize("count", [1, 200])
def test_a_released_catalogue_with_no_plural_forms_for_a_line_still_translates_it(count):
    say = find_language(Path(__file__).parents[1] / "release" / "catalogues" / "fr.po")
    assert say.counting(*LEAVING, count, amount=count, net="+1") == f"Vous partez avec {count} jetons (+1)."
