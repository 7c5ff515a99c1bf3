import pytest

from poker_ai.errors import PokerError
from poker_ai.game.house.seating import choose_seat
from poker_ai.game.npcs.minds import Minds
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.saves import load_game, save_game
from poker_ai.game.scenes.loading import load_scene
from poker_ai.presenter.sitting import Sitting
from poker_ai.views.moves import read_move

LEVELS = [{"hands": 1, "smallBlind": 5, "bigBlind": 10}]
LOSING = {"holeCards": {"you": "7c2d", "npc0": "AsAh", "npc1": "KsKh"}, "board": "3c8d9hJsQs"}


def test_cash_game_refills_busted_npcs_and_loses_no_chip(sit, advance):
    sitting, news, bought = sit(4, stack=20), [], [80]
    sitting.world.bus.on("poker.join", lambda join: bought.append(join.stack))
    for _ in range(25):
        if advance(sitting, "between", "busted", word="a").stage == "busted":
            sitting.top_up()
        else:
            sitting.deal()
        news += sitting.news
        assert sum(seat.stack for seat in sitting.view.seats) + sitting.view.pot == sum(bought)
        assert [seat.in_hand for seat in sitting.view.seats] == [True] * 4
    assert all(any(words in line for line in news) for words in ("buys in again", "goes home", "You buy 20"))


def test_tournament_has_no_rebuys_and_gives_a_place(sit, advance):
    sitting = sit(blindSchedule=LEVELS)
    sitting.world.bus.emit("poker.dealRequest", LOSING)
    advance(sitting, "finished", word="a").top_up()
    assert (sitting.farewell, sitting.notice) == (
        "You finish 2nd of 3.",
        "No chips can be bought at this table.",
    )


def test_watched_tournament_ends_with_its_winner(sit, advance):
    sitting = advance(sit(seat=None, stack=20, blindSchedule=LEVELS), "finished")
    assert sitting.farewell.endswith("the tournament.")
    assert sorted(seat.stack for seat in sitting.view.seats) == [0, 0, 60]


def test_nobody_busts_where_stacks_are_reset(sit, advance):
    sitting = sit(resetStacks=True)
    sitting.world.bus.emit("poker.dealRequest", LOSING)
    advance(sitting, "between", word="a").deal()
    assert ([seat.began_with for seat in sitting.view.seats], sitting.news) == ([200] * 3, [])


def test_player_leaves_with_his_chips_once_the_hand_is_over(sit, advance):
    sitting = advance(sit(button="npc0"), "turn")
    sitting.leave()
    assert sitting.stage == "playing"
    assert advance(sitting, "finished").farewell == "You leave with 198 chips (-2)."


def test_player_walks_up_to_a_running_game_and_posts_the_big_blind(sit, advance):
    watched = sit(seat=None)
    for _ in range(3):
        watched.step()
    sitting = Sitting(load_game(save_game(watched.world)), "ann", buy_in=75)
    assert [seat.cards for seat in sitting.view.seats] == [[]] * 3
    assert (sitting.view.actions, sitting.view.pot) == (watched.view.actions, watched.view.pot)
    view = advance(sitting, "turn").view
    assert (view.hand, view.big_blind_id, view.seat("ann").stack) == (2, "ann", 73)


def test_a_full_table_and_a_tournament_take_no_newcomer(sit):
    with pytest.raises(PokerError, match="all 10 seats are taken"):
        sit(10, seat="ann")
    with pytest.raises(PokerError, match="Nobody can buy in to a tournament"):
        sit(seat="ann", blindSchedule=LEVELS)


def test_taking_a_seat_in_mid_thought_takes_it_from_its_brain(sit):
    watched = sit(seat=None, button="npc0", brain={"seatIds": None})
    watched.step()
    sitting = Sitting(load_game(save_game(watched.world)), "npc0")
    sitting.update(60)
    assert (sitting.stage, sitting.view.actions) == ("turn", [])
    assert sitting.view.seat("npc0").cards == watched.view.seat("npc0").cards


