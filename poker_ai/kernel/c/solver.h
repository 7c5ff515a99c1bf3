/* The solver's tables. solver/tree.py builds them and says what they mean, and solve.c checks them. */
#ifndef SOLVER_H
#define SOLVER_H

#include <stddef.h>
#include <stdint.h>

/* Every path works on rows of 16 floats, and never sums along one. With no fused multiply-add, which the
 * build turns off, they all round alike. */
enum { ROW = 16, TILE = ROW * ROW, RIVERS = 48, RIVER_ROWS = RIVERS / ROW, LIVE_RIVERS = 44, LEVELS = 256 };
enum { BATCH_ROWS = 4, BATCH = BATCH_ROWS * ROW };

/* A node of the betting tree. A sequence is one move at one node, and sequences 0 and 1 stand for the two
 * players before their first move. `parent` is this player's previous sequence, and the node's moves are
 * the `count` sequences from `first`. */
typedef struct {
    int32_t parent, first, count;
    int32_t lock; /* its first row in `locks`, or -1 */
} Node;

/* A check or call that ends the street. For each player, it is where one sequence leads if nobody raises. */
typedef struct {
    /* For each player: that sequence, the opponent's sequence before it, and the opponent's fold to it. */
    int32_t own[2], faced[2], folds[2];
    int32_t onward;                     /* the tree of the river that follows, or 0 */
} Leaf;

typedef struct {
    /* The pot at the showdown; each player's cost for the last move; and the pot that the move wins if the
     * opponent folds. */
    float pot, cost[2], stolen[2];
} Prices;

typedef struct {
    int32_t nodes[2], leaves, sequences;
} TreeSize;

typedef struct {
    TreeSize size;
    const Node *nodes[2]; /* a parent before its children */
    const Leaf *leaves;
    const Prices *prices;
} Tree;

typedef struct {
    uint16_t holding, cards[2]; /* each is multiplied by ROW, to give the offset of its row */
} Held;

/* The holdings that can be dealt with one river, weakest first, in runs of equal strength. */
typedef struct {
    const Held *held;
    const uint16_t *cards; /* the distinct cards of each run, times ROW */
    int level_count;
    uint16_t ends[LEVELS], card_ends[LEVELS];
    uint8_t buckets[LEVELS];
} Order;

/* Scratch memory for one street. `walk` has a batch for each sequence.
 * x and y are tiles: [leaf / 16][row of holdings][16][16]. */
typedef struct {
    float *walk, *x, *y, *range, *result;
} Room;

typedef struct {
    const Tree *trees; /* the first is the street to solve */
    size_t rows;       /* of holdings */
    int rivers;        /* 1, or RIVERS on the turn */
    int buckets;       /* how many groups the holdings form for river betting, or 0 to keep each separate */
    /* The share of pairs of holdings with no card in common; it corrects for buckets ignoring blockers. */
    float unblocked;
    const uint8_t *cards, *levels;
    /* [holding][river]: the row of the holding's bucket, or one past the last if it cannot be dealt */
    const uint16_t *bucket_of;
    const Order *orders;
    const float *ranges, *locks;
    float *memory;
    Room rooms[2]; /* for the street, and for a river that follows it */
    float *onward; /* carries ranges from the turn to its rivers, and values back */
} Game;

/* One walk of the tree for one player, who either learns or plays a best response to the opponent's
 * average strategy. */
typedef struct {
    int player, learns;
    float discount, weight;
    float *values; /* NULL, or [sequence][holding] for the first tree */
} Pass;

static inline size_t groups_of(const Tree *tree) { return ((size_t)tree->size.leaves + ROW - 1) / ROW; }

/* The number of floats that a tree stores: regrets and then strategy sums, each [sequence][holding]. */
static inline size_t memory_of(const Tree *tree, size_t rows) { return 2 * rows * (size_t)tree->size.sequences * ROW; }

static inline size_t bucket_rows(const Game *game) { return (size_t)game->buckets * RIVER_ROWS; }

#endif
