"""The reader of `.po` files, with `msgfmt` and Python's gettext as referees."""

import gettext
import shutil
import subprocess

import pytest

from poker_ai import LanguageError
from poker_ai.language import find_language
from poker_ai.language.po import quoted, read_po

FOLD = 'msgid "I fold."\n'
CHIPS = "You buy {count} chip", "You buy {count} chips"
needs_msgfmt = pytest.mark.skipif(not shutil.which("msgfmt"), reason="it needs gettext's msgfmt")


def catalogue(body, charset="UTF-8", encoding=None, headers=""):
    """The body starts on line 4."""
    head = f'msgid ""\nmsgstr "Content-Type: text/plain; charset={charset}\\n{headers}"\n\n'
    return f"{head}{body}\n".encode(encoding or charset)


@pytest.fixture
def ours(tmp_path):
    def read(data):
        (tmp_path / "own.po").write_bytes(data)
        return find_language(tmp_path / "own.po")

    return read


@pytest.fixture
def referee(tmp_path):
    def read(data):
        """None if `msgfmt` refuses it."""
        done = subprocess.run(["msgfmt", "-o", tmp_path / "own.mo", "-"], input=data, capture_output=True)
        if done.returncode:
            return None
        with open(tmp_path / "own.mo", "rb") as compiled:
            return gettext.GNUTranslations(compiled)

    return read


