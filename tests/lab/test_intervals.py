import random
import statistics

import pytest

from poker_ai.lab.intervals import Batches, student_t


@pytest.mark.parametrize(
    ("freedom", "value"), [(1, 12.706), (4, 2.776), (5, 2.571), (19, 2.093), (10**6, 1.96)]
)
def test_students_t_matches_the_tables(freedom, value):
    assert student_t(freedom) == pytest.approx(value, abs=0.005)


def test_equal_batches_give_the_textbook_interval_for_a_rate_and_a_difference():
    rows = [(3, 1), (-4, 2), (10, -7), (0, 0), (6, 5)]
    batches = Batches(2)
    for row in rows:
        batches.add(2, row)
    for less, values in ((None, [a / 2 for a, _ in rows]), (1, [(a - b) / 2 for a, b in rows])):
        assert batches.rate(0, less) == pytest.approx(statistics.mean(values))
        assert batches.half_width(0, less) == pytest.approx(2.7764 * statistics.stdev(values) / 5**0.5)


def test_the_interval_covers_the_true_rate_95_times_in_100_with_batches_of_any_sizes():
    rng, covered = random.Random(1), 0
    for _ in range(1000):
        batches = Batches(1)
        for size in [rng.randint(50, 100) for _ in range(20)]:
            batches.add(size, [round(rng.gauss(7 * size, 100 * size**0.5))])
        covered += abs(batches.rate(0) - 7) <= batches.half_width(0)
    assert 930 <= covered <= 970
