import json

import pytest

from poker_ai import (
    PokerHUD,
    Recorder,
    coach,
    format_history,
    load_game,
    parse_histories,
    policy,
    read_histories,
    replay_history,
    review_hand,
    save_game,
    save_hands,
    short_hand,
)
from poker_ai.brains.pro.line import line_of
from poker_ai.presenter.narration import story
from poker_ai.views.terminal.canvas import Canvas
from poker_ai.views.terminal.table import draw_table
from tests.bridge.other_end import OtherEnd, named
from tests.tables import Table

HANDS = "AsAh", "KsKh", "Qs8h"
NPC = {"seatIds": ["p2"], "difficulty": "hard"}


def dealt(stacks=(100, 100, 100), **props):
    return Table(stacks, **props).deal(*HANDS[: len(stacks)])


def hud_of(table, **props):
    return table.world.spawn(f"HUD {props}", PokerHUD(**props))[PokerHUD]


def known(table):
    context = table.menu.context
    return context.known and (
        {id: short_hand(c) for id, c in context.known.hands.items()},
        short_hand(context.known.board),
    )


def test_a_peek_is_answered_to_its_player_and_is_in_his_menus_for_the_hand():
    table = dealt()
    table.emit("peek", playerId="p3", ofId="p1")
    assert table.names()[-3:] == ["peek", "peeked", "actionRequired"] and known(table) == ({"p1": "A♠"}, "")
    table.emit("peek", playerId="p3", count=4)
    assert short_hand(table.last("peeked").cards) == "2♣7♦9♥J♠" and table.menu.turn_id == 1
    table.play("p3 call")
    assert known(table) is None
    table.play("p1 call, p2 check, p1 check, p2 check")
    assert known(table) == ({"p1": "A♠"}, "J♠")
    assert known(Table(world=load_game(save_game(table.world))).play("p3 check, p1 check, p2 check")) == (
        {"p1": "A♠"},
        "",
    )
    assert not any(
        menu.context.known for menu in table.check_down().deal().check_down().all("actionRequired")[-12:]
    )


def test_only_his_own_hud_and_the_designers_show_it():
    table = Table([100] * 3)
    mine, other, spectator, designer = (
        hud_of(table, **p) for p in ({"seat_id": "p3"}, {"seat_id": "p2"}, {}, {"reveal_all": True})
    )
    table.deal(*HANDS)
    before = other.to_wire(), spectator.to_wire()
    table.emit("peek", playerId="p3", ofId="p1", count=2)
    table.emit("peek", playerId="p3")
    assert (other.to_wire(), spectator.to_wire()) == before
    assert (
        short_hand(mine.view.seat("p1").peeked + mine.view.peeked_board) == "A♠A♥2♣"
        and not mine.view.seat("p1").cards
    )
    assert [line.text for line in story(mine.view) if line.kind == "news"] == [
        "You peek at the hand of p1: A♠ A♥",
        "You peek at the deck: 2♣",
    ]
    assert designer.view.asides[1].text == "p3 peeks at the deck: 2♣"
    assert "I have peeked" in coach(mine).reasoning.summary
    mine.seat_id = "p2"
    assert "ace" not in json.dumps(mine.to_wire()).replace("place", "") and "A♠" not in mine.model_dump_json()


@pytest.mark.parametrize(("his", "answer"), [("AsAh", "fold"), ("4h5d", "call")])
@pytest.mark.parametrize("think_time", [0, 0.1])
def test_an_npc_plays_by_what_it_saw_and_says_so(his, answer, think_time):
    table = Table([200, 200], brain={**NPC, "thinkTime": think_time})
    table.emit("script", playerId="p2", moves=[{"action": "call"}] * 3)
    table.world.bus.on("poker.handStarted", lambda _: table.emit("peek", playerId="p2", ofId="p1", count=2))
    table.deal(his, "Jh8h")
    for move in "check", "check", "check", "all_in":
        table.world.update(1)
        table.play(f"p1 {move}")
    table.world.update(1)
    reasoning = table.last("reasoning").reasoning
    assert table.last("actionTaken").action == answer and not table.all("rejected")
    assert (
        reasoning.equity == pytest.approx(int(answer == "call"), abs=0.01)
        and "I have peeked" in reasoning.summary
    )


