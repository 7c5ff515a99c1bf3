import json
import os
import sys

import pytest

from poker_ai import PokerError, Rebuy
from poker_ai.brains import answers
from poker_ai.game import saves
from poker_ai.game.director import system as director
from poker_ai.lab.soak import run as soak, table as soak_table
from poker_ai.lab.soak.run import run_soak
from poker_ai.table import ActionType, finishes, hand

COUNTS = {"hands", "personality_hands", "decisions", "showdowns", "side_pots", "short_stacks", "faults"}


@pytest.mark.slow
def test_a_short_soak_finds_no_fault_and_reaches_the_hard_cases():
    seen = []
    report = run_soak(1080, 54, progress=seen.append)
    assert report.faults == []
    assert (report.hands, report.personality_hands, report.tables) == (1080, 54, 54)
    assert min(report.showdowns, report.side_pots, report.short_stacks) > 100
    assert report.saves > report.tables // 2
    assert min(report.tournaments, report.rebuys, report.mucks, report.timeouts, report.sat_out) > 0
    assert seen == sorted(seen)
    assert seen[-1] == 1080


@pytest.mark.slow
def test_the_command_plays_the_same_hands_in_any_number_of_jobs(poker_ai_command):
    ran = poker_ai_command("soak", "--hands", 200, "--seed", 5, "--jobs", 2, "--json")
    assert ran.returncode == 0
    assert ran.stderr.splitlines()[-1] == "200 of 200 hands"
    report = soak.SoakReport.read(json.loads(ran.stdout), "report")
    assert len(report.memory_at_end) == 2
    assert report.model_dump(include=COUNTS) == run_soak(200, seed=5).model_dump(include=COUNTS)


def only_fault(hands=27):
    return run_soak(hands, 0).faults[0]


def test_a_lost_chip_is_a_fault(monkeypatch):
    award = hand.award
    monkeypatch.setattr(hand, "award", lambda *pot: {id: won - 1 for id, won in award(*pot).items()})
    assert "there should be" in only_fault()


def test_a_prize_that_is_not_paid_is_a_fault(monkeypatch):
    due = finishes.prizes_by_place
    monkeypatch.setattr(finishes, "prizes_by_place", lambda *given: dict.fromkeys(due(*given), 1))
    assert "were paid" in only_fault(hands=1080)


def test_a_rebuy_too_many_is_a_fault(monkeypatch):
    monkeypatch.setattr(Rebuy, "allows", lambda *_: True)
    assert "there should be" in only_fault(hands=1080)


def test_a_stall_is_a_fault(monkeypatch):
    monkeypatch.setattr(director.Director, "_pay", lambda *_: None)
    assert "hand 1: the table has stalled" in only_fault()


def test_an_endless_hand_is_a_fault(monkeypatch):
    monkeypatch.setattr(soak_table, "MAX_DECISIONS", 3)
    assert "never ends" in only_fault()


def test_an_illegal_answer_is_a_fault(monkeypatch):
    monkeypatch.setattr(answers, "make_legal", lambda *_: (ActionType.RAISE, 10**9))
    assert "was rejected" in only_fault()


def test_a_save_that_loses_something_is_a_fault(monkeypatch):
    restore = saves.restore_table
    monkeypatch.setattr(
        saves, "restore_table", lambda table: restore(table.model_copy(update={"turn_id": 0}))
    )
    assert "a save did not load as it was" in only_fault()


def test_an_error_is_a_fault_and_the_command_exits_1(monkeypatch, capsys):
    from poker_ai.cli import main

    monkeypatch.setattr(answers, "make_legal", lambda *_: 1 / 0)
    with pytest.raises(SystemExit) as stopped:
        main(["soak", "--hands", "27"])
    assert stopped.value.code == 1
    assert "poker.error from strategy baseline: ZeroDivisionError" in capsys.readouterr().out


def test_a_leak_is_a_fault(monkeypatch):
    kept, play = [], soak_table.SoakTable.play_hand
    monkeypatch.setattr(
        soak_table.SoakTable, "play_hand", lambda table: (play(table), kept.extend(map(str, range(5000))))
    )
    assert "memory grew" in only_fault(hands=54)


@pytest.mark.parametrize(
    ("hands", "personality_hands", "jobs"), [(0, 0, 1), (5, 6, 1), (5, -1, 1), (5, 0, 0)]
)
def test_a_soak_that_cannot_be_played_is_refused(hands, personality_hands, jobs):
    with pytest.raises(PokerError):
        run_soak(hands, personality_hands, jobs=jobs)


@pytest.mark.skipif(sys.platform != "linux", reason="only a forked job inherits the fault")
def test_a_job_whose_process_dies_is_a_fault(monkeypatch):
    monkeypatch.setattr(soak_table.SoakTable, "play_hand", lambda _: os._exit(1))
    assert run_soak(27, jobs=2).faults == ["a job's process died."]
