import signal
import threading

import numpy as np
import pytest

from poker_ai.errors import EquityError
from poker_ai.odds import calculate_equity, sampled

QUESTIONS = [
    (["AsAh", "KsKh"], "", ""),
    (["AsAh,8s8h", "AsKs,AhKh,QsQh"], "2c 7d 9h Js 3s", ""),
    (["random", "5s4s"], "As Ks 3d", "2c 2d"),
    (["AA:0.05,AKs,QsJs:3", "AKs:0.7,AsQs,KK:0.2", "AhKd"], "Ts", "9s"),
    (["22+:0.2,AK", "random", "AQs+,77"], "Qs 7h 2s 2d Kc", ""),
    ([rank + "s" + rank + "h" for rank in "23456789TJ"], "", "Ad Ac"),
]


def assert_near_exact(question, trials):
    exact, found = calculate_equity(*question), calculate_equity(*question, trials=trials, seed=1)
    assert not found.exact
    assert 0 < found.standard_error < 3 / trials**0.5
    assert found.equities == pytest.approx(exact.equities, abs=4 * found.standard_error)
    assert found.wins + found.ties == pytest.approx(exact.wins + exact.ties, abs=6 * found.standard_error)


@pytest.mark.parametrize("question", QUESTIONS)
def test_sampling_agrees_with_exact_within_its_standard_error(kernel_path, question):
    assert_near_exact(question, 60_000)


@pytest.mark.parametrize("question", [QUESTIONS[1], QUESTIONS[3], QUESTIONS[4]])
def test_weighting_crowded_ranges_agrees_with_exact(monkeypatch, question):
    monkeypatch.setattr(sampled, "_LEAST_CHANCE_OF_FITTING", 1)
    assert_near_exact(question, 30_000)


def test_crowded_ranges_that_seldom_fit_are_sampled_with_no_favour_to_a_seat():
    result = calculate_equity(["TT+"] * 10, trials=20_000, seed=1)
    assert result.equities == pytest.approx([0.1] * 10, abs=4 * result.standard_error)
    assert result.standard_error < 0.01
    assert result == calculate_equity(["TT+"] * 10, trials=20_000, seed=1, threads=3)


def test_the_standard_error_is_the_spread_between_seeds(kernel_path):
    results = [calculate_equity(["AKs", "QQ"], trials=500, seed=seed) for seed in range(100)]
    assert np.std([result.equities[0] for result in results]) == pytest.approx(
        results[0].standard_error, rel=0.25
    )


def test_a_seeded_result_does_not_depend_on_threads(kernel_path):
    one, *others = [
        calculate_equity(["QQ+", "AK", "random"], trials=30_001, seed=3, threads=n) for n in (1, 2, 7)
    ]
    assert others == [one, one]
    assert one != calculate_equity(["QQ+", "AK", "random"], trials=30_001, seed=4)


@pytest.mark.parametrize("trials", [0, -1, 1.5, True, "10", float("nan"), 10**30])
def test_trials_are_a_whole_number_from_one_up(trials):
    with pytest.raises(EquityError, match="trials must be"):
        calculate_equity(["AA", "KK"], trials=trials)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_job_that_would_take_days(threads):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
            calculate_equity(["AA", "KK"], trials=10**14, threads=threads)
    finally:
        signal.signal(signal.SIGINT, before)
    assert not [thread for thread in threading.enumerate() if "equity" in thread.name]
