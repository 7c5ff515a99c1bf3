"""The fuzzer's harnesses, for a short seeded run that needs no atheris."""

import random
from collections import Counter

import pytest

from poker_ai import load_scene
from tests.fuzz.__main__ import PARSERS
from tests.fuzz.harnesses import HARNESSES, no_logged_failure
from tests.fuzz.mutations import mutate_bytes

INPUTS = {"cards": 600, "ranges": 300, "scenes": 80, "saves": 100, "phh": 600, "eqph": 60, "bridge": 150}


@pytest.mark.parametrize("name", PARSERS)
@pytest.mark.slow
def test_only_poker_errors_come_out_and_what_is_taken_works(name):
    harness, rng, taken = HARNESSES[name], random.Random(name), Counter()
    donors = harness.samples()
    for _ in range(INPUTS[name]):
        mutate = mutate_bytes if rng.random() < 0.15 else harness.mutate
        taken[harness.run(mutate(rng.choice(donors), rng, donors))] += 1
    assert min(taken[True], taken[False]) >= 3  # the changes reach both sides of the parser


def test_an_exception_that_the_bus_swallows_is_a_fault():
    world = load_scene({})
    world.bus.on("knock", lambda _: 1 / 0)
    with pytest.raises(AssertionError, match="a system raised"), no_logged_failure():
        world.bus.emit("knock")
