"""Seeded games of random moves, legal and not."""

import copy
import random

import pytest

from poker_ai import hand_strength, load_scene
from poker_ai.game.director.state import TableState
from poker_ai.game.saves.table import save_table
from tests.tables import Table, random_scene

STRUCTURES = ["no-limit", "pot-limit", "fixed-limit"]


def state_of(table):
    return table.world.entity("Table")[TableState]


def illegal_moves(menu):
    context = menu.context
    moves = [{"action": "call" if "check" in menu.actions else "check"}]
    moves += [{"action": "fold", "playerId": "nobody"}, {"action": "fold", "turnId": menu.turn_id - 1}]
    if "raise" not in menu.actions:
        return [*moves, {"action": "raise"}, {"action": "bet", "raiseTo": context.stack}]
    return moves + [
        {"action": "raise", "raiseTo": n} for n in (context.min_raise_to - 1, context.max_raise_to + 1)
    ]


def legal_moves(menu, rng):
    moves = [(action, None) for action in menu.actions] + [
        ("call" if "call" in menu.actions else "check", None)
    ] * 3
    if "raise" in menu.actions:
        least, most = menu.context.min_raise_to, menu.context.max_raise_to
        moves += [("raise", least), ("raise", most), ("bet", rng.randint(least, most))]
    return [*moves, ("all_in", None)]


def check_context(table, start):
    """The context against the public events of its hand."""
    context, chips = table.menu.context, table.last("chips")
    taken = [event for name, event in table.events if name == "actionTaken"]
    assert [(p.player_id, p.action, p.paid, p.raise_to) for p in context.history] == [
        (t.player_id, t.action, t.paid, t.raise_to) for t in taken
    ]
    assert {seat.id for seat in context.seats} == {id for id, stack in start.items() if stack}
    for seat in context.seats:
        assert (seat.stack, seat.bet) == (chips.stacks[seat.id], chips.bets[seat.id])
        assert seat.paid == start[seat.id] - seat.stack
        assert seat.folded == any(t.player_id == seat.id and t.action == "fold" for t in taken)
    assert context.cost_to_call <= context.stack > 0
    assert context.pot <= chips.pot
    others_can_bet = sum(seat.stack > 0 and not seat.folded for seat in context.seats) > 1
    assert others_can_bet or context.cost_to_call


def check_result(table, start):
    """The best hand wins the main pot, and nobody wins more from a player than he had himself."""
    result, started = table.last("handOver"), table.last("handStarted")
    assert sum(pot.amount for pot in result.pots) == sum(result.won.values())
    for id, began in start.items():
        assert (
            result.stacks[id] <= sum(min(began, other) for other in start.values()) + started.big_blind_ante
        )
    if shown := table.all("cardsShown"):
        strengths = {hand.player_id: hand_strength(hand.cards + table.last("board").cards) for hand in shown}
        best = {id for id, strength in strengths.items() if strength == max(strengths.values())}
        assert set(result.pots[0].winner_ids) == best


@pytest.mark.parametrize("structure", STRUCTURES)
def test_chips_are_conserved_menus_are_honoured_and_refusals_change_nothing(structure):
    rng, hands = random.Random(structure), 0
    while hands < 300:
        table = Table(world=load_scene(random_scene(rng, structure=structure), rng.getrandbits(32)))
        total = sum(seat.stack for seat in state_of(table).match.seats)
        for _ in range(8):
            table.events.clear()
            table.emit("dealRequest")
            start = {seat.id: seat.stack for seat in table.last("handStarted").seats}
            for _ in range(400):
                if table.last("handOver"):
                    break
                if not table.actor:
                    table.emit("continue")
                    continue
                check_context(table, start)
                moves = legal_moves(table.menu, rng)
                if rng.random() < 0.15:
                    before = save_table(state_of(table))
                    for move in illegal_moves(table.menu):
                        table.refuses("turnAction", **move)
                    table.refuses("dealRequest")
                    table.refuses("continue")
                    assert save_table(state_of(table)) == before
                action, raise_to = rng.choice(moves)
                count = len(table.all("actionTaken"))
                table.emit("turnAction", action=action, raiseTo=raise_to, turnId=table.menu.turn_id)
                assert len(table.all("actionTaken")) == count + 1
            hands += 1
            check_result(table, start)
            assert not table.all("error")
            for chips in table.all("chips"):
                assert sum(chips.stacks.values()) + chips.pot == total
                assert min(chips.stacks.values()) >= 0 and sum(chips.bets.values()) <= chips.pot
            if table.last("matchOver"):
                break


@pytest.mark.parametrize("structure", STRUCTURES)
def test_at_every_turn_the_whole_menu_and_both_bounds_are_accepted(structure):
    rng = random.Random(structure)
    for _ in range(25):
        table = Table(world=load_scene(random_scene(rng, structure=structure, pacing="auto"), 1)).deal()
        while table.actor:
            moves = legal_moves(table.menu, rng)
            for action, raise_to in set(moves):
                taken = copy.deepcopy(state_of(table).play.hand).act(action, raise_to)
                assert raise_to is None or taken.raise_to == raise_to
            action, raise_to = rng.choice(moves)
            table.emit("turnAction", action=action, raiseTo=raise_to)
        assert table.last("handOver")
