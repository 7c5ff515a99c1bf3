import sys

import polib

from poker_ai.language import find_language


def test_a_games_own_voice_joins_the_template(poker_ai_command, tmp_path):
    (tmp_path / "doc.toml").write_text(
        '[talk.read]\nbluffs = ["{count} lies, \\"señor\\"."]', encoding="utf-8"
    )
    whole, alone = (
        polib.pofile(poker_ai_command("template", tmp_path / "doc.toml", *flag).stdout)
        for flag in ([], ["--alone"])
    )
    assert [entry.msgid_plural for entry in alone] == ['{count} lies, "señor".']
    assert whole[-1] == alone[0] and whole.find("I fold.")


def test_a_template_put_on_spanish_has_its_numbers_and_plurals(command, tmp_path):
    (tmp_path / "own.po").write_text(command("template")[1].replace("Language: en", "Language: es"), "utf-8")
    say = find_language(tmp_path / "own.po")
    assert say.counting("You buy {count} chip", "You buy {count} chips", 1500) == "Compras 1.500 fichas"


def test_a_frozen_program_prints_the_same_lines(command, monkeypatch):
    def lines():
        return {
            (each.msgctxt, each.msgid, each.msgid_plural) for each in polib.pofile(command("template")[1])
        }

    from_the_source = lines()
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert lines() == from_the_source and len(from_the_source) > 2000
