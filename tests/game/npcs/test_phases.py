"""Phases, a strategy's `base`, and chosen tells, at a table."""

from poker_ai import Decision, PokerAI, load_game, policy, register_strategy, save_game
from tests.tables import Table

FOLDS = {"id": "folds", "do": {"action": "fold"}}
SHOVES = {"id": "shoves", "do": {"action": "all_in"}, "say": "All of it.", "tell": "taps_ring"}
ENRAGED = {
    "id": "enraged",
    "when": {"stackBelow": 0.5},
    "base": "maniac",
    "quirks": [SHOVES],
    "say": "Enough!",
}
BOSS = {"base": "rock", "quirks": [FOLDS], "phases": [ENRAGED]}


def table_with(personality, stacks=(100, 100), **props):
    return Table(stacks, brain={"seatIds": ["p2"], "personality": personality}, **props)


def test_a_phase_begins_between_hands_and_stays_through_a_save():
    table = table_with(BOSS, (100, 6))
    while not table.all("phase"):
        assert table.last("handOver") is None or table.last("handOver").stacks["p2"] >= 3
        table.deal()
        if table.actor:
            table.play("p1 4")
    assert table.last("handOver").stacks["p2"] < 3
    assert [name for name, _ in table.events if name != "moment"][-3:] == ["handOver", "phase", "say"]
    assert (table.last("phase").id, table.last("say").text) == ("enraged", "Enough!")
    table.emit("adjustChips", playerId="p2", amount=100)
    later = Table(world=load_game(save_game(table.world)))
    later.deal()
    if not later.all("reasoning"):
        later.play("p1 call")
    assert later.last("reasoning").reasoning.code == "quirk.shoves" and not later.all("phase")
    assert later.last("tell").tell == "taps_ring"


def test_chips_that_are_taken_begin_a_phase_at_once_and_a_reset_stack_does_not():
    table = table_with(BOSS).deal()
    table.emit("adjustChips", playerId="p2", amount=-60)
    assert table.last("phase").player_id == "p2"
    reset = table_with(BOSS, (100, 3), resetStacks=True).deal().deal().play("p1 4")
    assert reset.last("handOver").stacks["p2"] == 1 and not reset.all("phase")


def test_each_seat_of_one_brain_has_its_own_phases_and_a_new_boss_starts_afresh():
    table = Table([100, 100, 100], brain={"personality": BOSS}).deal()
    table.emit("adjustChips", playerId="p3", amount=-70)
    table.deal().deal()
    codes = {each.player_id: each.reasoning.code for each in table.all("reasoning")}
    assert codes == {"p1": "quirk.folds", "p2": "quirk.folds", "p3": "quirk.shoves"}
    table.world.query(PokerAI)[0][1].personality = {
        **BOSS,
        "phases": [{**ENRAGED, "when": {"handsAbove": 1}}],
    }
    assert len(table.deal().all("phase")) == 1 and len(table.deal().all("phase")) == 4


def test_its_lines_are_translated(tmp_path):
    catalogue = tmp_path / "fr.po"
    header = 'msgid ""\nmsgstr "Language: fr\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
    catalogue.write_text(
        f'{header}\nmsgid "Enough!"\nmsgstr "Assez !"\n\nmsgid "All of it."\nmsgstr "Tapis."\n'
    )
    table = table_with({"phases": [{**ENRAGED, "when": {}}]})
    table.world.language = catalogue
    table.deal()
    assert (table.last("say").text, table.last("reasoning").reasoning.summary) == ("Assez !", "Tapis.")
    assert table.names()[-1] == "actionRequired"


def test_a_strategy_with_a_base_keeps_every_trait():
    liar = {
        "base": "maniac",
        "honesty": 0,
        "showing": 1,
        "phases": [{"id": "b", "when": {"handsAbove": 9}, "base": "rock"}],
    }
    register_strategy("wrapped", lambda available, context: policy(available, context).decide(), base=liar)
    games = []
    for personality in liar, "wrapped":
        table = Table([200] * 3, brain={"personality": personality, "tells": True}, resetStacks=True, seed=3)
        for _ in range(15):
            table.deal()
        games.append(table.wire())
    assert games[0] == games[1]
    assert {"tell", "mood", "phase", "cardsRevealed"} <= {name for name, _ in games[0]}


def test_a_strategy_may_choose_its_tell_and_a_bad_one_does_not_cost_the_move():
    register_strategy("tapper", lambda *_: Decision("call", tell="taps_ring"))
    register_strategy("mumbler", lambda *_: Decision("call", tell=7))
    assert table_with("tapper").deal().last("tell").tell == "taps_ring"
    table = table_with("mumbler").deal()
    assert table.last("actionTaken").action == "call" and "tell" in table.last("error").message
