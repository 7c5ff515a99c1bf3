"""No one call of a `--seat` client holds the table up for long."""

import pytest

from tests.bridge.other_end import OtherEnd


def raising_war(raises):
    actions = ["d dh p1 AsAh", "d dh p2 KsKh", *(f"p{2 - n % 2} cbr {4 + 2 * n}" for n in range(raises))]
    stakes = "variant='NT'\nantes=[0,0]\nblinds_or_straddles=[1,2]\nmin_bet=2\nstarting_stacks=[9999,9999]"
    return f"{stakes}\nactions={actions}"


def answer(seat, function, args):
    (event,) = OtherEnd(seat=seat).send("world.call", {"function": function, "args": args})
    return event


@pytest.mark.parametrize(
    ("function", "args", "said"),
    [
        ("calculate_equity", {"players": ["22+", "22+", "AK"]}, "give trials"),
        ("calculate_equity", {"players": ["25%"] * 10, "trials": 10**6}, "With these ranges"),
        ("calculate_equity", {"players": ["AA," * 20_000, "KK"], "trials": 1}, "50,000 characters"),
        ("review_hand", {"player": "p1", "history": raising_war(22)}, "10 choices"),
        ("review_hand", {"player": "p1", "history": raising_war(2) + "\n" * 10_000}, "10,000 characters"),
    ],
)
def test_a_long_job_is_rejected_with_its_limit(function, args, said):
    name, data = answer("you", function, args)
    assert name == "poker.rejected" and said in data["reason"]


@pytest.mark.parametrize(
    ("function", "args"),
    [
        ("calculate_equity", {"players": ["AsKs", "random"]}),
        ("calculate_equity", {"players": ["random", "random"], "board": "2s 7s 9d"}),
        ("calculate_equity", {"players": ["AsKs", "15%", "30%", *["random"] * 6], "trials": 10**6}),
        ("review_hand", {"player": "p1", "history": raising_war(20)}),
        ("icm", {"stacks": [*range(1, 1001)], "payouts": [*range(1000, 0, -1)]}),
    ],
)
def test_an_ordinary_job_is_answered(function, args):
    assert answer("you", function, args)[0] == "world.result"


def test_the_game_itself_has_no_such_limit():
    assert answer(None, "review_hand", {"player": "p1", "history": raising_war(22)})[0] == "world.result"
