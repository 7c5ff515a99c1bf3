"""Finding which flags of `HandAnalysis` are true of five cards, and which ranks make each true."""

from poker_ai.hands.evaluation import HandRank

_ACE = 14
LOW_ACE = 1

FLAGS = (
    *(f"is_{rank.name.lower()}" for rank in reversed(HandRank)),
    *(f"is_{place}_{made}" for made in ("pair", "three_of_a_kind") for place in ("top", "middle", "bottom")),
    "is_top_and_middle_pair",
    "is_top_and_bottom_pair",
    "is_middle_and_bottom_pair",
    "is_flush_draw",
    "is_backdoor_flush_draw",
    "is_open_ended_straight_draw",
    "is_inside_straight_draw",
    "is_straight_draw",
    "is_straight_wheel",
    "is_open_ended_straight_draw_wheel",
    "is_inside_straight_draw_wheel",
)
SUIT_FLAGS = {"is_flush_draw": 4, "is_backdoor_flush_draw": 3}

# Maps each true flag to the values of its key cards, highest first. The flags in SUIT_FLAGS depend on suits
# alone, and so have no values.
Shape = dict[str, tuple[int, ...]]

_STRAIGHTS = [tuple(range(high, high - 5, -1)) for high in range(_ACE, 4, -1)]
# Every four-card straight draw, highest first, as a set of values and as an ordered tuple.
_OPEN = [(frozenset(run), run) for run in (tuple(range(high, high - 4, -1)) for high in range(_ACE, 3, -1))]
_INSIDE = [
    (frozenset(draw), draw)
    for draw in (run[:gap] + run[gap + 1 :] for run in _STRAIGHTS for gap in (3, 2, 1))
]


def shape_of(values: tuple[int, ...], longest_suit: int, strict: bool) -> Shape:
    """Return the true flags of five cards, from their ace-high values (highest first) and longest suit."""
    flush = longest_suit == 5
    run = (*values[1:], LOW_ACE) if values == (_ACE, 5, 4, 3, 2) else values
    shape: Shape = {flag: () for flag, count in SUIT_FLAGS.items() if count == longest_suit}
    if run not in _STRAIGHTS:
        shape |= {"is_flush": values} if flush else _sets(values)
        return shape if flush and strict else shape | _straight_draws(values)
    if flush:
        shape["is_royal_flush" if run[0] == _ACE else "is_straight_flush"] = run
    if flush and not strict:
        shape["is_flush"] = values
    if not (flush and strict):
        shape["is_straight"] = run
    if run[-1] == LOW_ACE:
        shape["is_straight_wheel"] = run
    return shape


def _sets(values: tuple[int, ...]) -> Shape:
    key = tuple([value for value in values if values.count(value) > 1])
    if not key:
        return {"is_high_card": ()}
    if len(key) == 5:
        return {"is_full_house": key}
    if len(key) < 4:
        made = "pair" if len(key) == 2 else "three_of_a_kind"
        place = "top" if key[0] == values[0] else "bottom" if key[0] == values[-1] else "middle"
        return {f"is_{made}": key, f"is_{place}_{made}": key}
    if key[0] == key[-1]:
        return {"is_four_of_a_kind": key}
    places = (
        "top_and_middle"
        if key == values[:4]
        else "middle_and_bottom"
        if key == values[1:]
        else "top_and_bottom"
    )
    return {"is_two_pair": key, f"is_{places}_pair": key}


def _straight_draws(values: tuple[int, ...]) -> Shape:
    held = {*values, LOW_ACE} if values[0] == _ACE else set(values)
    shape: Shape = {}
    for flag, draws in ("is_open_ended_straight_draw", _OPEN), ("is_inside_straight_draw", _INSIDE):
        for draw in [draw for needed, draw in draws if needed <= held]:
            shape.setdefault(flag, draw)
            shape.setdefault("is_straight_draw", draw)
            if draw[-1] == LOW_ACE:
                shape[f"{flag}_wheel"] = draw
    return shape