@pytest.mark.parametrize(("board", "answer"), [("6c6d2sKhQh", "call"), ("AcKd2sKhQh", "fold")])
def test_an_npc_that_has_seen_the_flop_coming_counts_it(board, answer):
    table = Table([60, 60, 60], brain=NPC)
    table.emit("dealRequest", holeCards={"p2": "6h3d", "p3": "9c9d"}, board=board)
    table.emit("peek", playerId="p2", count=3)
    table.play("p3 all_in, p1 fold")
    assert table.last("actionTaken").action == answer


def test_the_reasoning_of_an_npc_that_peeked_is_never_opened_to_others():
    table = Table([100] * 3, brain=NPC)
    hud = hud_of(table, seat_id="p1")
    table.deal(*HANDS).emit("peek", playerId="p2", ofId="p3", count=2)
    table.play("p3 fold").check_down()
    assert hud.view.seat("p2").shown and "Q♠" in table.last("reasoning").reasoning.summary
    assert hud.view.seat("p2").reasoning is None


def test_a_swap_changes_one_card_and_no_other():
    table = dealt()
    table.emit("replaceCard", playerId="p3", card="8h", **{"with": "Qd"})
    assert table.names()[-2:] == ["holeCards", "actionRequired"]
    assert short_hand(table.menu.context.hole_cards) == short_hand(table.last("holeCards").cards) == "Q♠Q♦"
    twin = Table(world=load_game(save_game(table.world)))
    for each in table, twin:
        assert "not in the deck" in each.refuses("replaceCard", playerId="p3", card="Qd", **{"with": "8h"})
        each.emit("replaceCard", playerId="p3", card="Qd")
        each.play("p3 call").check_down()
    assert table.last("handOver") == twin.last("handOver") and table.all("cardsShown") == twin.all(
        "cardsShown"
    )
    assert [short_hand(each.cards) for each in table.all("cardsShown")][:2] == ["A♠A♥", "K♠K♥"]
    assert short_hand(table.last("board").cards) == "2♣7♦9♥J♠3♠"


def test_swaps_use_up_the_deck_and_never_deal_a_card_twice():
    table, cards = dealt(), set()
    for _ in range(52 - 11):
        table.emit("replaceCard", playerId="p3", card=table.menu.context.hole_cards[0])
        cards.add(table.menu.context.hole_cards[0])
    assert len(cards) == 41 and "no card left" in table.refuses("replaceCard", playerId="p3", card="8h")


@pytest.mark.parametrize(
    ("request_", "payload", "reason"),
    [
        ("peek", {"playerId": "p9"}, "not dealt in"),
        ("peek", {"playerId": "p1", "ofId": "p1"}, "his own cards"),
        ("peek", {"playerId": "p1", "target": "p2"}, 'Did you mean "ofId"'),
        ("replaceCard", {"playerId": "p1", "card": "2d"}, "and no 2♦"),
        ("replaceCard", {"playerId": "p1", "card": "As", "with": "Ks"}, "not in the deck"),
        ("replaceCard", {"playerId": "p1", "card": "As", "with": "3s"}, "not in the deck"),
        ("replaceCard", {"playerId": "p3", "card": "Qs"}, "too late"),
    ],
)
def test_a_perk_that_is_refused_tells_no_seat_why(request_, payload, reason):
    table = dealt().play("p3 fold")
    assert reason in table.refuses(request_, **payload) and table.last("rejected").player_id is None


def test_chips_are_given_at_once_between_hands_and_otherwise_when_the_hand_ends():
    table = Table([100] * 3, lateEntry=False)
    table.emit("adjustChips", playerId="p1", amount=20)
    assert table.stacks == [120, 100, 100]
    table.deal().emit("adjustChips", playerId="p3", amount=-30)
    assert table.stacks == [119, 98, 100]
    assert Table(world=load_game(save_game(table.world))).play("p3 fold, p1 fold").stacks == [119, 101, 70]


