"""How a strength is laid out, and the strength of one hand in plain Python.

A set of ranks is 13 bits, with the two lowest and the ace highest, so that of two sets of one size the
better is the larger. A strength is `major << 16 | minor`. `major` is the category's floor plus the ranks
that make it (the pairs, say), and `minor` is the ranks that break a tie. `c/strength.h` is the same in C.
"""

from collections.abc import Iterable

# Each floor leaves room for the largest set of ranks that the category below can add, and the last stays
# under 2**15, so a major fits a signed 16-bit lane. A pair's floor is zero, and a high card adds nothing.
TWO_PAIR = 0x1000
TRIPS = 0x2800
STRAIGHT = 0x3801
FLUSH = 0x3802
FULL_HOUSE = 0x4000
QUADS = 0x5000
STRAIGHT_FLUSH = 0x6001

ALL_RANKS = 0x1FFF
_BROADWAY = 1 << 9

# The least strength of each category, from a high card to a royal flush.
CATEGORY_FLOORS = (
    *(
        major << 16
        for major in (0, 1, TWO_PAIR + 1, TRIPS + 1, STRAIGHT, FLUSH, FULL_HOUSE, QUADS + 1, STRAIGHT_FLUSH)
    ),
    STRAIGHT_FLUSH << 16 | _BROADWAY,
)

# A set of cards is four sets of ranks, 16 bits apart.
CARD_BITS = tuple(1 << (16 * (card // 13) + (card - 1) % 13) for card in range(52))


def best_run(ranks: int) -> int:
    """One bit for the best straight among `ranks`: bit 0 for the wheel, up to bit 9. Zero for none."""
    ranks = ranks << 1 | ranks >> 12
    runs = ranks & ranks >> 1 & ranks >> 2 & ranks >> 3 & ranks >> 4
    return 1 << runs.bit_length() >> 1


def _top(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def plain_strength(cards: Iterable[int]) -> int:
    """The strength of five to seven distinct cards."""
    bits = sum([CARD_BITS[card] for card in cards])
    s, h, c, d = suits = bits & ALL_RANKS, bits >> 16 & ALL_RANKS, bits >> 32 & ALL_RANKS, bits >> 48
    for suited in suits:
        if suited.bit_count() >= 5:  # a flush leaves too few other cards for a full house or quads
            run = best_run(suited)
            return STRAIGHT_FLUSH << 16 | run if run else FLUSH << 16 | _top(suited, 5)
    ranks = s | h | c | d
    if run := best_run(ranks):
        return STRAIGHT << 16 | run
    if quads := s & h & c & d:
        return (QUADS + quads) << 16 | _top(ranks ^ quads, 1)
    paired = s & h | c & d | (s | h) & (c | d)
    if trips := _top(s & h & (c | d) | c & d & (s | h), 1):
        if paired != trips:
            return (FULL_HOUSE + trips) << 16 | _top(paired ^ trips, 1)
        return (TRIPS + trips) << 16 | _top(ranks ^ trips, 2)
    if paired.bit_count() > 1:
        paired = _top(paired, 2)
        return (TWO_PAIR + paired) << 16 | _top(ranks ^ paired, 1)
    return paired << 16 | _top(ranks ^ paired, 3 if paired else 5)
