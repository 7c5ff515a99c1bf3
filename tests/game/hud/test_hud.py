import json
import random

import pytest

from poker_ai.brains.registry import register_strategy
from poker_ai.cards import DECK_IDS
from poker_ai.errors import PokerError
from poker_ai.game.director.hand_eval import PokerHandEval
from poker_ai.game.director.state import TableState
from poker_ai.game.hud.coach import coach
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.saves import load_game, save_game
from poker_ai.game.scenes.loading import load_scene
from poker_ai.game.world import World
from poker_ai.protocol.reasoning import Decision

CARDS = {"holeCards": {"a": "AsKh", "b": "7c2d", "you": "QdQc"}, "board": "2c7d9hJs3s"}


@register_strategy("hud_test_caller")
def caller(available, context):
    """Acts alike with any cards, and gives them away in its reasoning. Seat b folds on the flop."""
    if context.player_id == "b" and context.community_cards:
        return Decision("fold", reasoning={"summary": f"I give up {context.hole_cards}."})
    return Decision("call", reasoning={"summary": f"I hold {context.hole_cards}.", "pair": (1, 2)})


def table(personality="hud_test_caller", seed=1, brain=None, **props):
    seats = [{"id": id, "stack": 100} for id in ("a", "b", "you")]
    brain = {"seatIds": ["a", "b"], "personality": personality, **(brain or {})}
    world = load_scene(
        {
            "Table": {"components": {"PokerHandEval": {}, "PokerBetting": {"seats": seats, **props}}},
            "Brain": {"components": {"PokerAI": brain}},
            "Mine": {"components": {"PokerHUD": {"seatId": "you"}}},
            "All": {"components": {"PokerHUD": {"revealAll": True}}},
        },
        seed=seed,
    )
    world.bus.on("poker.error", lambda error: pytest.fail(error.message))
    return world, *huds(world)


def huds(world):
    return world.entity("Mine")[PokerHUD], world.entity("All")[PokerHUD]


def bet_every_street(world, hud):
    while button := hud.view.button("check", "call"):
        world.bus.emit((hud.view.button("raise") if hud.view.board else button).press())


def test_view_has_the_table_and_the_legal_buttons_with_their_bounds():
    world, mine, _ = table()
    world.bus.emit("poker.dealRequest", CARDS)
    view = mine.view
    assert [(s.id, s.stack, s.bet) for s in view.seats] == [("a", 99, 1), ("b", 98, 2), ("you", 100, 0)]
    assert (view.hand, view.pot, view.to_act, view.button_id, view.big_blind) == (1, 3, "you", "you", 2)
    assert [b.label for b in view.buttons] == ["fold", "call 2", "raise"]
    assert (view.button("raise").min_raise_to, view.button("raise").max_raise_to) == (4, 100)
    world.bus.emit(view.button("raise").press(6))
    assert [a.label for a in view.actions] == ["raise to 6", "call 5", "call 4", "check", "check"]
    assert (len(view.board), view.street, view.button("raise").label) == (3, "flop", "bet")
    assert view.button("bet") is view.button("raise")
    assert "overpair" in view.seat("you").holding


def test_a_double_click_acts_once():
    world, mine, _ = table()
    world.bus.emit("poker.dealRequest")
    world.bus.emit(mine.view.button("call").press())
    check = mine.view.button("check")
    world.bus.emit(check.press())
    world.bus.emit(check.press())
    assert (mine.view.street, mine.view.to_act) == ("turn", "you")
    assert "is not open" in mine.view.notice


def test_a_refused_move_leaves_the_buttons_and_says_why():
    world, mine, _ = table()
    world.bus.emit("poker.dealRequest")
    world.bus.emit(mine.view.button("raise").press(3))
    assert "the least is 4" in mine.view.notice
    world.bus.emit(mine.view.button("raise").press(4))
    assert mine.view.notice is None


def test_designer_sees_every_card_and_thought_at_once():
    world, mine, everything = table()
    world.bus.emit("poker.dealRequest", CARDS)
    world.bus.emit(mine.view.button("call").press())
    seat = everything.view.seat("a")
    assert (seat.cards, seat.reasoning.hand) == (["ace_of_spades", "king_of_hearts"], "A♠K♥")


def test_reasoning_opens_after_the_hand_and_only_behind_shown_cards():
    world, mine, _ = table(pacing="manual")
    world.bus.emit("poker.dealRequest", CARDS)
    while mine.view.waiting != "payout":
        bet_every_street(world, mine)
        world.bus.emit("poker.continue")
    assert mine.view.seat("a").cards and mine.view.seat("a").reasoning is None
    world.bus.emit("poker.continue")
    assert mine.view.seat("a").reasoning.hand == "A♠K♥"
    assert (mine.view.seat("b").cards, mine.view.seat("b").reasoning) == ([], None)
    assert [(s.won, s.net) for s in mine.view.seats] == [(0, -8), (0, -2), (18, 10)]
    world.bus.emit("poker.dealRequest")
    assert (mine.view.seat("a").cards, mine.view.seat("a").reasoning) == ([], None)


