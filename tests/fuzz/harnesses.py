"""A harness for each parser. It returns whether the input was taken, and raises only at a fault.

Bad input may raise `PokerError` and nothing else. Input that is taken must also work: a scene or a save
is played on, a history is replayed and written back, and a range is given an equity.
"""

import json
import logging
import math
import tempfile
from collections.abc import Callable
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from poker_ai import cards, hands, history, odds
from poker_ai.bridge import Bridge
from poker_ai.bridge.wire import encode_line
from poker_ai.errors import PokerError
from poker_ai.files.reading import decode_text
from poker_ai.game.director.state import TableState
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.saves import load_game, save_game
from poker_ai.game.scenes.checks import find_warnings
from poker_ai.game.scenes.loading import load_scene, survey_scene
from poker_ai.odds import preflop_table
from tests.fuzz import samples
from tests.fuzz.mutations import mutate_bytes, mutate_json, mutate_tokens

MOST_EVENTS = 400  # deep stacks can raise each other lawfully for far longer than a fuzzer can wait
EQPH_BYTES = 5_270_866


class Harness(NamedTuple):
    run: Callable[[bytes], bool]
    samples: Callable[[], list[bytes]]
    mutate: Callable[..., bytes]


class LongEnough(BaseException):
    """Stops play from inside a listener."""


@contextmanager
def no_logged_failure():
    """The bus logs a system's exception and plays on. Here it is a fault."""
    failures, log = [], logging.getLogger("poker_ai")

    def keep(record):
        failures.extend(record.exc_info[1:2] if record.exc_info else ())

    log.addFilter(keep)
    try:
        with suppress(LongEnough):
            yield
    finally:
        log.removeFilter(keep)
    if failures:
        raise AssertionError("a system raised") from failures[0]


@cache
def _folder():
    return tempfile.TemporaryDirectory(prefix="poker-ai-fuzz-")


def _as_file(data):
    path = Path(_folder().name, "input.json")
    path.write_bytes(data)
    return path


def _attempt(function, *arguments, **options):
    """The result, or None for a refusal."""
    try:
        return function(*arguments, **options)
    except PokerError as refusal:
        assert 0 < len(str(refusal)) < 100_000
        return None


def _text(data):
    return data.decode(errors="surrogateescape")


def fuzz_cards(data):
    text = _text(data)
    hands.holdem(text)
    cards.short_card(text)
    for given in (text, text.split(), list(data[:7]), [text]):
        for function in (cards.short_hand, hands.hand_strength, hands.classify_starting_hand):
            _attempt(function, given)
    _attempt(cards.parse_card, text)
    parsed = _attempt(cards.parse_cards, text)
    if parsed is None:
        return False
    assert cards.parse_cards(cards.short_hand(parsed)) == parsed
    _attempt(hands.read_hand, parsed[:2], parsed[2:])
    _attempt(hands.analyze_hand, parsed[:8])
    if value := _attempt(hands.evaluate_hand, text):
        assert value.strength == hands.hand_strength(text) == hands.hand_strength(value.cards)
    return True


def fuzz_ranges(data):
    """Ranges split by bars, and then a board and dead cards."""
    *players, board, dead = ["", "", *_text(data).split("|")][-12:]
    players = [player for player in players if player]
    for player in players:
        if (read := _attempt(odds.Range, player)) is not None:
            assert len(read) == len(list(read)) <= 1326
    _attempt(odds.calculate_combo_equity, ",".join(players), board, dead, 20, 1)
    results = [_attempt(odds.calculate_equity, players, board, dead, trials=20, seed=1)]
    if players and len(_attempt(cards.parse_cards, board) or ()) == 5:
        results.append(_attempt(odds.calculate_equity, players[:2], board, dead))
        equities = _attempt(odds.holding_equities, players[0], board, dead)
        assert equities is None or not ((equities < -1e-6) | (equities > 1 + 1e-6)).any()
    for result in filter(None, results):
        assert math.isclose(sum(result.equities), 1, abs_tol=1e-6)
    return any(results)


def _limit_play(world):
    events = iter(range(MOST_EVENTS))

    @world.bus.on("*")
    def count(name, event):
        encode_line(name, event)
        if next(events, None) is None:
            raise LongEnough


