/* The tables behind strength.h. */
#include "strength.h"

uint64_t card_bits[256];
uint8_t rank_count[ALL_RANKS + 1];
uint32_t flush_strength[ALL_RANKS + 1];

void fill_tables(void)
{
    for (unsigned card = 0; card < DECK; card++)
        card_bits[card] = (uint64_t)1 << (16 * suit_of(card) + rank_of(card));
    for (unsigned ranks = 1; ranks <= ALL_RANKS; ranks++) {
        unsigned higher = ranks & (ranks - 1), count = rank_count[higher] + 1u, run = best_run(ranks);
        rank_count[ranks] = (uint8_t)count;
        if (run)
            flush_strength[ranks] = (uint32_t)STRAIGHT_FLUSH << 16 | run;
        else if (count >= 5)
            flush_strength[ranks] = count == 5 ? (uint32_t)FLUSH << 16 | ranks : flush_strength[higher];
    }
}
