/* Walking a betting tree with a holding in each lane: down with the opponent's range, and up with the
 * values of the player whose pass it is. A value counts chips from its node onwards, so a fold is
 * worth 0. Values are weighted by the opposing range that reaches the node. */

#define NEXT_TO_NOTHING 1e-30f /* its reciprocal is still finite */

/* Nearly every node has two to four moves, and a loop whose length is known is several times as fast. */
#define BY_COUNT(count, work) ((count) == 2 ? work(2) : (count) == 3 ? work(3) : (count) == 4 ? work(4) : work(count))

typedef struct {
    const Tree *tree;
    size_t rows;
    float *regrets, *sums;
    const Room *room;
    float showdown_scale;
} Street;

/* The rows of holdings that walk the tree together: few enough to stay in the cache, and enough to hide
 * the latency of a division. */
typedef struct {
    size_t row, floats;
    size_t step; /* from one sequence to the next, in the street's memory and in the locks */
} Batch;

LANE_STEP Street street_at(const Tree *tree, size_t rows, float *memory, const Room *room, float showdown_scale)
{
    Street street = {tree, rows, memory, memory + memory_of(tree, rows) / 2, room, showdown_scale};
    return street;
}

LANE_STEP Batch batch_at(const Street *street, size_t row)
{
    Batch batch = {row, (street->rows - row < BATCH_ROWS ? street->rows - row : BATCH_ROWS) * ROW, street->rows * ROW};
    return batch;
}

LANE_STEP size_t stored_at(Batch batch, int32_t sequence) { return (size_t)sequence * batch.step + batch.row * ROW; }

LANE_STEP float *walked(const Street *street, int32_t sequence) { return street->room->walk + (size_t)sequence * BATCH; }

LANE_STEP size_t leaf_at(const Street *street, size_t leaf, size_t row)
{
    return (leaf / ROW * street->rows + row) * TILE + leaf % ROW * ROW;
}

LANE_STEP Row sum_of(const float *first, size_t step, int count)
{
    Row sum = r_load(first);
    for (int i = 1; i < count; i++)
        sum = r_add(sum, r_load(first + i * step));
    return sum;
}

/* Returns the total for which each move's chance is `(weight + *even) / total`. `*even` is 1 where no move
 * has any weight, which makes the moves equally likely, and 0 elsewhere. */
LANE_STEP Row total_of(const float *weights, size_t step, int count, Row *even)
{
    Row sum = sum_of(weights, step, count);
    *even = r_one_if_less(sum, r_all(NEXT_TO_NOTHING));
    return r_add(sum, r_mul(*even, r_all((float)count)));
}

LANE_STEP Row unlocked(const float *locks, size_t step, int count)
{
    return r_max(r_sub(r_all(1), sum_of(locks, step, count)), r_all(0));
}

/* Divides a range among a node's moves, into `to`, and adds the result times `weight` to `sums`. Both
 * `sums` and `locks` may be NULL. */
LANE_STEP void share_out(Batch batch, const float *range, const float *weights, const float *locks, float *sums,
                         Row weight, float *to, int count)
{
    for (size_t at = 0; at < batch.floats; at += ROW) {
        Row even, here = r_load(range + at), each = r_div(here, total_of(weights + at, batch.step, count, &even));
        if (locks)
            each = r_mul(each, unlocked(locks + at, batch.step, count));
        for (int i = 0; i < count; i++) {
            const size_t stored = i * batch.step + at;
            Row goes = r_mul(r_add(r_load(weights + stored), even), each);
            if (locks)
                goes = r_add(goes, r_mul(here, r_load(locks + stored)));
            if (sums)
                r_store(sums + stored, r_add(r_load(sums + stored), r_mul(goes, weight)));
            r_store(to + i * BATCH + at, goes);
        }
    }
}

/* Takes the opponent's range down to the leaves. There, x is the weight that reaches a showdown times the
 * pot, and y is what is won or paid whatever the cards. A learning pass also adds the opponent's current
 * strategy to the opponent's average. */