SOUND = {
    "separators": (catalogue(f'# a\u2028b\x85c\n{FOLD}msgstr "a\u2028b\x85c\x0c"'), "a\u2028b\x85c\x0c"),
    "cp1251": (catalogue(f'{FOLD}msgstr "Пас"', "CP1251"), "Пас"),
    "latin-1": (catalogue(f'# charset=KOI8-R\n{FOLD}msgstr "café"', "ISO-8859-1"), "café"),
    "second byte is a backslash": (catalogue(f'{FOLD}msgstr "表"', "SHIFT_JIS"), "表"),
    "octal": (catalogue(FOLD + r'msgstr "caf\303\251"'), "café"),
    "octal in two strings": (catalogue(FOLD + r'msgstr "à caf\303" "\251"'), "à café"),
    "octal in cp1251": (catalogue(FOLD + r'msgstr "\317\340\361"', "CP1251"), "Пас"),
    "hexadecimal": (catalogue(FOLD + r'msgstr "caf\xc3\xA9"'), "café"),
    "letters": (catalogue(FOLD + r'msgstr "\a\t\"\\n\\"'), '\a\t"\\n\\'),
    "continued line": (catalogue(FOLD + 'msgstr "pas\\\nser"'), "passer"),
    "one line": (catalogue('msgid"I " "fold." msgstr"pas" "se #1" # why'), "passe #1"),
    "string on the next line": (catalogue(f'{FOLD}msgstr\n  "passer"'), "passer"),
    "crlf": (catalogue(f'{FOLD}msgstr ""\n"passer"').replace(b"\n", b"\r\n"), "passer"),
    "fuzzy": (catalogue(f'#,c-format,fuzzy\n#| msgid "x"\n{FOLD}msgstr "passer"'), "I fold."),
    "after an obsolete": (catalogue(f'#, fuzzy\n#~ msgid "x"\n#~ msgstr "y"\n\n{FOLD}msgstr "oui"'), "oui"),
}
BROKEN = {
    "no closing quote": (f'{FOLD}msgstr "passer', 5),
    "no closing quote, and more": (f'{FOLD}msgstr "passer\n\nmsgid "a"\nmsgstr "b"', 5),
    "no opening quote": (f'{FOLD}msgstr passer"', 5),
    "no quotes": (f"{FOLD}msgstr passer", 5),
    "curly quotes": (f"{FOLD}msgstr “passer”", 5),
    "escaped closing quote": (f'{FOLD}msgstr "passer\\"', 5),
    "quote inside": (f'{FOLD}msgstr "dire "non""', 5),
    "in a msgid": ('msgid "I fold.\nmsgstr "passer"', 4),
    "in a second string": (f'{FOLD}msgstr ""\n"passer', 6),
    "in a form": (f'{FOLD}msgid_plural "b"\nmsgstr[0] "a"\nmsgstr[1] "b', 7),
    "no string": (f"{FOLD}msgstr", 5),
    "two msgids": (f'{FOLD}msgid "passer"', 5),
    "two msgstrs": (f'{FOLD}msgstr "a"\nmsgstr "b"', 6),
    "one form twice": (f'{FOLD}msgid_plural "b"\nmsgstr[0] "a"\nmsgstr[0] "b"', 7),
    "string after a comment": (f'{FOLD}msgstr "a"\n# b\n"c"', 7),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_file_is_read(ours, name):
    assert ours(SOUND[name][0])("I fold.") == SOUND[name][1]


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_refused_with_its_line(ours, name):
    with pytest.raises(LanguageError, match=rf"own\.po: .*line {BROKEN[name][1]}:"):
        ours(catalogue(BROKEN[name][0]))


@needs_msgfmt
def test_msgfmt_agrees_on_both(referee):
    assert {name: referee(data).gettext("I fold.") for name, (data, _) in SOUND.items()} == {
        name: text for name, (_, text) in SOUND.items()
    }
    assert [name for name, (body, _) in BROKEN.items() if referee(catalogue(body))] == []


@pytest.mark.parametrize("name", ["Plural-Forms", "plural-forms", "PLURAL-FORMS "])
def test_a_headers_name_may_be_in_any_case(ours, name):
    body = 'msgid "{}"\nmsgid_plural "{}"\nmsgstr[0] "a"\nmsgstr [ 1 ] "b"\nmsgstr[2] "c"'.format(*CHIPS)
    say = ours(catalogue(body, headers=f"{name}: nplurals=3; plural=n%3;\\nx-number-format: 1.234,5\\n"))
    assert ([say.counting(*CHIPS, count) for count in (3, 4, 5)], say.number(1000)) == (
        ["a", "b", "c"],
        "1.000",
    )


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (catalogue(f'{FOLD}msgstr "Пас"', "CP1251", "utf-8"), "Пас"),
        (catalogue(f'{FOLD}msgstr "Пас"', "CHARSET", "utf-8-sig"), "Пас"),
        (catalogue(f'{FOLD}msgstr "Пас"', "UTF-8", "utf-16"), "Пас"),
        (catalogue(f'{FOLD}msgstr "oui"', "no-such", "ascii").replace(b"\n", b"\r"), "oui"),
        (catalogue(FOLD + r'msgstr "¯\_(ツ)_/¯"'), r"¯\_(ツ)_/¯"),
        (catalogue(f'{FOLD}msgstr "oui"\n\n{FOLD}msgstr "oui"'), "oui"),
        (catalogue(f'msgid "a"\n\n#. b\n{FOLD}# c\nmsgstr "oui"\n\nmsgid "d"'), "oui"),
        (catalogue(f'{FOLD}msgstr[0] "oui"'), "oui"),
    ],
)
def test_a_slip_that_the_first_release_read_rightly_is_still_read(ours, data, text):
    assert ours(data)("I fold.") == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (catalogue(f'{FOLD}msgstr "Пас"', "UTF-8", "cp1251"), "line 5 is not UTF-8"),
        (catalogue(f'{FOLD}msgstr "Пас"', "rot13", "cp1251"), 'no charset "rot13"'),
        (catalogue(FOLD + r'msgstr "caf\351"'), "line 5: its escaped bytes are not UTF-8"),
        (b" \n", "is empty"),
    ],
)
def test_bytes_that_are_not_text_are_refused(ours, data, message):
    with pytest.raises(LanguageError, match=message):
        ours(data)


def test_what_is_written_is_read_back():
    text = 'a "b" \\n \\303 \n\r\t\u2028 é'
    assert read_po(catalogue(f'msgid {quoted(text)}\nmsgstr ""'))[1][0].english == text
