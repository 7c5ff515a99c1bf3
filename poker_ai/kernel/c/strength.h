/* The strength of one hand. strength.py explains the layout, and is the same thing in Python. */
#ifndef STRENGTH_H
#define STRENGTH_H

#include "kernel.h"

enum {
    ALL_RANKS = 0x1FFF,
    TWO_PAIR = 0x1000,
    TRIPS = 0x2800,
    STRAIGHT = 0x3801,
    FLUSH = 0x3802,
    FULL_HOUSE = 0x4000,
    QUADS = 0x5000,
    STRAIGHT_FLUSH = 0x6001
};

/* strength.c fills these once, in some tens of microseconds. */
extern uint64_t card_bits[256];                  /* four sets of ranks, 16 bits apart; 0 for no card */
extern uint8_t rank_count[ALL_RANKS + 1];        /* the size of a set of ranks */
extern uint32_t flush_strength[ALL_RANKS + 1];   /* of the ranks held in one suit; 0 for fewer than five */
void fill_tables(void);

/* The ranks that a hand holds at least once, twice, three times and four times. */
typedef struct {
    unsigned once, twice, thrice, four_times;
} Counts;

static inline Counts with_rank(Counts counts, unsigned rank_bit)
{
    counts.four_times |= counts.thrice & rank_bit;
    counts.thrice |= counts.twice & rank_bit;
    counts.twice |= counts.once & rank_bit;
    counts.once |= rank_bit;
    return counts;
}

static inline unsigned suit_ranks(uint64_t cards, unsigned suit) { return (unsigned)(cards >> 16 * suit) & ALL_RANKS; }

static inline Counts counts_of(uint64_t cards)
{
    unsigned s = suit_ranks(cards, 0), h = suit_ranks(cards, 1), c = suit_ranks(cards, 2), d = suit_ranks(cards, 3);
    Counts counts;
    counts.once = s | h | c | d;
    counts.twice = (s & h) | (c & d) | ((s | h) & (c | d));
    counts.thrice = (s & h & (c | d)) | (c & d & (s | h));
    counts.four_times = s & h & c & d;
    return counts;
}

/* One bit for the best straight. Seven cards cannot hold two straights that do not overlap. */
static inline unsigned best_run(unsigned ranks)
{
    unsigned low_ace_too = ranks << 1 | ranks >> 12;
    unsigned runs = low_ace_too & low_ace_too >> 1;
    runs &= runs >> 2 & low_ace_too >> 4;
    return runs & ~(runs >> 1);
}

static inline unsigned without_lowest_unless_last(unsigned ranks)
{
    unsigned rest = ranks & (ranks - 1);
    return rest ? rest : ranks;
}

/* The strength of five cards and `spare` more, leaving flushes aside. In every category, dropping the
 * lowest kicker once for each spare card, but never the last, leaves just the kickers that play. */
static inline uint32_t unsuited_strength(Counts counts, int spare)
{
    unsigned run = best_run(counts.once), higher_pairs = counts.twice & (counts.twice - 1);
    unsigned made = counts.twice, kickers = counts.once, floor = higher_pairs ? TWO_PAIR : 0;
    if (run)
        return (uint32_t)STRAIGHT << 16 | run;
    if (counts.four_times) {
        floor = QUADS;
        made = counts.four_times;
    } else if (counts.thrice) {
        floor = higher_pairs ? FULL_HOUSE : TRIPS;
        made = without_lowest_unless_last(counts.thrice);
        kickers = higher_pairs ? counts.twice : counts.once;
    } else if (higher_pairs & (higher_pairs - 1)) {
        made = higher_pairs;
    }
    kickers ^= made;
    for (; spare > 0; spare--)
        kickers = without_lowest_unless_last(kickers);
    return (floor + made) << 16 | kickers;
}

/* A flush leaves too few cards for a full house or quads, so a hand with one needs no other check. */
static inline uint32_t strength_of(uint64_t cards, int size)
{
    for (unsigned suit = 0; suit < SUITS; suit++)
        if (rank_count[suit_ranks(cards, suit)] >= 5)
            return flush_strength[suit_ranks(cards, suit)];
    return unsuited_strength(counts_of(cards), size - 5);
}

#endif