@pytest.mark.parametrize("seed", range(20))
def test_other_seats_cards_change_nothing_before_they_are_shown(seed):
    def film(a, b):
        world, mine, _ = table()
        frames = []
        world.bus.on("*", lambda name, _: frames.append((name, mine.model_dump_json(), repr(mine))))
        world.bus.emit("poker.dealRequest", {**CARDS, "holeCards": {"a": a, "b": b, "you": "QdQc"}})
        bet_every_street(world, mine)
        return [frame for frame in frames if frame[0] != "poker.moment"]  # some are another seat's

    def until_shown(frames):
        return frames[: [name for name, _, _ in frames].index("poker.cardsShown")]

    spare = [card for card in DECK_IDS[:52] if card[0] in "4568k1"]
    cards = random.Random(seed).sample(spare, 6)
    first = film(cards[:2], cards[2:4])
    assert until_shown(first) == until_shown(film(cards[4:], cards[:2]))
    assert first == film(cards[:2], cards[4:])  # b folds, so his cards never count


def test_another_seats_rejection_and_a_side_showdown_stay_out():
    world, mine, _ = table()
    world.bus.emit("poker.dealRequest", CARDS)
    before = mine.model_dump()
    world.bus.emit("poker.turnAction", {"playerId": "a", "action": "fold"})
    world.bus.emit("poker.showdown.request", {"hands": {"a": "AsKh"}, "board": "2c7d9h"})
    assert mine.model_dump() == before


def test_giving_the_designers_hud_a_seat_drops_its_secrets():
    world, mine, everything = table()
    world.bus.emit("poker.dealRequest", CARDS)
    world.bus.emit(mine.view.button("call").press())
    everything.seat_id, everything.reveal_all = "you", False
    assert everything.model_dump() == mine.model_dump()


def test_names_are_ready_to_print():
    seats = [{"id": "a", "stack": 9, "name": "[red]x\x1b[2J"}, {"id": "b\x07", "stack": 9}]
    world = load_scene({"T": {"components": {"PokerBetting": {"seats": seats}, "PokerHUD": {}}}})
    world.bus.emit("poker.dealRequest")
    assert [s.name for s in world.entity("T")[PokerHUD].view.seats] == ["[red]x\\x1b[2J", "b\\x07"]


@pytest.mark.parametrize("seed", range(2))
def test_huds_follow_the_table_and_come_through_a_save_at_any_frame(seed):
    def play(save_chance):
        props = dict(pacing="manual", autoDeal=True, resetStacks=True, handDelay=0.2)
        world, mine, everything = table("maniac", seed, {"thinkTime": 0.1, "tells": True}, **props)
        moves, saves, frames = random.Random(seed), random.Random(seed), []
        for _ in range(250):
            if saves.random() < save_chance:
                world = load_game(json.loads(json.dumps(save_game(world))))
                mine, everything = huds(world)
            world.update(0.1)
            if in_play := world.entity("Table")[TableState].play:
                assert mine.view.pot == in_play.hand.pot
                for player in in_play.hand.players:
                    seat = mine.view.seat(player.id)
                    assert (seat.stack, seat.bet, seat.folded) == (player.stack, player.bet, player.folded)
            frames.append((mine.model_dump(), everything.model_dump()))
            if mine.view.buttons:
                world.bus.emit(moves.choice(mine.view.buttons).press())
            elif mine.view.waiting:
                world.bus.emit("poker.continue")
        assert mine.view.hand > 5
        return frames

    assert play(0.15) == play(0)


def test_seats_come_and_go():
    world, mine, _ = table()
    world.bus.emit("poker.join", {"id": "c", "stack": 50, "name": "Cleo"})
    world.bus.emit("poker.leave", {"playerId": "a"})
    assert [(s.name, s.stack) for s in mine.view.seats] == [("b", 100), ("you", 100), ("Cleo", 50)]


def test_a_hud_added_in_mid_hand_catches_up_at_its_turn():
    world, mine, _ = table()
    world.bus.emit("poker.dealRequest", CARDS)
    world.bus.emit(mine.view.button("call").press())
    world = load_game(save_game(world))
    late = world.spawn("Late", PokerHUD(seat_id="you"))[PokerHUD]
    world.update(0)
    assert (late.view.board, late.view.pot, late.view.buttons) == (mine.view.board, 6, mine.view.buttons)
    assert late.view.seat("you").cards == mine.view.seat("you").cards


