import random
from collections import Counter
from itertools import chain

import pytest

from poker_ai import PokerAI, PokerHUD, load_game, load_scene, save_game
from poker_ai.brains.character.cast import CAST
from poker_ai.cards.card import DECK_IDS
from poker_ai.protocol import events as ev
from tests.game.story.test_moments import HANDS
from tests.tables import Log, Table, scene_of

PLAY = ("holeCards", "board", "actionTaken", "handOver")


def cast(voiced=True, seed=1, names=CAST, language=None, **more):
    scene = scene_of([200] * len(names), resetStacks=True)
    for place, name in enumerate(names, 1):
        brain = {"seatIds": [f"p{place}"], "personality": name, "voice": name if voiced else None, **more}
        scene[f"Brain {place}"] = {"components": {"PokerAI": brain}}
    return Log(load_scene(scene, seed, language=language))


def said_by_hand(log, hands):
    said = []
    for _ in range(hands):
        before = len(log.events)
        log.emit("dealRequest")
        said.append([event for name, event in log.events[before:] if name == "say"])
    assert not log.all("error")
    return said


@pytest.fixture(scope="module", params=[tuple(CAST), ("maniac", "maniac")], ids=["the cast", "one voice"])
def evening(request):
    return said_by_hand(cast(names=request.param, tells=True), 120)


@pytest.mark.slow
@pytest.mark.xdist_group("evening")
def test_no_line_comes_twice_in_fifty_hands(evening):
    last = {}
    for hand, lines in enumerate(evening):
        for line in lines:
            assert hand - last.get(line.text, -51) > 50, line
            last[line.text] = hand
    assert len(last) > 25


@pytest.mark.slow
@pytest.mark.xdist_group("evening")
def test_they_talk_of_many_things_and_do_not_chatter(evening):
    lines = [line for hand in evening for line in hand]
    assert 0.25 < len(lines) / len(evening) < 1.3 and max(map(len, evening)) <= 4
    assert len(Counter(line.code.partition(".")[0] for line in lines)) >= 9
    assert not any("{" in line.text for line in lines)


@pytest.mark.slow
def test_voices_and_languages_change_no_card_and_no_move():
    logs = cast(False), cast(), cast(language="es")
    silent, english, spanish = ([*chain(*said_by_hand(log, 25))] for log in logs)
    first, *others = ([event for event in log.wire() if event[0] in PLAY] for log in logs)
    assert others == [first, first] and not silent
    assert [line.code for line in english] == [line.code for line in spanish] != []
    assert all(ours.text != theirs.text for ours, theirs in zip(english, spanish, strict=True))


def test_hidden_cards_change_no_moment_and_no_talk_that_a_seat_hears():
    """The NPCs play by script, since their cards would change their moves."""

    def heard(others_seed):
        table, moves, ours = Table([200] * 3, resetStacks=True), random.Random(1), random.Random(2)
        table.world.spawn(
            "NPCs", PokerAI(seat_ids=["p1", "p2"], personality="maniac", voice="maniac", tells=True)
        )
        for hand in range(60):
            deck = ours.sample(DECK_IDS[:52], 52)
            theirs = random.Random(f"{others_seed} {hand}").sample(deck[7:], 4)
            winner, loser = moves.sample(["p1", "p2"], 2)
            raises = [{"action": "raise", "raiseTo": 10}, *[{"action": "raise", "raiseTo": 90}] * 9]
            table.emit("script", playerId=winner, moves=raises)
            table.emit("script", playerId=loser, moves=[{"action": "call"}, *[{"action": "fold"}] * 9])
            table.deal(theirs[:2], theirs[2:], deck[:2], board=deck[2:7])
            while table.actor:
                table.emit(
                    "turnAction", playerId="p3", action="fold" if table.menu.context.cost_to_call else "check"
                )
        told = [
            event for name, event in table.events if name in ("moment", "say", "cardsRevealed", "cardsShown")
        ]
        return [each for each in told if ev.may_hear("p3", each) and "tell." not in getattr(each, "code", "")]

    first = heard(1)
    assert len([each for each in first if isinstance(each, ev.Say)]) > 10
    assert first == heard(2)


def test_no_moment_and_no_line_follows_an_open_menu():
    log = cast(tells=True)
    log.world.entity("Brain 1")[PokerAI].seat_ids = []
    menus = 0
    for _ in range(40):
        log.emit("dealRequest")
        while log.last("currentTurn").player_id:
            assert log.events[-1][0] == "actionRequired"
            menus += 1
            log.emit("turnAction", action="call" if "call" in log.events[-1][1].actions else "check")
    assert menus > 60 and log.all("say") and log.all("moment")


def test_it_counts_aloud_how_often_its_blind_was_raised():
    voice = {"talkative": 1, "talk": {"read": {"raises_blind": ["{name}, that makes {count}."]}}}
    table = Table([200, 200], resetStacks=True)
    table.world.spawn("Doc", PokerAI(seat_ids=["p1"], personality="always_call", voice=voice))
    for _ in range(6):
        table.deal()
        if table.positions[0] == "p2":
            table.play("p2 6")
        table.check_down()
    (line,) = table.all("say")
    assert (line.player_id, line.text, line.code) == ("p1", "p2, that makes 3.", "read.raises_blind")
    assert line.args == {"count": 3, "name": "p2", "toId": "p2"}


def test_the_loser_of_a_bad_beat_speaks_and_the_hud_has_it():
    (big_blind, button, board, moves), *_ = HANDS["bad_beat"]
    table = Table([200, 200])
    voice = {"talkative": 1, "talk": {"bad_beat": {"self": ["A seven, {name}? \x1b[2J"]}}}
    table.world.spawn("Doc", PokerAI(seat_ids=["p1"], personality="always_call", voice=voice))
    hud = table.world.spawn("HUD", PokerHUD(seat_id="p2"))[PokerHUD]
    table.deal(big_blind, button, board=board).play(moves.partition(",")[0])
    (line,) = hud.view.talk
    assert line.text.startswith("A seven, p2?") and "\x1b" not in line.text and line.after_hand


def test_a_loaded_game_says_what_the_first_would_have():
    log = cast(tells=True)
    said_by_hand(log, 12)
    loaded = Log(load_game(save_game(log.world)))
    assert said_by_hand(loaded, 20) == said_by_hand(log, 20)