def test_to_take_all_busts_him_and_a_gift_in_the_hand_saves_him():
    table = dealt(payouts=[70, 30])
    table.emit("adjustChips", playerId="p2", amount=5)
    table.emit("adjustChips", playerId="p3", amount=-1000)
    table.play("p3 fold, p1 all_in, p2 call")
    assert table.stacks == [200, 5, 0] and [(b.player_id, b.place) for b in table.all("busted")] == [
        ("p3", 3)
    ]
    table.emit("adjustChips", playerId="p2", amount=-5)
    assert table.last("matchOver").prizes == {"p1": 70, "p2": 30}
    assert "prizes have been paid" in table.refuses("adjustChips", playerId="p3", amount=5)


@pytest.mark.parametrize(("seats", "order"), [(2, "p1 p2"), (3, "p1 p2 p3"), (5, "p4 p5 p1 p2 p3")])
def test_a_straddler_acts_last_and_the_least_raise_is_double(seats, order):
    table = Table([100] * seats)
    table.emit("dealRequest", straddle=6)
    assert table.bounds == (12, 100) and table.last("handStarted").straddle_id == order[-2:]
    table = Table(world=load_game(save_game(table.world)))
    table.world.update(0)
    table.play(f"{order[:2]} call").check_down()
    assert [menu.player_id for menu in table.all("actionRequired")][:seats] == order.split()
    assert table.last("handOver").pots[0].amount == 6 * seats
    for menu in table.all("actionRequired"):
        line = line_of(menu.actions, menu.context)
        assert line.start.price == 6 and len(line.moves) == len(menu.context.history)


def test_a_bomb_pot_starts_on_the_flop_with_no_blinds():
    table = Table([100, 4, 100], ante=1)
    hud = hud_of(table)
    table.emit(
        "dealRequest", bombPot=10, holeCards={"p1": "KsKh", "p2": "AsAh", "p3": "Qs8h"}, board="2c7d9hJs3s"
    )
    assert (table.actor, table.menu.context.street, table.stacks, hud.view.pot) == (
        "p1",
        "flop",
        [90, 0, 90],
        24,
    )
    assert story(hud.view)[0].text.startswith("Bomb pot: everyone pays 10")
    line = line_of(table.menu.actions, table.menu.context)
    assert line.start.street == 0 and not line.guessed  # so that every range begins as any two cards
    table = Table(world=load_game(save_game(table.world))).play("p1 check").check_down()
    assert table.stacks == [102, 12, 90] and table.deal().menu.context.street == "preflop"


@pytest.mark.parametrize(
    ("payload", "reason"),
    [
        ({"straddle": 3}, "at least two big blinds"),
        ({"straddle": 4, "bombPot": 4}, "one or the other"),
        ({"bomb": 4}, "bombPot"),
    ],
)
def test_a_house_rule_that_is_refused_deals_nothing(payload, reason):
    table = Table([100] * 3)
    assert reason in table.refuses("dealRequest", **payload)
    assert table.deal().last("handStarted").hand == 1


def test_a_history_is_true_or_says_that_it_leaves_the_hand_out(tmp_path):
    table = Table([100] * 4)
    with save_hands(table.world, tmp_path / "hands.phhs"):
        for deal in {"bombPot": 5}, {"straddle": 4}, {}:
            table.emit("dealRequest", **deal)
            if not deal:
                table.emit("replaceCard", playerId=table.actor, card=table.menu.context.hole_cards[0])
            table.play(f"{table.actor} {table.bounds[0]}").check_down()
    [straddled], text = read_histories(tmp_path / "hands.phhs"), (tmp_path / "hands.phhs").read_text()
    assert (
        dict(zip(straddled.ids, replay_history(straddled).stacks, strict=True))
        == table.all("handOver")[1].stacks
    )
    assert "a bomb pot" in text and "a card was swapped" in text


def test_a_review_knows_what_he_had_peeked_at():
    table, histories = Table([100] * 3), []
    Recorder(table.world, histories.append)
    table.deal(*HANDS).play("p3 fold, p1 all_in").emit("peek", playerId="p2", ofId="p1", count=2)
    table.play("p2 fold")
    [history] = parse_histories(format_history(histories[0]))
    [kings], [aces] = (review_hand(history, id, difficulty="hard") for id in ("p2", "p1"))
    assert kings.loss == 0 and "peeked" in kings.reasoning.summary and "peeked" not in aces.reasoning.summary


