import polib
import pytest

from poker_ai import LanguageError, PokerHUD, load_game, save_game
from poker_ai.language import find_language, shipped_languages
from poker_ai.language.placeholders import placeholders
from poker_ai.shipping.extraction import product_template
from tests.tables import Table

HEAD = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
POLISH = '"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && n%100/10!=1 ? 1 : 2);\\n"\n'
CHIPS = '\nmsgid "You buy {count} chip"\nmsgid_plural "You buy {count} chips"\n'


@pytest.fixture
def language(tmp_path):
    def read(text):
        (tmp_path / "own.po").write_text(HEAD + text, encoding="utf-8")
        return find_language(tmp_path / "own.po")

    return read


@pytest.mark.parametrize("code", shipped_languages()[1:])
def test_a_shipped_language_has_every_line_with_every_placeholder_and_no_other_line(code):
    forms, template = find_language(code).forms, polib.pofile(str(product_template()))
    lines = {(entry.msgctxt or "", entry.msgid): entry for entry in template}
    assert {*forms} == {*lines}, "run python -m tests.language.merging, and translate the new lines"
    for key, entry in lines.items():
        assert (len(forms[key]) > 1) == bool(entry.msgid_plural), key
        for text in forms[key]:
            assert text and set(placeholders(text)) == set(placeholders(entry.msgid)), key


def test_a_line_that_is_missing_empty_or_fuzzy_is_said_in_english(language):
    say = language(
        '\nmsgid "I fold."\nmsgstr "Pas."\n\nmsgid "I call."\nmsgstr ""\n'
        '\n#, fuzzy\nmsgid "I bet."\nmsgstr "?"\n'
    )
    assert [say(text) for text in ("I fold.", "I call.", "I bet.", "I check.")] == [
        "Pas.",
        "I call.",
        "I bet.",
        "I check.",
    ]


def test_plurals_and_numbers_are_the_languages_own(language):
    forms = "".join(
        f'msgstr[{at}] "{{count}} {word}"\n' for at, word in enumerate(["żeton", "żetony", "żetonów"])
    )
    say = language(POLISH + '"X-Number-Format: 1 234,5\\n"\n' + CHIPS + forms)
    counted = [say.counting("You buy {count} chip", "You buy {count} chips", n) for n in (1, 22, 1005)]
    assert counted == ["1 żeton", "22 żetony", "1 005 żetonów"]


def test_a_games_own_lines_may_stand_on_a_shipped_language(language):
    say = language('"X-Base-Language: es\\n"\n\nmsgid "Dry year."\nmsgstr "Año seco."\n')
    assert (say.voiced("Dry year.", {}), say("I fold.")) == ("Año seco.", "Me retiro.")


@pytest.mark.parametrize(
    "wrong", ["{cantidad}", "{amount.real}", "{amount[0]}", "{amount:9999999}", "{0}", "{amount!r}"]
)
def test_a_wrong_placeholder_is_refused_by_name(language, wrong):
    with pytest.raises(LanguageError) as refusal:
        language(f'\nmsgid "I raise to {{amount}}."\nmsgstr "Subo a {wrong}."\n')
    assert all(part in str(refusal.value) for part in (wrong, "own.po", "I raise to"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (POLISH + CHIPS + 'msgstr[0] "a"\nmsgstr[1] "b"\n', "3 plural forms"),
        ('"Plural-Forms: nplurals=2; plural=open(n);\\n"\n', "Plural-Forms"),
        ('"X-Base-Language: xx\\n"\n', "X-Base-Language"),
        (
            '\nmsgid "I fold."\nmsgid_plural "{count}"\nmsgstr[0] "{count}"\nmsgstr[1] "{count}"\n',
            "placeholder",
        ),
        ("\nnonsense\n", "not a gettext catalogue"),
        ('\nmsgid "a"\nmsgstr "b"\n\nmsgid "a"\nmsgstr "c"\n', "twice"),
    ],
)
def test_a_broken_catalogue_says_why(language, text, message):
    with pytest.raises(LanguageError, match=message):
        language(text)


@pytest.mark.parametrize(
    "entry",
    [
        'msgid "An apple"\nmsgid_plural "{n} apples"\nmsgstr[0] "Une pomme"\nmsgstr[1] "{n} pommes"',
        'msgid "An apple"\nmsgid_plural "{0} apples"\nmsgstr[0] "{0} pomme"\nmsgstr[1] "{0} pommes"',
        'msgid "{player.name} has {score:.1f}"\nmsgstr "{player.name} a {score:.1f}"',
        'msgid "Press {"\nmsgstr "Appuyez sur {"',
    ],
)
def test_a_line_for_the_rest_of_a_game_does_not_stop_the_catalogue(language, entry):
    assert language(f'\n{entry}\n\nmsgid "I fold."\nmsgstr "Je passe."\n')("I fold.") == "Je passe."


def test_a_form_that_a_voices_line_cannot_fill_is_passed_over(language):
    say = language(
        '\nmsgid "Again!"\nmsgid_plural "{n} times!"\nmsgstr[0] "Encore !"\nmsgstr[1] "{n.real} fois"\n'
    )
    assert [say.voiced("Again!", {"count": count}) for count in (1, 3)] == ["Encore !", "Again!"]


def test_a_value_with_braces_stays_text():
    assert find_language("es-MX")("{name} folds", name="{name.x}") == "{name.x} se retira"


def test_the_hud_follows_a_change_of_language_and_a_save_keeps_it():
    table = Table([2000, 2000])
    view = table.world.spawn("HUD", PokerHUD(seat_id="p1"))[PokerHUD]
    table.deal("AsAh", "7c2d").play("p2 1500")
    with pytest.raises(LanguageError, match="es"):
        table.world.language = "klingon"
    table.world.language = "es"
    loaded = load_game(save_game(table.world))
    for hud in view, loaded.entity("HUD")[PokerHUD]:
        assert [button.label for button in hud.view.buttons] == ["retirarse", "igualar 1.498", "subir"]
        assert [hud.view.seat("p1").holding, hud.view.actions[0].label] == [
            "pareja de ases de mano",
            "subir a 1.500",
        ]
    assert loaded.language == "es"
    assert load_game(save_game(loaded), language="en").entity("HUD")[PokerHUD].view.buttons[0].label == "fold"
