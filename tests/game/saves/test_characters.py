import json

import pytest

from poker_ai import (
    PokerAI,
    PokerError,
    SaveError,
    export_character,
    grudges,
    habits,
    import_character,
    register_strategy,
    save_game,
)
from poker_ai.game.saves import characters
from tests.game.npcs.test_story_control import against, bluffed
from tests.game.saves.test_format import through_javascript
from tests.game.story.test_talk import cast
from tests.tables import Table


def bluff_away(table, hands):
    """p2 bets the pot whenever he can, and shows what he had."""
    for _ in range(hands):
        table.deal()
        while table.actor:
            context = table.menu.context
            if context.community_cards and not context.cost_to_call and table.bounds:
                table.play(f"p2 {min(context.pot, table.bounds[1])}")
            else:
                table.play(f"p2 {'call' if context.cost_to_call else 'check'}")
        table.emit("show", playerId="p2")


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.slow
def test_one_who_has_watched_a_bluffer_calls_him_lighter_from_the_first_hand_elsewhere(level):
    evening = against("pro", difficulty=level)
    stranger = export_character(evening.world, "p1")
    bluff_away(evening, 60)
    wise = export_character(evening.world, "p1")

    def calls_the_river(character, cards):
        table = Table([200, 200], seed=7)
        import_character(table.world, character, "p1")
        table.emit("script", playerId="p1", moves=[{"action": "call"}] * 6)
        table.deal(cards, "Js9h", board="Kd 8h 3c 2s 6d").play("p2 call, p2 4, p2 12, p2 36")
        return table.last("reasoning").reasoning.probabilities["call"]

    light = ("As5d", "3s4s", "8s7c", "5c5d", "6c4c", "9c9d")
    before, after = (sum(calls_the_river(who, cards) for cards in light) for who in (stranger, wise))
    assert after > before + 0.3


def test_one_that_leaves_and_comes_back_between_hands_plays_on_as_if_it_had_stayed():
    stayed, travelled = cast(tells=True), cast(tells=True)
    for hand in range(14):
        for seat in ("p2", "p5", "p6") if hand % 4 == 3 else ():
            import_character(
                travelled.world, through_javascript(export_character(travelled.world, seat)), seat
            )
        stayed.emit("dealRequest")
        travelled.emit("dealRequest")
    assert travelled.wire() == stayed.wire()


def test_it_takes_its_props_mood_grudges_state_and_knowledge_to_another_seat(tmp_path):
    @register_strategy("diarist", tilt=1)
    def diarist(available, context):
        context.state["seen"] = {("p2", 1): 2**70}
        return "call"

    voice = tmp_path / "doc.toml"
    voice.write_text('base = "rock"\n[talk.idle]\ntable = ["Dry year."]')
    table = against("diarist", skill=0.3, voice=voice).deal("7c4d", "AsAh", board="Kd 8h 3c 2s 9d")
    table.play("p2 200")
    data = export_character(table.world, "p1", tmp_path / "doc.json")
    voice.unlink()
    elsewhere = Table([200] * 3, brain={"personality": "rock"})
    import_character(elsewhere.world, tmp_path / "doc.json", "p3")
    assert export_character(elsewhere.world, "p3") == data == json.loads((tmp_path / "doc.json").read_text())
    assert grudges(elsewhere.world, "p3") == grudges(table.world, "p1") != {}
    assert habits(elsewhere.world, "p3")["p2"].hands == 1 and habits(elsewhere.world, "p1") == {}
    assert (elsewhere.last("mood").player_id, elsewhere.last("mood").mood) == ("p3", "tilted")
    elsewhere.deal()
    assert elsewhere.all("actionTaken")[0].action == "call" and not elsewhere.all("error")
    assert elsewhere.world.entity("Brain")[PokerAI].personality == "rock"


def test_habits_are_a_copy():
    world = bluffed(against()).world
    habits(world, "p1")["p2"].hands = 99
    assert habits(world, "p1")["p2"].hands == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer version"),
        ({"format": "poker-ai-save"}, "is not a character"),
        ({"turns": 99}, "checksum"),
        ({"checksum": None, "props": {"personality": "nobody"}}, "nobody"),
        ({"checksum": None, "grudges": {"p2": "big"}}, "grudges"),
    ],
)
def test_a_bad_character_is_refused_and_changes_nothing(change, message):
    world = bluffed(against()).world
    before = save_game(world)
    with pytest.raises(SaveError, match=message):
        import_character(world, export_character(world, "p1") | change, "p1")
    assert save_game(world) == before


def test_it_sits_down_only_between_hands_and_in_a_seat_that_there_is():
    table = against()
    doc = export_character(table.world, "p1")
    with pytest.raises(PokerError, match="no seat"):
        import_character(table.world, doc, "p9")
    with pytest.raises(PokerError, match="No NPC"):
        export_character(table.world, "p2")
    with pytest.raises(PokerError, match="between hands"):
        import_character(table.deal().world, doc, "p1")


def test_an_older_character_goes_through_its_steps(monkeypatch):
    world = against().world
    old = export_character(world, "p1") | {"checksum": None, "version": 0}
    old["count"] = old.pop("turns") + 7
    monkeypatch.setitem(characters.STEPS, 0, lambda data: data.update(turns=data.pop("count")))
    import_character(world, old, "p1")
    assert export_character(world, "p1")["turns"] == 7 and old["version"] == 0
