import polib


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
