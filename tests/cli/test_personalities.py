import json


def test_it_lists_the_cast_and_a_plug_ins_own(poker_ai_command, tmp_path):
    (tmp_path / "mine.py").write_text(
        'import poker_ai\nprint("hello")\npoker_ai.register_personality("[red]x", base="rock", sizing=0.9)\n'
    )
    listed = json.loads(poker_ai_command("personalities", "--plugin", "mine.py", "--json").stdout)
    traits = {row["name"]: row["traits"] for row in listed["personalities"]}
    assert len(traits) == 8
    assert traits["[red]x"] == {**traits["rock"], "sizing": 0.9}
    assert "baseline" in listed["strategies"]
    assert "[red]x" in poker_ai_command("personalities", "--plugin", "mine.py").stdout
