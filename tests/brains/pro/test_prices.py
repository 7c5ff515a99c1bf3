from collections import Counter

import numpy as np
import pytest

from poker_ai import (
    HOLDINGS,
    PokerError,
    find_strategy,
    load_scene,
    parse_cards,
    policy,
    register_personality,
    register_strategy,
)
from poker_ai.brains.character.cast import CAST
from poker_ai.brains.character.mood import Mood
from poker_ai.brains.character.tells import STRONG_TELLS, is_strong
from tests.brains.pro.spots import ALL_IN, FOLD, STAY, Situation, share_going_on


@pytest.fixture(scope="module")
def spots(turns):
    """Some turns from a game of `pro`s, with no memory."""
    played = turns(["pro"] * 3, 25, seat=None)
    return [(menu.actions, menu.context.model_copy(update={"memory": None})) for menu, _ in played]


def chance(plan, *actions):
    columns = [option.action in actions for option in plan.options]
    return plan.table[:, columns].sum(axis=1)


def raising(plan, context):
    return chance(plan, "raise").mean()


def size(plan, context):
    sizes = np.array([option.raise_to or 0 for option in plan.options]) / context.pot
    return (plan.table @ sizes).sum() / max(chance(plan, "raise").sum(), 1)


def acts_last(context):
    return [seat.id for seat in context.seats if not seat.folded][-1] == context.player_id


MEASURES = {
    "looseness": lambda plan, c: 0 if c.community_cards else chance(plan, "call", "raise").mean(),
    "aggression": raising,
    "bluffing": lambda plan, c: plan.probabilities.get("raise", 0) * (c.reasoning.equity < 0.4),
    "stickiness": lambda plan, c: -chance(plan, "fold").mean(),
    "trapping": lambda plan, c: plan.probabilities.get("check", 0) * (c.reasoning.equity > 0.75),
    "sizing": size,
    "position": lambda plan, c: raising(plan, c) * acts_last(c),
}


@pytest.mark.parametrize("trait", MEASURES)
@pytest.mark.slow
def test_each_trait_moves_play_the_way_that_its_name_says(spots, trait):
    low, middle, high = (
        sum(MEASURES[trait](policy(menu, context, {trait: value}), context) for menu, context in spots[:100])
        for value in (0.15, 0.5, 0.85)
    )
    assert low < middle < high


