/* What the parts of the kernel share. Only the files that include binding.h know of Python; they check every
 * input, so the rest may trust theirs. Nothing here keeps state between calls. */
#ifndef KERNEL_H
#define KERNEL_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "brain.h"
#include "solver.h"

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define KERNEL_X86 1
#endif

/* A checking build defines this itself, as it compiles far faster without forced inlining. */
#if defined(ALWAYS_INLINE)
#elif defined(__GNUC__) || defined(__clang__)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE __forceinline
#endif

enum {
    DECK = 52,
    RANKS = 13,
    SUITS = 4,
    BOARD = 5,
    HOLDINGS = 1326,
    MAX_PLAYERS = 10,
    MAX_WEIGHT = 1 << 20, /* twice the weight of all holdings then fits 32 bits */
    WHOLE_POT = 2520      /* divisible by any number of winners up to ten */
};

/* A card is numbered as in Python: ace to king in each suit. Ranks here run from the two to the ace. */
static inline unsigned rank_of(unsigned card) { return (card + RANKS - 1) % RANKS; }
static inline unsigned suit_of(unsigned card) { return card / RANKS; }

/* Sampling goes in blocks that each have their own seed, so threads may share them out in any way. A block
 * is dealt in as many streams as the widest vector has lanes; a narrower path takes them a few at a time. */
enum { BLOCK_TRIALS = 4096, STREAMS = 32, STREAMS_PER_GENERATOR = 4, GENERATORS = 8 };

/* In sampling, a `face` is 4 * rank + suit, and a `place` is a position among the faces that are not known. */
typedef struct {
    int players;     /* in this order: known hands, ranges, then random hands */
    int known_hands, ranges;
    int board_size;
    int gone_count;
    uint16_t hole_faces[2 * MAX_PLAYERS], board_faces[BOARD];
    uint16_t gone_faces[DECK]; /* known hands, the board and dead cards, in rising order */
    int trials;
    uint64_t generators[3][GENERATORS];
    uint16_t range_places[2 * MAX_PLAYERS][BLOCK_TRIALS + STREAMS]; /* padded, so rows fall in different cache sets */
} Block;

/* [player][n - 1] counts the deals in which the player is one of n winners. */
typedef int64_t Finishes[MAX_PLAYERS][MAX_PLAYERS];

/* The holdings, as pairs of cards, and each one's level on each runout. A level is 0 if the holding cannot
 * be dealt, and otherwise counts from 1 in order of strength. */
typedef struct {
    const uint8_t *holdings;
    size_t holding_count, runout_count;
    uint8_t *levels;
} Ranking;

/* The 52 cards padded to whole vectors, and the holdings padded to a multiple of four. */
enum { COLUMNS = 56, PADDED_HOLDINGS = HOLDINGS + 2 };

typedef struct {
    uint32_t by_level[256 * COLUMNS], beaten[HOLDINGS], blocked[HOLDINGS];
    uint16_t firsts[HOLDINGS], seconds[HOLDINGS];
    uint16_t rows[HOLDINGS], first_cells[PADDED_HOLDINGS], second_cells[PADDED_HOLDINGS]; /* in by_level */
    uint32_t weights[PADDED_HOLDINGS];
    uint16_t weighted[HOLDINGS], run_ends[HOLDINGS];
    uint8_t merged_levels[HOLDINGS];
} SweepScratch;

typedef struct {
    int64_t *share, *total;
    double *square;
    int64_t *tied; /* NULL unless it is wanted */
    size_t count;  /* the sums cover the first `count` holdings */
} Sums;

/* One implementation of the kernel: lanes.h compiled for one instruction set. */
typedef struct {
    const char *name;
    /* Returns the number of hands done. That is less than `count` if it stopped at an invalid hand. */
    size_t (*strengths)(const void *cards, int wide, int size, size_t count, int32_t *strengths);
    void (*play_block)(const Block *block, Finishes finishes);
    void (*rank)(const uint8_t *board, int board_size, const uint8_t *runouts, int runout_size, Ranking *ranking);
    void (*sweep)(const Ranking *ranking, const uint32_t *weights, SweepScratch *scratch, Sums sums);
    void (*solver_pass)(const Game *game, const Pass *pass);
    void (*run_network)(const Network *network, const float *spot, const float *street_rows, const float *turn_rows,
                        size_t count, float *out);
} Path;

extern const Path portable_path;
#ifdef KERNEL_X86
extern const Path avx2_path, avx512_path;
#endif

/* paths.c: the paths that this machine runs, fastest first. Returns how many. */
enum { MAX_PATHS = 3 };
int find_paths(const Path *paths[MAX_PATHS]);

/* The cards that everyone knows. */
typedef struct {
    const uint8_t *board, *dead;
    int board_size, dead_size;
} Known;

/* enumerate.c: each player's wins, ties and share of WHOLE_POT, summed over every runout of one deal. */
void enumerate_runouts(const Known *known, const uint8_t *hands, int players, int64_t (*results)[3]);

/* sample.c */
typedef struct {
    Known known;
    const uint8_t *hands, *combos; /* the known hands; then every range's combos, end to end */
    const double *weights;
    const int64_t *range_sizes;
    int known_hands, ranges, players;
    uint64_t seed, first_block, trials;
} Sampling;

typedef enum { SAMPLED, RANGES_CLASH, OUT_OF_MEMORY } SampleStatus;
SampleStatus sample_deals(const Path *path, const Sampling *sampling, Finishes finishes);

#endif
