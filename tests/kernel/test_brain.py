"""The brain's features and networks: the same bits on every path, and no input that can do harm."""

import random

import numpy as np
import pytest

from poker_ai import kernel
from poker_ai.brains.pro.turns import numbers_of
from poker_ai.brains.pro.weights import shipped_weights
from poker_ai.kernel.layout import SPOT, TURN_FEATURES, Holdings, Network
from tests.brains.pro.spots import ALL_IN, FOLD, STAY, Situation

needs_c = pytest.mark.skipif(len(kernel.available_paths()) < 2, reason="needs the C kernel")


def random_turn(seed):
    """At any table, with side pots and prizes."""
    rng = random.Random(seed)
    while True:
        stacks = tuple(rng.choice([150, 900, 2500, 10_000, 10**7]) for _ in range(rng.choice([2, 3, 6, 10])))
        spot = Situation(
            stacks, (), tuple(rng.sample(range(52), 5)), rng.choice([0, 10]), [[5, 3, 2], None][seed % 2]
        )
        while (hand := spot.hand()).actor:
            if hand.street >= seed % 4 and rng.random() < 0.4:
                return spot.plan()._choice.turn
            moves = [FOLD] * (hand.options.cost_to_call > 0) + [STAY] * 6 + [2.5 * hand.price + 200]
            spot = spot.then(ALL_IN if rng.random() < 0.04 else rng.choice(moves))


def inputs_of(turn):
    ranges = [each if live else turn.own for each, live in zip(turn.ranges, turn.spot.live, strict=True)]
    rows = (
        np.array([getattr(each, name) for each in ranges]) for name in ("weights", "equities", "showdowns")
    )
    street = turn.street
    return numbers_of(turn.spot, turn.sizes), Holdings(
        bytes(street.board), street.cards, street.strengths, street.combos, *rows
    )


def everything(spot, holdings):
    path = kernel.active()
    street, (features, rows) = path.street_features(*holdings[:3]), path.turn_features(spot, holdings)
    weights = shipped_weights()
    outputs = [
        path.run_network(each, features, street, rows[:TURN_FEATURES])
        for each in (weights.policy, weights.value)
    ]
    return street, features, rows, *outputs


@needs_c
@pytest.mark.parametrize("seed", range(24))
def test_every_path_gives_the_same_bits(seed):
    inputs = inputs_of(random_turn(seed))
    wanted = everything(*inputs)
    assert all(np.isfinite(each).all() for each in wanted) and abs(wanted[1]).max() < 30
    for path in kernel.available_paths()[1:]:
        with kernel.use_path(path):
            for found, right in zip(everything(*inputs), wanted, strict=True):
                assert found.dtype == np.float32 and np.array_equal(found, right), path


def test_a_call_is_paid_from_each_side_pot_by_the_equity_against_those_in_it():
    turn = Situation((3000, 2000, 500), (ALL_IN, ALL_IN)).plan()._choice.turn
    big, short = turn.ranges[0].equities, turn.ranges[2].equities
    assert turn.checked_down * turn.pot == pytest.approx(1500 * big * short + 3000 * big - 1900, abs=0.01)


@needs_c
def test_numbers_that_are_no_shares_lead_nowhere_outside_the_arrays():
    spot, holdings = inputs_of(random_turn(1))
    for junk in (np.nan, np.inf, -1e30, 1e30):
        spoilt = Holdings(*holdings[:2], *(np.full_like(each, junk) for each in holdings[2:]))
        assert kernel.active().turn_features(spot, spoilt)[1].shape == (TURN_FEATURES + 2, 1326)


@needs_c
@pytest.mark.parametrize(
    ("field", "value"), [("seats", 11), ("seats", np.nan), ("actor", 10), ("actor", -1), ("live", 0)]
)
def test_a_spot_with_no_actor_or_no_opponent_is_refused(field, value):
    spot, holdings = inputs_of(random_turn(0))
    spot.view(SPOT)[field] = value
    with pytest.raises(ValueError, match="an actor and an opponent"):
        kernel.active().turn_features(spot, holdings)


@needs_c
@pytest.mark.parametrize(
    "change", [{"width": 2048}, {"width": 100}, {"head_width": 0}, {"head_width": 8}, {"outputs": 3}]
)
def test_a_network_whose_weights_do_not_fit_its_shape_is_refused(change):
    street, features, rows, *_ = everything(*inputs_of(random_turn(0)))
    network = Network(*shipped_weights().policy._replace(**change))
    assert not network.is_whole()
    with pytest.raises(ValueError, match=r"widths|wrong shape"):
        kernel.active().run_network(network, features, street, rows[:TURN_FEATURES])
