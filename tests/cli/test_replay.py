import json

import pytest

HAND = """variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [100, 100]
players = ["\\u001b[2J[red]", 'Bob']
actions = ['p2 f']
finishing_stacks = [101, 99]
"""


@pytest.mark.parametrize(
    ("second", "status", "message"),
    [
        (HAND, 0, "a.phhs: 2 hands agree."),
        (HAND.replace("101, 99", "99, 101"), 1, r"a.phhs: hand 2: \x1b[2J[red] has 101, not the recorded 99"),
        (HAND.replace("p2 f", "p2 cbr 3"), 1, 'a.phhs: hand 2: action 1, "p2 cbr 3": Bob cannot raise to 3'),
        (HAND.replace("NT", "PO"), 2, 'a.phhs: hand 2: the variant "PO" is pot-limit Omaha'),
        ("actions = [", 2, "a.phhs: is not PHH"),
    ],
    ids=["agrees", "differs", "illegal", "omaha", "broken"],
)
def test_the_exit_status_and_the_message_say_what_went_wrong(
    poker_ai_command, tmp_path, second, status, message
):
    (tmp_path / "a.phhs").write_text(f"[1]\n{HAND}[2]\n{second}")
    done = poker_ai_command("replay", "a.phhs")
    assert done.returncode == status
    assert message in done.stdout + done.stderr


def test_a_missing_file_does_not_stop_the_others(poker_ai_command, tmp_path):
    (tmp_path / "a.phh").write_text(HAND)
    done = poker_ai_command("replay", "missing.phh", "a.phh", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["agree"], report["unreadable"]) == (2, 1, 1)
    assert report["problems"][0].startswith("missing.phh: cannot be read")