def test_hud_works_under_a_games_own_director():
    world = World(1)
    world.spawn("Brain", PokerAI(seat_ids=["npc"], personality="hud_test_caller"), PokerHandEval())
    mine = world.spawn("Mine", PokerHUD(seat_id="you"))[PokerHUD]
    everything = world.spawn("All", PokerHUD(reveal_all=True))[PokerHUD]
    errors = []
    world.bus.on("poker.error", errors.append)

    def ask(id, cards):
        context = {"holeCards": cards, "communityCards": "2c7d9h", "pot": 1.5, "costToCall": 0.5}
        menu = {"playerId": id, "actions": ["fold", "call", "all_in"], "context": context}
        world.bus.emit("poker.actionRequired", menu)

    ask("npc", "AsKh")
    assert (mine.view.to_act, mine.view.buttons) == ("npc", [])
    assert everything.view.seat("npc").reasoning.hand == "A♠K♥"
    world.bus.emit("poker.actionTaken", {"playerId": "npc", "action": "call", "paid": 0.5})
    assert (everything.view.pot, mine.view.actions[0].label) == (2, "call 0.50")
    ask("you", "QdQc")
    assert [b.label for b in mine.view.buttons] == ["fold", "call 0.50", "all-in"]
    assert coach(mine).action in ("fold", "call", "all_in")
    world.bus.emit("poker.handOver", {"winnerId": "npc"})
    assert (mine.view.seat("npc").won, mine.view.buttons, errors) == (1.5, [], [])
    assert "spades" not in mine.model_dump_json()
    assert huds(load_game(save_game(world)))[1].model_dump() == everything.model_dump()


def test_coach_gives_a_legal_move_and_changes_nothing():
    world, mine, _ = table("pro")
    assert coach(mine) is None
    world.bus.emit("poker.dealRequest", {"holeCards": {"you": "AsAh"}})
    before = save_game(world)
    advice = coach(mine)
    assert (advice.action, advice.reasoning.hand) == ("raise", "A♠A♥")
    assert (coach(mine), save_game(world)) == (advice, before)
    world.bus.emit(mine.view.button(advice.action).press(advice.raise_to))
    assert mine.view.actions[0].amount == advice.raise_to


def test_coach_wants_a_hud():
    with pytest.raises(PokerError, match="takes a PokerHUD"):
        coach("you")


@pytest.mark.parametrize("order", [("Table", "Mine"), ("Mine", "Table")])
def test_idle_table_is_in_view_before_the_first_deal(order):
    parts = {
        "Table": {
            "PokerBetting": {"seats": [{"id": "a", "stack": 50, "name": "Ann"}, {"id": "you", "stack": 70}]}
        },
        "Mine": {"PokerHUD": {"seatId": "you"}},
    }
    view = load_scene({name: {"components": parts[name]} for name in order}).entity("Mine")[PokerHUD].view
    assert (view.phase, [(seat.name, seat.stack) for seat in view.seats]) == (
        "idle",
        [("Ann", 50), ("you", 70)],
    )


def test_view_counts_down_the_level_and_the_turn_and_marks_a_timeout():
    levels = [
        {"seconds": 60, "smallBlind": 1, "bigBlind": 2},
        {"seconds": 60, "smallBlind": 2, "bigBlind": 4},
    ]
    world, mine, _ = table(blindSchedule=levels, turnTime=10, payouts=[70, 30])
    world.bus.emit("poker.dealRequest", CARDS)
    world.update(4)
    view = mine.view
    assert (view.level, view.level_seconds_left, view.turn_seconds_left, view.payouts) == (1, 56, 6, [70, 30])
    world.update(6)
    assert [action.player_id for action in view.actions if action.timed_out] == ["you"]
    assert (view.turn_seconds_left, view.buttons) == (None, [])


def test_view_has_each_place_and_prize():
    world, mine, _ = table("always_call", payouts=[70, 30])
    world.bus.emit("poker.dealRequest", CARDS)
    world.bus.emit("poker.turnAction", {"action": "all_in"})
    assert [(seat.place, seat.prize) for seat in mine.view.seats] == [(2, 15), (1, 70), (2, 15)]


def test_cards_that_are_shown_by_choice_come_face_up():
    world, mine, _ = table()
    world.bus.emit("poker.dealRequest", CARDS)
    bet_every_street(world, mine)
    assert not mine.view.seat("b").cards
    world.bus.emit("poker.show", {"playerId": "b"})
    assert mine.view.seat("b").cards == ["7_of_clubs", "2_of_diamonds"]


@pytest.mark.parametrize(("others", "finish"), [(None, (2, 25)), ([50] * 8, (10, 0))])
def test_a_busted_player_keeps_the_place_and_prize_that_he_went_out_with(others, finish):
    world, mine, _ = table("always_call", payouts=[50, 30, 20], otherStacks=others)
    seen, you = [], mine.view.seat("you")
    world.bus.on("poker.busted", lambda _: seen.append((you.place, you.prize)), order=99)
    world.bus.emit("poker.dealRequest", CARDS)
    world.bus.emit("poker.turnAction", {"action": "all_in"})
    assert seen[-1] == (you.place, you.prize) == finish