@pytest.mark.parametrize("name", CAST)
def test_the_aggression_prop_makes_every_personality_raise_more(spots, name):
    low, high = (
        sum(
            raising(policy(menu, c.model_copy(update={"aggression": value}), name), c)
            for menu, c in spots[:20]
        )
        for value in (0.2, 0.8)
    )
    assert low < high


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_no_level_folds_when_it_can_check(difficulty):
    context = {"holeCards": "7s2h", "communityCards": "AdKdQd", "pot": 90, "difficulty": difficulty}
    plan = policy(["fold", "check", "bet"], context, "rock")
    assert "fold" not in plan.probabilities


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
@pytest.mark.parametrize("board", ["", "Kd8s3h", "Kd8s3hTc", "Kd8s3hTc2d"])
def test_no_level_pays_off_a_huge_all_in_with_an_ordinary_hand(difficulty, board):
    seats = [{"id": id, "stack": 400} for id in ("npc", "shover")]
    world, menus = load_scene({"Table": {"components": {"PokerBetting": {"seats": seats}}}}, 1), []
    world.bus.on("poker.actionRequired", menus.append)
    world.bus.emit("poker.dealRequest", {"board": board})
    while (menus[-1].player_id, len(menus[-1].context.community_cards)) != ("shover", len(board) // 2):
        world.bus.emit("poker.turnAction", {"action": "check" if "check" in menus[-1].actions else "call"})
    world.bus.emit("poker.turnAction", {"action": "all_in"})
    plan = policy(menus[-1].actions, menus[-1].context.model_copy(update={"difficulty": difficulty}))
    assert 0.005 < plan.own_range @ chance(plan, "call") < 0.06


BANDS = {
    "pro": ((22, 30), (15, 21)),
    "tight_aggressive": ((16, 22), (13, 19)),
    "loose_aggressive": ((30, 42), (22, 34)),
    "rock": ((8, 15), (4, 10)),
    "calling_station": ((42, 65), (0, 8)),
    "maniac": ((55, 80), (40, 65)),
    "trapper": ((18, 28), (6, 14)),
}


BAND_HANDS = 36


@pytest.fixture(scope="module")
def first_turns(turns):
    """Every seat's first turn in each hand of six `pro`s."""
    menus = [menu for menu, _ in turns([{"personality": "pro", "memory": False}] * 6, BAND_HANDS, seat=None)]
    return [menu for menu in menus if all(past.player_id != menu.player_id for past in menu.context.history)]


@pytest.mark.parametrize("name", BANDS)
def test_each_personality_lies_in_its_band(first_turns, name):
    """Each first turn is scored over all holdings, which takes far fewer hands than counting what it did."""
    entered = raised = 0
    for menu in first_turns:
        plan = policy(menu.actions, menu.context, name)
        entered += 100 * chance(plan, "call", "raise").mean() / (6 * BAND_HANDS)
        raised += 100 * chance(plan, "raise").mean() / (6 * BAND_HANDS)
    vpip, pfr = BANDS[name]
    assert vpip[0] <= entered <= vpip[1]
    assert pfr[0] <= raised <= pfr[1]


def test_traits_in_a_scene_take_the_rest_from_their_base():
    register_personality("Old Sheriff", base="rock", stickiness=0.9)
    traits = find_strategy({"base": "old sheriff", "bluffing": 0.8}).traits
    assert (traits.bluffing, traits.stickiness, traits.looseness) == (
        0.8,
        0.9,
        CAST["rock"].traits["looseness"],
    )


@pytest.mark.parametrize(
    ("personality", "message"),
    [({"blufing": 1}, 'Did you mean "bluffing"'), ({"tilt": 2}, "tilt"), ({"base": "baseline"}, "no traits")],
)
def test_bad_traits_are_refused_by_name(personality, message):
    with pytest.raises(PokerError, match=message):
        load_scene({"Brain": {"components": {"PokerAI": {"personality": personality}}}})


def test_tilt_follows_a_big_loss_and_fades():
    mood = Mood()
    mood.after_hand(-3, proneness=0.9)
    assert mood.name == "calm"
    mood.after_hand(-100, proneness=0.9)
    names = [mood.name]
    for _ in range(40):
        mood.after_hand(0, proneness=0.9)
        names.append(mood.name)
    assert list(dict.fromkeys(names)) == ["tilted", "annoyed", "calm"]
    assert mood.tilt == 0


def test_tilt_loosens_play(spots):
    calm, tilted = (
        sum(chance(policy(menu, c.model_copy(update={"tilt": tilt})), "fold").mean() for menu, c in spots)
        for tilt in (0.0, 0.8)
    )
    assert tilted < 0.9 * calm


def test_moods_are_announced_only_with_memory_on(play):
    def moods(memory):
        events = play([{"personality": "maniac", "memory": memory}, "always_call"], 40)
        return {event.mood for name, event in events if name == "poker.mood"}

    assert "tilted" in moods(True)
    assert moods(False) == set()


@pytest.mark.parametrize(("stack_left", "expected"), [(0, ["tilted"]), (1, ["tilted", "annoyed", "calm"])])
def test_a_mood_fades_only_for_a_player_who_is_still_dealt_in(stack_left, expected):
    world, moods = load_scene({"Brain": {"components": {"PokerAI": {"personality": "maniac"}}}}, 1), []
    world.bus.on("poker.mood", lambda event: moods.append(event.mood))
    context = {"holeCards": "AsKs", "stack": 200, "bigBlind": 2}
    world.bus.emit("poker.actionRequired", {"playerId": "npc", "actions": ["call"], "context": context})
    for _ in range(30):
        world.bus.emit("poker.handOver", {"stacks": {"npc": stack_left}})
    assert moods == expected


def test_a_policy_that_is_returned_undecided_gets_a_hint(play, caplog):
    register_strategy("undecided", policy)
    play(["undecided", "undecided"], 1)
    assert "Return the policy's decide()" in caplog.text


@pytest.mark.parametrize(("honesty", "least", "most"), [(1.0, 0.6, 1), (0.5, -0.25, 0.25), (0.0, -1, -0.6)])
@pytest.mark.slow
def test_a_tell_follows_the_hand_as_far_as_the_player_is_honest(play, honesty, least, most):
    seen, context = Counter(), None
    for name, event in play([{"personality": {"honesty": honesty}, "tells": True}, "always_call"], 100):
        if name == "poker.actionRequired":
            context = event.context
        elif name == "poker.tell":
            seen[event.tell in STRONG_TELLS, is_strong(context.hole_cards, context.community_cards)] += 1
    if_strong, if_weak = (
        seen[True, strong] / (seen[True, strong] + seen[False, strong]) for strong in (True, False)
    )
    assert least < if_strong - if_weak < most


def test_tells_change_no_decision(play):
    def moves(tells):
        events = play([{"personality": "trapper", "tells": tells}, "pro"], 15)
        return [event for name, event in events if name == "poker.actionTaken"]

    assert moves(True) == moves(False)


def test_a_loose_player_minds_two_raises_far_more_than_one():
    one, two = (
        share_going_on(Situation((10_000,) * 6, moves).plan("calling_station", "normal"))
        for moves in ((250, FOLD), (250, 800))
    )
    assert two < 0.2 and one > 2 * two


def test_a_deep_stack_does_not_shove_light_over_a_short_all_in_and_a_caller():
    spot = Situation((15_000, 15_000, 15_000, 2000, 15_000, 15_000), (STAY, 400, 1250, FOLD, FOLD, FOLD))
    plan = spot.then(STAY, ALL_IN, STAY).plan("calling_station", "normal")
    assert chance(plan, "raise")[HOLDINGS.index(tuple(sorted(parse_cards("Kd Th"))))] == 0
