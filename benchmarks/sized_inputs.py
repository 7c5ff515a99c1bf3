"""Each kind of input at any size, for benchmarks/scaling.py to time and for a test to count calls.

A workload takes a size and a number that makes its input unlike any that was cached. It returns the work.
"""

import io
import json
from functools import partial

from poker_ai import load_game, load_scene, save_game
from poker_ai.bridge import Bridge, serve
from poker_ai.cards import CODES, parse_cards
from poker_ai.history import parse_histories, replay_history
from poker_ai.odds import Range


def table(**props):
    seats = [{"id": "a", "stack": 10**6}, {"id": "b", "stack": 10**6}]
    return {"Table": {"components": {"PokerBetting": {"seats": seats, **props}}}}


def crowd(size):
    return table() | {f"Extra {n}": {"components": {"PokerAI": {"seatIds": [f"x{n}"]}}} for n in range(size)}


def history(raises):
    moves = [f"p{2 - n % 2} cbr {4 + 2 * n}" for n in range(raises)]
    return (
        "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n"
        f"starting_stacks = [1000000, 1000000]\nactions = {[*moves, f'p{2 - raises % 2} f']}\n"
    )


def replay(text):
    return [replay_history(hand) for hand in parse_histories(text)]


def cards(size, number):
    return partial(parse_cards, "".join(CODES[(number + n) % 52] for n in range(size)))


def range_terms(size, number):
    return partial(Range, ",".join(f"A{'23456789'[n % 8]}s+:0.{number}{n}1" for n in range(size)))


def entities(size, number):
    return partial(load_scene, crowd(size), number)


def blind_levels(size, number):
    levels = [{"hands": 1, "smallBlind": n, "bigBlind": 2 * n} for n in range(1, size + 1)]
    return partial(load_scene, table(blindSchedule=levels), number)


def saved_entities(size, number):
    world = load_scene(crowd(size), number)
    return lambda: load_game(save_game(world))


def saved_moves(size, number):
    world = load_scene(table(), number)
    world.bus.emit("poker.dealRequest")
    for _ in range(size):
        world.bus.emit("poker.turnAction", {"action": "raise"})
    return lambda: load_game(save_game(world))


def recorded_hands(size, number):
    return partial(replay, "".join(f"[{n + 1}]\n{history(4)}" for n in range(size)))


def recorded_moves(size, number):
    return partial(replay, history(size))


def bridged_hands(size, number):
    bridge = Bridge(load_scene(table(), number))
    hand = b'{"event":"poker.dealRequest"}\n{"event":"poker.turnAction","data":{"action":"fold"}}\n'
    return partial(serve, bridge, io.BytesIO(hand * size), io.BytesIO())


def menu_history(size, number):
    bridge = Bridge(load_scene({"Brain": {"components": {"PokerAI": {}}}}, number))
    past = [{"playerId": "ab"[n % 2], "street": "preflop", "action": "raise", "paid": 4} for n in range(size)]
    menu = {"playerId": "a", "actions": ["fold", "call"], "context": {"holeCards": "AsKs", "history": past}}
    return partial(bridge.answer, json.dumps({"event": "poker.actionRequired", "data": menu}).encode())


WORKLOADS = {  # the usual size, and the workload
    "cards in a text": (52, cards),
    "terms in a range": (30, range_terms),
    "brains in a scene": (30, entities),
    "blind levels in a scene": (30, blind_levels),
    "brains in a save": (30, saved_entities),
    "moves in a saved hand": (30, saved_moves),
    "hands in a history file": (30, recorded_hands),
    "moves in a recorded hand": (30, recorded_moves),
    "hands through the bridge": (30, bridged_hands),
    "moves in a bridge line": (30, menu_history),
}