static TARGET void walk_down(const Game *game, const Street *street, const Pass *pass, const float *range, Batch batch)
{
    const Tree *tree = street->tree;
    const int me = pass->player, him = !me;
    const Row weight = r_all(pass->weight);

    memcpy(walked(street, him), range + batch.row * ROW, batch.floats * sizeof(float));
    for (const Node *node = tree->nodes[him], *end = node + tree->size.nodes[him]; node < end; node++) {
        const float *here = walked(street, node->parent), *regrets = street->regrets + stored_at(batch, node->first);
        float *sums = street->sums + stored_at(batch, node->first), *to = walked(street, node->first);
#define SHARE_OUT(count) share_out(batch, here, regrets, NULL, sums, weight, to, count)
        if (!pass->learns)
            share_out(batch, here, sums, NULL, NULL, weight, to, node->count);
        else if (node->lock >= 0)
            share_out(batch, here, regrets, game->locks + stored_at(batch, node->lock), sums, weight, to, node->count);
        else
            BY_COUNT(node->count, SHARE_OUT);
    }
    for (size_t i = 0; i < (size_t)tree->size.leaves; i++) {
        const Leaf *leaf = &tree->leaves[i];
        const Prices *prices = &tree->prices[i];
        const float *stays = walked(street, leaf->own[him]), *folds = walked(street, leaf->folds[me]);
        const float *faced = walked(street, leaf->faced[me]);
        const Row pot = r_all(prices->pot * street->showdown_scale);
        const Row stolen = r_all(prices->stolen[me]), cost = r_all(prices->cost[me]);
        float *x = street->room->x + leaf_at(street, i, batch.row), *y = street->room->y + leaf_at(street, i, batch.row);
        for (size_t at = 0; at < batch.floats; at += ROW) {
            r_store(x + at * ROW, r_mul(r_load(stays + at), pot));
            r_store(y + at * ROW, r_sub(r_mul(r_load(folds + at), stolen), r_mul(r_load(faced + at), cost)));
        }
    }
}

/* Discounted regret matching, with regrets clipped at zero. Returns what the old strategy was worth. */
LANE_STEP Row learn(float *regrets, size_t step, const float *values, int count, Row discount)
{
    Row even, total = total_of(regrets, step, count, &even), worth = r_all(0);
    for (int i = 0; i < count; i++)
        worth = r_add(worth, r_mul(r_add(r_load(regrets + i * step), even), r_load(values + i * BATCH)));
    worth = r_div(worth, total);
    for (int i = 0; i < count; i++) {
        Row regret = r_add(r_mul(r_load(regrets + i * step), discount), r_sub(r_load(values + i * BATCH), worth));
        r_store(regrets + i * step, r_max(regret, r_all(0)));
    }
    return worth;
}

LANE_STEP Row best_of(const float *values, int count)
{
    Row best = r_load(values);
    for (int i = 1; i < count; i++)
        best = r_max(best, r_load(values + i * BATCH));
    return best;
}

/* Adds a node's value to its parent sequence's. If `regrets` is NULL, the best move is taken. */
LANE_STEP void choose(Batch batch, const float *values, float *regrets, const float *locks, Row discount, float *parent,
                      int count)
{
    for (size_t at = 0; at < batch.floats; at += ROW) {
        Row worth = regrets ? learn(regrets + at, batch.step, values + at, count, discount) : best_of(values + at, count);
        if (locks) {
            worth = r_mul(worth, unlocked(locks + at, batch.step, count));
            for (int i = 0; i < count; i++)
                worth = r_add(worth, r_mul(r_load(values + i * BATCH + at), r_load(locks + i * batch.step + at)));
        }
        r_store(parent + at, r_add(r_load(parent + at), worth));
    }
}

LANE_STEP void clear_batch(float *values)
{
    for (size_t at = 0; at < BATCH; at += ROW)
        r_store(values + at, r_all(0));
}

/* Takes the leaves' values, which are in y, up to the root. Leaves each sequence's value in `room->walk`. */
static TARGET void walk_up(const Game *game, const Street *street, const Pass *pass, Batch batch)
{
    const Tree *tree = street->tree;
    const int me = pass->player;
    const Node *first = tree->nodes[me], *end = first + tree->size.nodes[me];
    const Row discount = r_all(pass->discount);

    clear_batch(walked(street, me));
    /* Only a first move can be a fold; every other move gets its value from a leaf. */
    for (const Node *node = first; node < end; node++)
        clear_batch(walked(street, node->first));
    for (size_t i = 0; i < (size_t)tree->size.leaves; i++) {
        const float *y = street->room->y + leaf_at(street, i, batch.row);
        float *to = walked(street, tree->leaves[i].own[me]);
        for (size_t at = 0; at < batch.floats; at += ROW)
            r_store(to + at, r_load(y + at * ROW));
    }
    while (end > first) {
        const Node *node = --end;
        const float *values = walked(street, node->first);
        const float *locks = node->lock < 0 ? NULL : game->locks + stored_at(batch, node->lock);
        float *regrets = street->regrets + stored_at(batch, node->first), *parent = walked(street, node->parent);
#define CHOOSE(count) choose(batch, values, regrets, NULL, discount, parent, count)
        if (pass->learns && !locks)
            BY_COUNT(node->count, CHOOSE);
        else
            choose(batch, values, pass->learns ? regrets : NULL, locks, discount, parent, node->count);
    }
}
