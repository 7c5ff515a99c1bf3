"""A character, a voice and a catalogue of each released format. Never edit one: make it load."""

from pathlib import Path

from poker_ai import PokerAI, PokerHUD, export_character, grudges, habits, import_character, load_scene
from tests.tables import Table

HERE = Path(__file__).parent


def test_a_character_of_version_1_has_its_props_voice_mood_and_memory():
    world = load_scene("heads_up", seed=1)
    import_character(world, HERE / "characters" / "1-doc.json", "npc0")
    doc, you = export_character(world, "npc0"), habits(world, "npc0")["you"]
    assert (doc["tilt"], doc["turns"], grudges(world, "npc0")) == (1, 26, {"you": 1})
    assert (you.hands, you.vpip) == (6, 0.5375)
    props = doc["props"]
    assert (props["personality"], props["difficulty"]) == ({"base": "maniac", "bluffing": 0.8}, "expert")
    assert props["voice"]["talk"]["greeting"] == {"new": ["Sit down, {name}."]}


def test_a_voice_is_spoken_in_a_catalogues_language():
    table = Table([5000, 5000], (1000, 2000))
    world = table.world
    world.language = HERE / "catalogues" / "fr.po"
    world.spawn("Doc", PokerAI(seat_ids=["p1"], voice=str(HERE / "voices" / "doc.toml")))
    view = world.spawn("Player", PokerHUD(seat_id="p2"))[PokerHUD].view
    table.deal()
    assert table.last("say").text == "Assieds-toi, p2."
    assert [button.label for button in view.buttons] == ["se coucher", "suivre 1 000", "subir"]
