/* Sampling: seeds each block, draws the ranges' hands for it, and lets a path deal the rest and settle it. */
#include <stdlib.h>

#include "kernel.h"

/* A block that needs more draws than this has ranges that overlap too much. Sampling then stops, and the
 * caller must use another method. */
enum { MOST_DRAWS_PER_BLOCK = 2048 * BLOCK_TRIALS, DRAWS_AT_ONCE = 64 };

/* Walker's alias method: a slot is picked evenly, and a second number picks one of its two combos. */
typedef struct {
    uint32_t threshold;
    uint8_t places[2][2];
} Slot;

typedef struct {
    uint32_t size;
    Slot slots[HOLDINGS];
} Range;

typedef struct {
    Block block;
    Range ranges[MAX_PLAYERS];
} Workspace;

static uint16_t face_of(unsigned card) { return (uint16_t)(SUITS * rank_of(card) + suit_of(card)); }

/* The nth output of Steele, Lea and Flood's SplitMix64. */
static uint64_t split_mix(uint64_t seed, uint64_t n)
{
    uint64_t z = seed + (n + 1) * 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

/* SFC64, as in lanes_sample.h. */
typedef struct {
    uint64_t a, b, c, counter;
} Generator;

static inline uint64_t next_random(Generator *g)
{
    uint64_t result = g->a + g->b + g->counter++;
    g->a = g->b ^ g->b >> 11;
    g->b = g->c + (g->c << 3);
    g->c = (g->c << 24 | g->c >> 40) + result;
    return result;
}

/* Builds the alias table. Each slot starts with its own combo in both places. A slot with less than the
 * mean weight then takes, as its first combo, one that has weight to spare. */
static void fill_slots(Range *range, const double *weights)
{
    double fill[HOLDINGS], sum = 0;
    /* Slots below the mean weight fill this from the front, and the others from the back. */
    uint16_t order[HOLDINGS];
    uint32_t size = range->size, short_end = 0, spare_start = size;
    for (uint32_t i = 0; i < size; i++)
        sum += weights[i];
    for (uint32_t i = 0; i < size; i++) {
        fill[i] = weights[i] / sum * size;
        order[fill[i] < 1 ? short_end++ : --spare_start] = (uint16_t)i;
        range->slots[i].threshold = 0;
    }
    for (uint32_t next = 0; next < spare_start && spare_start < size; next++) {
        uint16_t taker = order[next], giver = order[spare_start];
        range->slots[taker].threshold = (uint32_t)(fill[taker] * 4294967296.0);
        memcpy(range->slots[taker].places[0], range->slots[giver].places[1], 2);
        fill[giver] -= 1 - fill[taker];
        spare_start += fill[giver] < 1; /* the giver may now be below the mean, and then becomes a taker */
    }
}

/* Draws a hand from each range, and redraws them all if any two share a card. Redrawing only the hand that
 * clashed would bias the sample towards the earlier seats. */
static ALWAYS_INLINE int draw_ranges(Workspace *work, int ranges, Generator generator)
{
    Block *block = &work->block;
    int wanted = block->trials, trial = 0;
    for (int draws = 0; trial < wanted && draws < MOST_DRAWS_PER_BLOCK; draws += DRAWS_AT_ONCE) {
        /* Draw a whole batch before discarding the clashes. Otherwise each draw would have to wait to
         * learn whether the previous one was kept. */
        uint8_t drawn[DRAWS_AT_ONCE][MAX_PLAYERS][2];
        uint64_t fits = 0;
        for (int draw = 0; draw < DRAWS_AT_ONCE; draw++) {
            uint64_t used = 0, shared = 0;
            for (int seat = 0; seat < ranges; seat++) {
                const Range *range = &work->ranges[seat];
                uint64_t random = next_random(&generator);
                const Slot *slot = &range->slots[(random >> 32) * range->size >> 32];
                const uint8_t *places = slot->places[(uint32_t)random < slot->threshold];
                uint64_t bits = (uint64_t)1 << places[0] | (uint64_t)1 << places[1];
                shared |= used & bits;
                used |= bits;
                memcpy(drawn[draw][seat], places, 2);
            }
            fits = fits << 1 | !shared;
        }
        for (int draw = DRAWS_AT_ONCE - 1; fits && trial < wanted; draw--, fits >>= 1) {
            for (int row = 0; row < 2 * ranges; row++)
                block->range_places[row][trial] = drawn[draw][row / 2][row % 2];
            trial += (int)(fits & 1);
        }
    }
    /* The last vector's idle lanes are not counted, but they are read. */
    for (int row = 0; row < 2 * ranges; row++)
        for (int idle = trial; idle % STREAMS; idle++)
            block->range_places[row][idle] = 0;
    return trial == wanted;
}

static void set_up(Workspace *work, const Sampling *sampling)
{
    Block *block = &work->block;
    uint8_t gone[DECK] = {0};
    uint16_t place_of_face[DECK];
    block->players = sampling->players;
    block->known_hands = sampling->known_hands;
    block->ranges = sampling->ranges;
    block->board_size = sampling->known.board_size;
    block->gone_count = 0;

    for (int i = 0; i < 2 * sampling->known_hands; i++)
        gone[block->hole_faces[i] = face_of(sampling->hands[i])] = 1;
    for (int i = 0; i < sampling->known.board_size; i++)
        gone[block->board_faces[i] = face_of(sampling->known.board[i])] = 1;
    for (int i = 0; i < sampling->known.dead_size; i++)
        gone[face_of(sampling->known.dead[i])] = 1;
    for (uint16_t face = 0; face < DECK; face++) {
        place_of_face[face] = (uint16_t)(face - block->gone_count);
        if (gone[face])
            block->gone_faces[block->gone_count++] = face;
    }

    size_t first = 0;
    for (int seat = 0; seat < sampling->ranges; seat++) {
        Range *range = &work->ranges[seat];
        range->size = (uint32_t)sampling->range_sizes[seat];
        for (uint32_t i = 0; i < range->size; i++)
            for (int card = 0; card < 2; card++)
                range->slots[i].places[0][card] = range->slots[i].places[1][card] =
                    (uint8_t)place_of_face[face_of(sampling->combos[2 * (first + i) + card])];
        fill_slots(range, sampling->weights + first);
        first += range->size;
    }
}

SampleStatus sample_deals(const Path *path, const Sampling *sampling, Finishes finishes)
{
    enum { SEEDS_PER_BLOCK = 3 * (GENERATORS + 1) };
    Workspace *work = malloc(sizeof *work);
    if (!work)
        return OUT_OF_MEMORY;
    set_up(work, sampling);

    Block *block = &work->block;
    uint64_t left = sampling->trials, n = sampling->first_block * SEEDS_PER_BLOCK, seed = sampling->seed;
    for (; left; left -= (uint64_t)block->trials) {
        block->trials = left < BLOCK_TRIALS ? (int)left : BLOCK_TRIALS;
        for (int word = 0; word < 3; word++)
            for (int generator = 0; generator < GENERATORS; generator++)
                block->generators[word][generator] = split_mix(seed, n++);
        Generator for_ranges = {split_mix(seed, n), split_mix(seed, n + 1), split_mix(seed, n + 2), 1};
        n += 3;
        if (block->ranges == 2 ? !draw_ranges(work, 2, for_ranges)
                               : block->ranges && !draw_ranges(work, block->ranges, for_ranges))
            break;
        path->play_block(block, finishes);
    }
    free(work);
    return left ? RANGES_CLASH : SAMPLED;
}