@pytest.mark.parametrize(
    ("event", "data"),
    [
        ("poker.peek", {"playerId": "you"}),
        ("poker.replaceCard", {"playerId": "you", "card": "As"}),
        ("poker.adjustChips", {"playerId": "you", "amount": 5}),
        ("poker.dealRequest", {"straddle": 4}),
        ("poker.dealRequest", {"bombPot": 4}),
    ],
)
def test_a_seat_may_ask_for_no_perk_and_the_game_for_any(event, data):
    assert [name for name, _ in OtherEnd(seat="you").send(event, data)] == ["poker.rejected"]
    game = OtherEnd()
    if event != "poker.dealRequest":
        game.send("poker.dealRequest", {"holeCards": {"you": "AsKs"}})
    heard = game.send(event, data)
    assert not named(heard, "poker.rejected") and not named(heard, "poker.error")


@pytest.mark.parametrize("heard", ["handStarted", "holeCards", "currentTurn"])
def test_an_npc_that_is_next_to_act_answers_the_menu_that_has_the_perk(heard):
    table = Table([100, 100], brain=NPC)
    table.world.bus.once(
        f"poker.{heard}", lambda _: table.emit("replaceCard", playerId="p2", card="2h", **{"with": "As"})
    )
    table.world.bus.once(f"poker.{heard}", lambda _: table.emit("peek", playerId="p2", ofId="p1"))
    [answer] = table.deal("KsKd", "Ac2h").all("reasoning")
    assert (
        answer.reasoning.hand == "A♣A♠" and "peeked" in answer.reasoning.summary and not table.all("rejected")
    )


def test_reasoning_from_before_a_swap_is_not_opened():
    table = Table([100, 100], brain=NPC)
    hud = hud_of(table, seat_id="p1")
    table.emit("script", playerId="p2", moves=[{"action": "all_in"}])
    table.deal("KsKd", "4c5h").emit("replaceCard", playerId="p2", card="4c")
    table.play("p1 call")
    assert hud.view.seat("p2").shown and hud.view.seat("p2").reasoning is None


def test_a_bare_context_gives_the_cards_that_were_seen_to_its_opponent():
    context = {"holeCards": "KsKd", "communityCards": "2c7dTs3h9s", "pot": 30, "costToCall": 10}
    plan = policy(["fold", "call"], {**context, "known": {"hands": {"you": "AsAd"}}})
    assert plan.equity < 0.01 and plan.decide().action == "fold"


def test_no_gift_or_fine_is_lost_and_the_match_still_ends():
    table = dealt((100, 20, 20))
    for request, payload in (
        ("join", {"id": "p2", "stack": 100}),
        ("adjustChips", {"playerId": "p2", "amount": -30}),
        ("adjustChips", {"playerId": "p3", "amount": 50}),
    ):
        table.emit(request, **payload)
    table.play("p3 all_in").emit("leave", playerId="p3")
    table.play("p1 call, p2 call")
    assert table.last("seats").left == {"p3": 50} and table.stacks == [140, 70] and not table.all("busted")
    pair = dealt((100, 100))
    pair.emit("adjustChips", playerId="p1", amount=-500)
    assert pair.play("p2 all_in, p1 call").last("matchOver").standings == ["p1", "p2"]
    assert "first deal" in Table([100] * 3, payouts=[70, 30]).refuses(
        "adjustChips", playerId="p1", amount=-100
    )


def test_the_terminal_puts_peeked_cards_in_brackets():
    table, canvas = Table([100] * 3), Canvas(80, 17, ascii=False)
    hud = hud_of(table, seat_id="p3")
    table.deal(*HANDS).emit("peek", playerId="p3", ofId="p1")
    table.emit("peek", playerId="p3", count=2)
    draw_table(canvas, hud.view)
    screen = "\n".join(row.plain for row in canvas.rows())
    assert "(A♠) ░░" in screen and "(2♣)" in screen and "(7♦)" in screen and "A♥" not in screen
