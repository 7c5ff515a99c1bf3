/* The solver's tables. solver/tree.py builds them and says what they mean, and solve.c checks them. */
#ifndef SOLVER_H
#define SOLVER_H

#include <stddef.h>
#include <stdint.h>

/* Every path works on rows of 16 floats, and never sums along one. With no fused multiply-add, which the
 * build turns off, they all round alike. */
enum { ROW = 16, TILE = ROW * ROW, RIVERS = 48, RIVER_ROWS = RIVERS / ROW, LIVE_RIVERS = 44, LEVELS = 256 };
enum { BATCH_ROWS = 4, BATCH = BATCH_ROWS * ROW };

/* A sequence is one move at one fork. Sequences 0 and 1 are the two players' before their first move. */
typedef struct {
    int32_t parent, first, count;
    int32_t pin; /* its first row in `pins`, or -1 */
} Fork;

/* A check or call that ends the street. It is where one sequence of each player leads if nobody raises. */
typedef struct {
    int32_t own[2], faced[2], folds[2]; /* that sequence; the other's before it; and his fold to it */
    int32_t onward;                     /* the tree of the river that follows, or 0 */
} Leaf;

typedef struct {
    float pot, cost[2], stolen[2]; /* at the showdown; to make the move; and if it is folded to */
} Prices;

typedef struct {
    int32_t forks[2], leaves, sequences;
} TreeSize;

typedef struct {
    TreeSize size;
    const Fork *forks[2]; /* a parent before its children */
    const Leaf *leaves;
    const Prices *prices;
} Tree;

typedef struct {
    uint16_t holding, cards[2]; /* each times ROW, as the place of its row */
} Held;

/* The holdings that can be dealt with one river, weakest first, in runs of equal strength. */
typedef struct {
    const Held *held;
    const uint16_t *cards; /* those that each run holds, times ROW */
    int level_count;
    uint16_t ends[LEVELS], card_ends[LEVELS];
    uint8_t buckets[LEVELS];
} Order;

/* Room for one street at a time. `walk` has a batch for each sequence. x and y are tiles: [leaf / 16][row of holdings][16][16]. */
typedef struct {
    float *walk, *x, *y, *range, *result;
} Room;

typedef struct {
    const Tree *trees; /* the first is the street to solve */
    size_t rows;       /* of holdings */
    int rivers;        /* 1, or RIVERS on the turn */
    int buckets;       /* that each river's holdings are put in for its betting, or 0 to keep them apart */
    float unblocked;   /* the share of pairs of holdings that can meet, which buckets cannot know */
    const uint8_t *cards, *levels;
    const uint16_t *bucket_of; /* [holding][river]: its row among a group's buckets, or one past them */
    const Order *orders;
    const float *ranges, *pins;
    float *memory;
    Room rooms[2]; /* for the street, and for a river that follows it */
    float *onward; /* what passes between the two */
} Game;

/* One walk of the tree for one player. He learns, or else he plays his best against the other's average. */
typedef struct {
    int player, learns;
    float discount, weight;
    float *values; /* NULL, or [sequence][holding] for the first tree */
} Pass;

static inline size_t groups_of(const Tree *tree) { return ((size_t)tree->size.leaves + ROW - 1) / ROW; }

/* Regrets and then the sums of the average, each [sequence][holding]. */
static inline size_t memory_of(const Tree *tree, size_t rows) { return 2 * rows * (size_t)tree->size.sequences * ROW; }

static inline size_t bucket_rows(const Game *game) { return (size_t)game->buckets * RIVER_ROWS; }

#endif
