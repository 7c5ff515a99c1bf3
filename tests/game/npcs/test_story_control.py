import pytest

from poker_ai import PokerAI, PokerError, grudges, load_game, policy, register_strategy, save_game, short_hand
from tests.game.story.test_moments import DRY
from tests.tables import Table

SHOVE = [{"action": "raise", "raiseTo": 10_000}]


def against(personality="rock", seed=1, **props):
    """The NPC is p1, in the big blind of the first hand."""
    table = Table([200, 200], seed=seed, resetStacks=True)
    table.world.spawn("Doc", PokerAI(seat_ids=["p1"], personality=personality, **props))
    return table


def moves_of(table, id="p1"):
    return [(each.action, each.paid) for each in table.all("actionTaken") if each.player_id == id]


@pytest.mark.parametrize("think_time", [0, 1])
def test_a_scripted_shove_is_made_legal_and_says_that_it_was_scripted(think_time):
    table = against(think_time=think_time)
    table.emit("script", playerId="p1", moves=SHOVE)
    table.deal("7c2d", "AsAh").play("p2 6")
    table.world.update(2)
    why = table.last("reasoning").reasoning
    assert moves_of(table) == [("raise", 198)]
    assert (why.code, why.probabilities, why.purpose) == ("scripted", {"raise": 1.0}, None)
    assert "decided in advance" in why.summary and why.equity < 0.4


def test_a_script_ends_with_its_hand_and_survives_a_save():
    table = against()
    table.deal("7c2d", "AsAh").emit("script", playerId="p1", moves=[{"action": "call"}, *SHOVE * 3])
    table = Table(world=load_game(save_game(table.world))).play("p2 50, p2 fold")
    assert moves_of(table) == [("call", 48), ("raise", 150)]
    table.deal("7c2d", "AsAh")
    assert moves_of(table)[2:] == [("fold", 0)]


@pytest.mark.parametrize("request_", [("script", {"moves": SHOVE}), ("setMood", {"mood": "tilted"})])
def test_directing_a_seat_that_no_npc_holds_is_rejected(request_):
    name, payload = request_
    assert against().refuses(name, playerId="p2", **payload)


def test_a_board_with_gaps_fixes_only_its_own_cards():
    boards = set()
    for seed in range(20):
        table = Table([50, 50], seed=seed).deal(board=[None, "Kd", None, None, "As"]).check_down()
        cards = table.last("board").cards
        assert (short_hand(cards[1::3]), len({*cards, *table.last("holeCards").cards})) == ("K♦A♠", 7)
        boards.add(tuple(cards))
    assert len(boards) == 20
    with pytest.raises(PokerError, match="twice"):
        Table([50, 50]).deal("AsAh", board=[None, None, "As"])


def test_a_mood_that_is_set_changes_its_play_and_fades():
    def entered(mood):
        count = 0
        for seed in range(60):  # each at a new table, since a read on the raiser would hide the mood
            table = against("loose_aggressive", seed)
            table.emit("setMood", playerId="p1", mood=mood)
            table.deal().play("p2 10")
            count += moves_of(table)[0][0] != "fold"
            table.fold_round()
        return count, table

    (calm, _), (tilted, table) = entered("calm"), entered("tilted")
    assert tilted > calm + 5 and table.all("mood")[0].mood == "tilted"
    table.events.clear()
    for _ in range(30):
        table.deal().fold_round()
    assert table.last("mood").mood in ("calm", "confident")


def bluffed(table, cards="Js9h"):
    table.emit("script", playerId="p1", moves=[{"action": each} for each in ("call", "check", "fold")])
    table.deal("Qs4h", cards, board=DRY).play("p2 6, p2 10").emit("show", playerId="p2")
    return table


@pytest.mark.parametrize(
    ("personality", "cards", "bears_one"),
    [("maniac", "Js9h", True), ("maniac", "KsKh", False), ({"base": "maniac", "tilt": 0}, "Js9h", False)],
)
def test_a_shown_bluff_leaves_a_grudge_in_one_who_can_tilt(personality, cards, bears_one):
    assert ("p2" in grudges(bluffed(against(personality), cards).world, "p1")) == bears_one


def test_a_grudge_fades():
    table = bluffed(against("maniac"))
    felt = [grudges(table.world, "p1")["p2"]]
    for _ in range(60):
        table.deal().fold_round()
        felt.append(grudges(table.world, "p1").get("p2", 0))
    assert felt == sorted(felt, reverse=True) and felt[5] > 0.2 and felt[-1] == 0


def test_it_plays_back_at_that_player_alone_and_less_at_a_higher_level():
    def plays_on(level, felt):
        total = 0
        for cards in ("Qs4h", "9s7h", "Jc6c", "5s4s", "Kd3h", "Td7c", "8h6d", "As5d"):
            menu = Table([200, 200]).deal(cards, "2s2d").play("p2 10").menu
            context = menu.context.model_copy(update={"grudges": felt, "difficulty": level})
            total += 1 - policy(menu.actions, context).probabilities["fold"]
        return total

    extra = {level: plays_on(level, {"p2": 1.0}) - plays_on(level, {}) for level in ("normal", "hard")}
    assert extra["normal"] > extra["hard"] > 0
    assert plays_on("normal", {"somebody else": 1.0}) == plays_on("normal", {})


@pytest.mark.parametrize(("tilt", "moods"), [(None, []), (1.0, ["tilted"])])
def test_a_strategy_in_code_has_moods_if_it_asks(tilt, moods):
    seen = []

    @register_strategy("sore", tilt=tilt)
    def sore(available, context):
        seen.append((context.tilt > 0, bool(context.grudges)))
        return "call"

    table = against("sore").deal("7c4d", "AsAh", board=DRY).play("p2 200").deal()
    assert [each.mood for each in table.all("mood")] == moods and seen[-1] == (bool(moods), bool(moods))


def test_a_script_sent_as_the_hand_starts_reaches_the_first_to_act():
    table = Table([200, 200])
    table.world.spawn("Doc", PokerAI(seat_ids=["p2"], personality="rock"))
    table.world.bus.on("poker.handStarted", lambda _: table.emit("script", playerId="p2", moves=SHOVE))
    assert moves_of(table.deal(None, "7c2d"), "p2") == [("raise", 199)] and not table.all("error")


def test_a_grudge_is_against_the_winner_who_had_most_of_its_chips():
    table = Table([400, 400, 4])
    table.world.spawn("Doc", PokerAI(seat_ids=["p1"], personality="maniac"))
    table.emit("script", playerId="p1", moves=SHOVE)
    table.deal("7s2h", "AsAh", "KsKh", board="Qd 8s 3h 4c Kd").play("p3 4, p2 call")
    assert list(grudges(table.world, "p1")) == ["p2"]


def test_one_that_is_made_confident_presses_harder():
    def raises(mood):
        table = against("pro")
        table.emit("setMood", playerId="p1", mood=mood)
        table.deal("Kd8c", "Jc4h").play("p2 call")
        return table.all("reasoning")[0].reasoning.probabilities["raise"]

    assert raises("confident") > raises("calm")
