import pytest
from hypothesis import given, settings, strategies as st

from poker_ai.errors import HistoryError
from poker_ai.history import format_history, parse_histories, read_histories, replay_history, scan_histories

WALK = "d dh p1 AsKs, p3 f, p1 f"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_files_open_as_people_save_them(tmp_path, phh, encoding, newline):
    text = "[1]\n" + phh(WALK, players='["Zoë", "b", "c"]', variant="'nt'")
    (tmp_path / "a.phhs").write_bytes(text.replace("\n", newline).encode(encoding))
    (hand,) = read_histories(tmp_path / "a.phhs")
    assert hand.ids == ["Zoë", "b", "c"]


def test_files_that_were_joined_end_to_end_are_read_whole(phh):
    assert len(list(parse_histories(f"[1]\n{phh(WALK)}[2]\n{phh(WALK)}" * 2))) == 4


def test_a_header_inside_a_string_cuts_no_hand(phh):
    note = '"""\n[7]\n"""'
    hands = list(
        parse_histories(f"[1]\n{phh(WALK)}[2]\n_note = {note}\n{phh(WALK)}[final]\n{phh(WALK)}", "f")
    )
    assert [hand.where for hand in hands] == ["f: hand 1", "f: hand 2", "f: hand final"]


def test_players_with_one_name_or_none_are_kept_apart(history):
    assert history(WALK, players='["a", "", "a"]').ids == ["a", "p2", "a (p3)"]


def test_scanning_goes_on_past_a_hand_that_cannot_be_read(tmp_path, phh):
    omaha = phh(WALK, variant="'PO'")
    (tmp_path / "a.phhs").write_text(f"[1]\n{omaha}[2]\n{phh(WALK)}[3]\nvariant = NT\n")
    first, second, third = scan_histories(tmp_path / "a.phhs")
    assert "hand 1" in str(first) and "Omaha" in str(first)
    assert replay_history(second).finished
    assert "line 16" in str(third)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"variant": None}, 'the field "variant" is missing'),
        ({"variant": 3}, "no game that PHH knows"),
        ({"variant": "'FT'"}, '"small_bet" is missing'),
        ({"min_bet": None, "minbet": 2}, 'Is "minbet" meant to be it?'),
        ({"min_bet": 0}, "min_bet should be more than 0"),
        ({"min_bet": "true"}, "min_bet should be a number"),
        ({"antes": [0, 0]}, "antes has 2 entries, but starting_stacks has 3"),
        ({"antes": 0}, "antes should be an array"),
        ({"antes": [0, -1, 0]}, "0 or more, not -1"),
        ({"antes": "[0, nan, 0]"}, "not NaN"),
        ({"antes": "[0, 1e999999999, 0]"}, "past the limit"),
        ({"antes": "[0, 1e-12, 0]"}, "12 decimal places"),
        ({"antes": f"[0, {'9' * 5000}, 0]"}, "too many digits"),
        ({"starting_stacks": [100]}, "2 to 10 players, not 1"),
        ({"starting_stacks": [100] * 11}, "2 to 10 players, not 11"),
        ({"starting_stacks": [100, 0, 100]}, "p2 has no chips"),
        ({"starting_stacks": [10**15] * 3}, "more than the limit"),
        ({"finishing_stacks": ["a", "b", "c"]}, "each of finishing_stacks should be a number"),
        ({"players": [1, 2, 3]}, "a name in quotes"),
        ({"ante_trimming_status": "'no'"}, "true or false"),
        ({"_rake": -1}, "_rake should be a number, 0 or more"),
    ],
)
def test_a_bad_field_is_named(history, fields, message):
    with pytest.raises(HistoryError, match=r"^hand\.phh: ") as refusal:
        history(WALK, **fields)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no hand"),
        ("title = 'notes'", "holds no hand"),
        ("PokerStars Hand #1: Hold'em", "is not PHH"),
        ("a = " + "[" * 100_000, "nested too deep"),
        ("a." * 100_000 + "a = 1", "nested too deep"),
        ('"a b".' * 100_000 + "a = 1", "nested too deep"),
        ("a = {" + "a . " * 100_000 + "a = 1}", "nested too deep"),
    ],
    ids=range(7),
)
def test_text_that_is_no_history_is_refused(text, message):
    with pytest.raises(HistoryError, match=message):
        list(parse_histories(text))


_WORDS = [
    "p1",
    "p2",
    "p3",
    "d",
    "dh",
    "db",
    "f",
    "cc",
    "cbr",
    "sm",
    "-",
    "#",
    "??",
    "As",
    "2c7d9h",
    "4",
    "100",
]
_LINES = st.one_of(
    st.lists(st.sampled_from(_WORDS), max_size=4).map(" ".join),
    st.sampled_from(
        [f"p{n} {move}" for n in (1, 2, 3) for move in ("f", "cc", "cbr 4", "cbr 9", "sm", "sm -")]
    ),
    st.sampled_from(["d db 2c7d9h", "d db ??", "d dh p1 AsKs"]),
)


@settings(max_examples=200)
@given(st.lists(_LINES, max_size=30), st.lists(st.integers(1, 9), min_size=3, max_size=3))
def test_any_actions_are_played_with_no_chip_lost_or_else_refused(lines, stacks):
    head = "variant = 'NT'\nantes = [0, 1, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2"
    accepted = []
    for line in lines:
        try:
            (hand,) = parse_histories(f"{head}\nstarting_stacks = {stacks}\nactions = {[*accepted, line]}")
            replay = replay_history(hand)
        except HistoryError:
            continue
        accepted.append(line)
        assert sum(replay.stacks) + replay.hand.pot == sum(stacks)
        assert list(parse_histories(format_history(hand))) == [hand]