def _play_on(world):
    """Finish the hand in play and play another, with a brain in every seat. Then save, and load that."""
    _limit_play(world)
    world.spawn("The fuzzer's brain", PokerAI())
    world.update(0)
    for _, table in world.query(TableState):
        for _ in range(2):
            if table.play is None:
                world.bus.emit("poker.dealRequest")
            chips, number = sum(seat.stack for seat in table.match.chairs), table.match.hands
            settled = not (table.match.joining or table.match.leaving)
            for _ in range(MOST_EVENTS):
                if table.play is None or table.match.hands > number:
                    break
                world.bus.emit("poker.continue") if table.play.waiting else world.update(1e308)
            else:
                raise AssertionError("the table has stalled")
            assert not settled or chips == sum(seat.stack for seat in table.match.chairs)
    if save := _attempt(save_game, world):
        load_game(json.loads(json.dumps(save)))


def fuzz_scenes(data):
    """As `poker-ai check` does, look for slips even in a scene that has mistakes."""
    scene, mistakes = _attempt(survey_scene, _as_file(data)) or (None, ["no scene at all"])
    if scene is not None:
        find_warnings(scene)
    if not mistakes:
        with no_logged_failure():
            _play_on(scene.build(1))
    return not mistakes


def fuzz_saves(data):
    world = _attempt(load_game, _as_file(data))
    if world is not None:
        with no_logged_failure():
            _play_on(world)
    return world is not None


def fuzz_phh(data):
    text = _attempt(decode_text, data)
    read = text and _attempt(lambda: list(history.parse_histories(text)))
    for hand in read or ():
        replay = _attempt(history.replay_history, hand)
        written = _attempt(history.format_history, hand)
        if replay is not None:
            replay.difference()
            assert sum(replay.stacks) + replay.hand.pot == sum(hand.starting_stacks)
        if written is not None:
            (again,) = history.parse_histories(written)
            assert [action[:3] for action in again.actions] == [action[:3] for action in hand.actions]
            assert replay is None or history.replay_history(again).finished == replay.finished
    return bool(read)


def fuzz_eqph(data):
    """A header, a change to the length, a matchup, and the bytes that fill every entry."""
    header, resize, matchup, entry = data[:16], data[16:17], data[17:21], data[21:] or b"\0"
    table = (header + entry * (EQPH_BYTES // len(entry) + 2))[
        : EQPH_BYTES + int.from_bytes(resize, signed=True)
    ]
    with patch.object(preflop_table, "_entries", None):
        loaded = odds.load_preflop_hu_table(table)
        assert loaded is (table.startswith(samples.EQPH_HEADER) and len(table) == EQPH_BYTES)
        assert odds.is_preflop_hu_table_loaded() is loaded
        dealt = [byte % 52 for byte in matchup]
        if loaded and (result := _attempt(odds.calculate_equity, [dealt[:2], dealt[2:]])):
            assert math.isclose(sum(result.equities), 1)
            assert min(*result.equities, *result.wins, *result.ties) >= 0
    return loaded


def fuzz_bridge(data):
    """Lines from a whole engine, from one with its own rules, or from one seat. The length says which."""
    scene, seat = [(samples.TABLE, None), (samples.BRAIN_ONLY, None), (samples.TABLE, "you")][len(data) % 3]
    bridge, world, errors = Bridge(load_scene(scene | samples.HUDS, 3), seat), None, 0
    with no_logged_failure():
        for line in data.split(b"\n"):
            if bridge.world is not world:
                _limit_play(world := bridge.world)
            *events, idle = map(json.loads, bridge.answer(line).decode().splitlines())
            assert idle == {"event": "world.idle", "data": {}} and idle not in events
            errors += sum(event["event"] == "poker.error" for event in events)
            for event in events if seat else ():
                if event["event"] in ("poker.holeCards", "poker.actionRequired", "poker.reasoning"):
                    assert event["data"]["playerId"] == seat
        load_game(json.loads(json.dumps(save_game(bridge.world))))  # no line may leave a game unsavable
    return not errors


def _encoded(texts):
    return lambda: [text.encode() for text in texts]


def _tables():
    return [
        samples.EQPH_HEADER + b"\0\x00\x0d\x0c\x19" + entry for entry in (b"\0\0\x10\0\1\0", b"\0", b"\xff")
    ]


HARNESSES = {
    "cards": Harness(fuzz_cards, _encoded(samples.CARDS), mutate_tokens),
    "ranges": Harness(fuzz_ranges, _encoded(samples.RANGES), mutate_tokens),
    "scenes": Harness(fuzz_scenes, samples.scenes, mutate_json),
    "saves": Harness(fuzz_saves, samples.saves, mutate_json),
    "phh": Harness(fuzz_phh, _encoded(samples.HISTORIES), mutate_tokens),
    "eqph": Harness(fuzz_eqph, _tables, mutate_bytes),
    "bridge": Harness(fuzz_bridge, samples.conversations, mutate_json),
}
