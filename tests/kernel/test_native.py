"""The extension, called with arrays that the Python layer would never pass."""

import contextlib
from itertools import product

import numpy as np
import pytest

from poker_ai import kernel
from poker_ai.hands import hand_strength
from poker_ai.solver.postflop import Solver, dealable
from poker_ai.solver.tree import BetSizes, Tree, river_after, street_start
from poker_ai.table import Stakes

native = pytest.importorskip("poker_ai.kernel._native")


def cards(*numbers):
    return np.array(numbers, np.uint8)


def small_turn(buckets):
    """The tables of a solve that has rivers and a pin."""
    sizes = BetSizes((1.0,), ())
    tree = Tree(street_start(Stakes(1, 2).limits, 10, 30, 2), sizes)
    rivers, ranges = (
        [river_after(leaf, sizes) for leaf in tree.leaves],
        [dealable(np.arange(1326) % 70 == 0, (0, 1, 2, 3))] * 2,
    )
    return Solver((0, 1, 2, 3), ranges, tree, rivers, buckets, {tree.root: np.full((2, 1326), 0.25)})._tables


def sound_calls(path):
    sums = [np.zeros(1326, kind) for kind in (np.int64, np.int64, float, np.int64)]
    ranges = np.array([2, 1]), cards([9, 10], [11, 12], [13, 14]), np.array([1, 0.5, 1])
    hands, known = np.arange(21, dtype=np.uint8).reshape(3, 7), [cards(0, 1, 2), cards(3, 4)]
    return {
        "strengths": [path, hands, np.zeros(3, np.int32)],
        "rank": [path, known[0], cards([3, 4], [5, 6]), kernel.HOLDINGS, np.zeros((2, 1326), np.uint8)],
        "sweep": [path, kernel.HOLDINGS, np.ones((2, 1326), np.uint8), np.ones(1326, np.uint32), *sums],
        "showdowns": [*known, cards([5, 6, 7, 8], [9, 10, 11, 12]), np.zeros((2, 6), np.int64)],
        "sample": [path, *known, cards(5, 6), *ranges, 4, 7, 0, 100, np.zeros((10, 10), np.int64)],
        "solve": [path, *small_turn(buckets=4), 0, np.ones((2, 2), np.float32), None],
    }


def wrongly_made(array):
    yield from (
        array.astype(np.complex64),
        array.astype(np.int16),
        array.astype(object),
        array[None],
        "text",
        7,
    )
    yield np.repeat(array, 2, axis=-1)[..., ::2]
    yield array[::-1]
    if array.itemsize > 1:
        yield array.astype(array.dtype.newbyteorder())
        yield np.frombuffer(bytearray(array.nbytes + 1), array.dtype, offset=1).reshape(array.shape)


def oddly_filled(array):
    yield from (array[:0].copy(), array[:-1].copy(), np.concatenate([array] * 30), array[..., :-1].copy())
    values = (
        [np.nan, np.inf, -1, 0, 1e-320] if array.dtype.kind == "f" else [0, 51, 52, 255, -1, 2**31, 2**62]
    )
    for value in values:
        yield np.full(array.shape, value).astype(array.dtype)
        one_changed = array.copy()
        one_changed.flat[-1] = np.array(value).astype(array.dtype)
        yield one_changed


@pytest.mark.parametrize("path", native.paths())
@pytest.mark.parametrize("name", sound_calls(""))
def test_arrays_of_the_wrong_type_shape_or_stride_are_refused(path, name):
    function, sound = getattr(native, name), sound_calls(path)[name]
    assert function(*sound)
    for place, argument in enumerate(sound):
        others = ["no such path", None][: 1 + (argument is not None)]
        for wrong in wrongly_made(argument) if isinstance(argument, np.ndarray) else others:
            with pytest.raises((TypeError, ValueError, BufferError)):
                function(*sound[:place], wrong, *sound[place + 1 :])


@pytest.mark.parametrize("path", native.paths())
@pytest.mark.parametrize("name", sound_calls(""))
def test_any_size_or_value_is_refused_or_stays_in_bounds(path, name):
    function, sound = getattr(native, name), sound_calls(path)[name]
    tried = answered = 0
    for place, argument in enumerate(sound):
        numbers = [-1, 0, 11, 4097] if isinstance(argument, int) else []
        for odd in oddly_filled(argument) if isinstance(argument, np.ndarray) else numbers:
            tried += 1
            with contextlib.suppress(ValueError):
                function(*sound[:place], odd, *sound[place + 1 :])
                answered += 1
    assert 0 < answered < tried


@pytest.mark.parametrize("buckets", [0, 4])
def test_any_entry_of_a_tree_is_refused_or_stays_in_bounds(buckets):
    tables, answered = small_turn(buckets), []
    values = np.zeros((tables.sizes[0, -1], len(tables.holdings)), np.float32)
    for table in tables[:3]:
        for place, odd in product(range(table.size), [-2, 0, 1, 3, 9, 10, 2**31 - 1]):
            sound, table.flat[place] = table.flat[place], odd
            with contextlib.suppress(ValueError):
                schedule = np.ones((1, 2), np.float32)
                native.solve(native.paths()[0], *tables, place % 2, schedule, values if odd % 2 else None)
                answered.append(odd)
            table.flat[place] = sound
    assert answered.count(1) > 50 and 2**31 - 1 not in answered


def test_a_read_only_array_is_never_written():
    path, hands, out = sound_calls("portable")["strengths"]
    out.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        native.strengths(path, hands, out)


def test_ranges_that_always_clash_end_the_sampling():
    call = sound_calls("portable")["sample"]
    call[5] = cards([9, 10], [9, 11], [9, 12])
    assert not native.sample(*call)


@pytest.mark.parametrize(
    "hand",
    ["AsKsQsJs1", "AsKsQsJs10", "AsKsQsJsT", "AsKsQsJsTs\0", "\ud800", "As" * 99, [2**99] * 5, [-1] * 5, []],
)
def test_one_bad_hand_is_passed_on_to_be_named(hand):
    with pytest.raises(ValueError, match="card"):
        hand_strength(hand)


def test_hand_strength_takes_its_one_argument_by_name_too():
    assert hand_strength(cards="AsKsQsJsTs") == hand_strength("AsKsQsJsTs")
    for arguments, keywords in [((), {}), (("a", "b"), {}), ((), {"hand": "a"}), (("a",), {"cards": "a"})]:
        with pytest.raises(TypeError):
            hand_strength(*arguments, **keywords)