def test_seat_is_chosen_by_id_or_name_and_else_is_the_one_with_no_brain():
    world = load_scene("saloon")
    wanted = [choose_seat(world, word, may_be_new=False) for word in (None, "npc1", "wild bill")]
    assert wanted == ["you", "npc1", "npc4"]
    assert choose_seat(world, "ann", may_be_new=True) == "ann"
    with pytest.raises(PokerError, match='Did you mean "you"'):
        choose_seat(world, "yuo", may_be_new=False)


def test_a_seat_named_you_is_the_players_even_where_one_brain_holds_every_seat(sit):
    watched = sit(seat=None, brain={"seatIds": None})
    assert watched.view.seat("you").name == "Guest"
    sitting = Sitting(watched.world, choose_seat(watched.world, None, may_be_new=False))
    assert [seat.name for seat in sitting.view.seats] == ["Doc", "Kate", "You"]


def test_a_sitting_that_is_saved_and_resumed_at_every_step_plays_the_same_game(sit):
    def play(resume):
        sitting, lines = sit(stack=12, brain={"personality": "baseline", "tells": True}), []
        for _ in range(90):
            if resume:
                sitting = Sitting(load_game(save_game(sitting.world)), "you")
            if sitting.stage == "turn":
                sitting.move(read_move("a", sitting.view))
            elif sitting.stage == "busted":
                sitting.top_up()
            else:
                sitting.step()
            lines.append(sitting.view.model_dump())
        return lines

    assert play(resume=True) == play(resume=False)


def test_next_hand_waits_for_the_player_only_after_a_showdown(sit, advance):
    sitting = advance(sit(), "between")
    sitting.update(60)
    assert (sitting.lingers, sitting.view.hand) == (True, 1)
    sitting = advance(sit(2), "between", word="f")
    sitting.update(1)
    assert sitting.view.hand == 1
    sitting.update(2)
    assert sitting.view.hand == 2


def test_a_stranger_in_a_busted_npcs_chair_knows_nobody(sit, advance):
    sitting = sit(4, stack=20)
    while not any("goes home" in line for line in sitting.news):
        assert sitting.view.hand < 60
        if advance(sitting, "between", "busted", word="a").stage == "busted":
            sitting.top_up()
        else:
            sitting.deal()
    (stranger,) = [seat.id for seat in sitting.view.seats if not seat.id.startswith(("npc", "you"))][:1]
    minds = {brain.holds(stranger): entity[Minds] for entity, brain in sitting.world.query(PokerAI)}
    assert len(minds[True].memory) == 0 < len(minds[False].memory)


def test_the_farewell_names_the_prize(sit, advance):
    sitting = sit(payouts=[70, 30])
    sitting.world.bus.emit("poker.dealRequest", LOSING)
    assert advance(sitting, "finished", word="a").farewell == "You finish 2nd of 3. Your prize is 15."


def test_a_scene_with_its_own_rebuy_brings_no_strangers(sit, advance):
    sitting = sit(rebuy={"stack": 50})
    sitting.world.bus.emit("poker.dealRequest", LOSING)
    advance(sitting, "between", word="a").deal()
    assert sitting.news == ["Kate buys in again for 50", "You buy in again for 50"]


def test_the_game_goes_on_without_a_player_who_sits_out(sit, advance):
    sitting = sit()
    sitting.sit_out_or_in()
    for _ in range(3):
        assert advance(advance(sitting, "playing", "turn"), "between", "turn").stage == "between"
    assert sitting.view.seat("you").stack == 200
    sitting.sit_out_or_in()
    assert advance(sitting, "turn").view.big_blind_id == "you"


def test_heads_up_the_table_waits_for_him(sit):
    sitting = sit(2)
    sitting.sit_out_or_in()
    sitting.deal()
    assert (sitting.stopped, sitting.notice) == (False, "The table waits for you to sit in.")


def test_the_players_clock_runs_in_real_time_at_any_speed(sit, advance):
    sitting = advance(sit(turnTime=10, options={"speed": 5}), "turn")
    sitting.update(9)
    assert sitting.view.turn_seconds_left == 1


def test_the_farewell_counts_the_players_at_other_tables(sit, advance):
    sitting = sit(payouts=[70, 30], otherStacks=[99] * 5)
    sitting.world.bus.emit("poker.dealRequest", LOSING)
    assert advance(sitting, "finished", word="a").farewell == "You finish 7th of 8."
