/* The solver's Python binding. It checks the tables, allocates scratch memory, and runs the passes. */
#include "binding.h"

enum { MOST_SEQUENCES = 1 << 22, MOST_BUCKETS = 255, MOST_ROWS = (HOLDINGS + ROW - 1) / ROW };
#define WIDTH(type) ((Py_ssize_t)(sizeof(type) / 4))

static int within(int32_t index, Py_ssize_t count) { return index >= 0 && index < count; }

static int nodes_are_sound(const Tree *tree, Py_ssize_t locks)
{
    const int32_t sequences = tree->size.sequences;
    for (const Node *node = tree->nodes[0]; node < tree->nodes[1] + tree->size.nodes[1]; node++)
        if (!within(node->parent, sequences) || !within(node->first, sequences) || node->count < 1 ||
            node->count > sequences - node->first || (node->lock >= 0 && node->lock > locks - node->count))
            return 0;
    return 1;
}

static int leaves_are_sound(const Tree *tree, Py_ssize_t trees)
{
    const int32_t sequences = tree->size.sequences;
    for (const Leaf *leaf = tree->leaves; leaf < tree->leaves + tree->size.leaves; leaf++)
        for (int player = 0; player < 2; player++)
            if (!within(leaf->own[player], sequences) || !within(leaf->faced[player], sequences) ||
                !within(leaf->folds[player], sequences) || !within(leaf->onward, trees))
                return 0;
    return 1;
}

/* Reads and checks the trees, which are stored one after another in the tables. Only a turn's leaves may
 * lead to another tree, and only the first tree may have locks. */
static int read_trees(Tree *trees, Array sizes, Array nodes, Array leaves, Array prices, int turn, Py_ssize_t locks)
{
    Py_ssize_t nodes_used = 0, leaves_used = 0;
    for (Py_ssize_t i = 0; i < sizes.rows; i++) {
        const TreeSize size = ((const TreeSize *)sizes.items)[i];
        const Node *first = (const Node *)nodes.items + nodes_used;
        if (!within(size.nodes[0], nodes.rows - nodes_used + 1) ||
            !within(size.nodes[1], nodes.rows - nodes_used - size.nodes[0] + 1) || size.leaves < 1 ||
            size.leaves > leaves.rows - leaves_used || size.sequences < 2 || size.sequences > MOST_SEQUENCES)
            return 0;
        Tree tree = {size, {first, first + size.nodes[0]}, (const Leaf *)leaves.items + leaves_used,
                     (const Prices *)prices.items + leaves_used};
        if (!nodes_are_sound(&tree, i ? 0 : locks) || !leaves_are_sound(&tree, turn && !i ? sizes.rows : 1))
            return 0;
        trees[i] = tree;
        nodes_used += size.nodes[0] + size.nodes[1];
        leaves_used += size.leaves;
    }
    return 1;
}

static size_t river_rows(const Game *game) { return game->buckets ? bucket_rows(game) : game->rows; }

/* Counts the floats of memory in a double, which cannot overflow and is exact for any real array's size. */
static double memory_needed(const Game *game)
{
    const Tree *first = game->trees;
    double sequences_after = 0;
    for (const Leaf *leaf = first->leaves; leaf < first->leaves + first->size.leaves; leaf++)
        sequences_after += leaf->onward ? game->trees[leaf->onward].size.sequences : 0;
    sequences_after *= game->buckets ? 1 : RIVERS;
    return 2.0 * ROW * ((double)game->rows * first->size.sequences + (double)river_rows(game) * sequences_after);
}

/* Allocates floats from one block, aligned to cache lines. While `block` is NULL, it only counts them. */
typedef struct {
    float *block;
    uint64_t used;
} Floats;

static float *take_rows(Floats *floats, uint64_t rows)
{
    float *taken = floats->block ? floats->block + floats->used : NULL;
    floats->used += rows * ROW;
    return taken;
}

static Room take_room(Floats *floats, const Tree *trees, Py_ssize_t count, size_t rows)
{
    uint64_t sequences = 0, groups = 0;
    Room room;
    for (const Tree *tree = trees; tree < trees + count; tree++) {
        sequences = (uint64_t)tree->size.sequences > sequences ? (uint64_t)tree->size.sequences : sequences;
        groups = groups_of(tree) > groups ? groups_of(tree) : groups;
    }
    room.walk = take_rows(floats, sequences * BATCH_ROWS);
    room.x = take_rows(floats, groups * rows * ROW);
    room.y = take_rows(floats, groups * rows * ROW);
    room.range = take_rows(floats, rows);
    room.result = take_rows(floats, rows);
    return room;
}

static void lay_out(Game *game, Py_ssize_t trees, Floats *floats)
{
    const uint64_t by_holding = game->rivers == 1 ? 0 : (uint64_t)game->trees->size.leaves * game->rows;
    game->rooms[0] = take_room(floats, game->trees, 1, game->rows);
    game->rooms[1] = take_room(floats, game->trees + 1, trees - 1, river_rows(game));
    game->onward = take_rows(floats, game->buckets ? bucket_rows(game) * ROW + 1 : by_holding);
}

/* Orders the holdings by strength, with a counting sort. A holding that cannot be dealt is left out, and
 * its bucket is the row of zeros. */
static void put_in_order(const Game *game, int river, const uint8_t *buckets, Order *order, Held *held,
                         uint16_t *bucket_of)
{
    const size_t count = game->rows * ROW;
    const uint8_t *levels = game->levels + (size_t)river * count;
    uint16_t next[LEVELS] = {0}, placed = 0;
    for (size_t i = 0; i < count; i++)
        next[levels[i]]++;
    order->held = held;
    order->level_count = 0;
    for (int level = 1; level < LEVELS; level++) {
        const uint16_t here = next[level];
        next[level] = placed;
        placed = (uint16_t)(placed + here);
        order->ends[order->level_count] = placed;
        order->buckets[order->level_count] = buckets[level];
        order->level_count += here > 0;
    }
    for (size_t i = 0; i < count; i++) {
        const Held one = {(uint16_t)(i * ROW), {game->cards[2 * i] * ROW, game->cards[2 * i + 1] * ROW}};
        if (levels[i])
            held[next[levels[i]]++] = one;
        if (game->buckets)
            bucket_of[i * RIVERS + (size_t)river] =
                (uint16_t)(levels[i] ? buckets[levels[i]] * RIVERS + river : game->buckets * RIVERS);
    }
}

static void list_cards(Order *order, uint16_t *cards)
{
    const Held *one = order->held;
    uint8_t last_in[DECK] = {0}; /* for each card, one more than the last level that held it */
    uint16_t count = 0;
    for (int level = 0; level < order->level_count; level++) {
        for (; one < order->held + order->ends[level]; one++)
            for (int i = 0; i < 2; i++) {
                uint8_t *last = &last_in[one->cards[i] / ROW];
                cards[count] = one->cards[i];
                count = (uint16_t)(count + (*last <= level));
                *last = (uint8_t)(level + 1);
            }
        order->card_ends[level] = count;
    }
    order->cards = cards;
}

/* `schedule` has a discount and a weight for each pass. Returns 0 if scratch memory cannot be allocated. */
static int run(const Path *path, Game game, Py_ssize_t trees, const uint8_t *buckets, Pass pass, Array schedule)
{
    const size_t count = game.rows * ROW, rivers = (size_t)game.rivers, line = ROW * sizeof(float);
    Floats floats = {NULL, 0};
    lay_out(&game, trees, &floats);
    char *block = floats.used < SIZE_MAX / 8 ? PyMem_Calloc((size_t)floats.used + ROW, sizeof(float)) : NULL;
    Order *orders = PyMem_Malloc(rivers * (sizeof(Order) + count * (sizeof(Held) + 3 * sizeof(uint16_t))));
    const int fits = block && orders;
    if (fits) {
        Held *held = (Held *)(orders + rivers);
        uint16_t *bucket_of = (uint16_t *)(held + rivers * count), *cards = bucket_of + rivers * count;
        Floats aligned = {(float *)(void *)(block + (line - (uintptr_t)block % line) % line), 0};
        Py_BEGIN_ALLOW_THREADS
        lay_out(&game, trees, &aligned);
        for (size_t river = 0; river < rivers; river++) {
            put_in_order(&game, (int)river, buckets + river * LEVELS, orders + river, held + river * count, bucket_of);
            list_cards(orders + river, cards + 2 * river * count);
        }
        game.orders = orders;
        game.bucket_of = bucket_of;
        for (Py_ssize_t i = 0; i < schedule.rows; i++, pass.player = !pass.player) {
            pass.discount = ((const float *)schedule.items)[2 * i];
            pass.weight = ((const float *)schedule.items)[2 * i + 1];
            path->solver_pass(&game, &pass);
        }
        Py_END_ALLOW_THREADS
    }
    PyMem_Free(block);
    PyMem_Free(orders);
    return fits;
}

PyObject *solve(PyObject *module, PyObject *arguments)
{
    const char *name;
    PyObject *given[12];
    Borrowed borrowed = {0};
    Game game = {0};
    Pass pass = {0};
    if (!PyArg_ParseTuple(arguments, "sOOOOOOOifOOOiOO", &name, &given[0], &given[1], &given[2], &given[3], &given[4],
                          &given[5], &given[6], &game.buckets, &game.unblocked, &given[7], &given[8], &given[9],
                          &pass.player, &given[10], &given[11]))
        return NULL;
    const Path *path = find_path(module, name, &borrowed);
    Array sizes = borrow_table(&borrowed, given[0], "sizes", OF_INT32, COPY, ANY, WIDTH(TreeSize));
    Array nodes = borrow_table(&borrowed, given[1], "nodes", OF_INT32, COPY, ANY, WIDTH(Node));
    Array leaves = borrow_table(&borrowed, given[2], "leaves", OF_INT32, COPY, ANY, WIDTH(Leaf));
    Array prices = borrow_table(&borrowed, given[3], "prices", OF_FLOAT32, READ, leaves.rows, WIDTH(Prices));
    Array cards = borrow_table(&borrowed, given[4], "holdings", OF_UINT8, COPY, ANY, 2);
    Array levels = borrow_table(&borrowed, given[5], "levels", OF_UINT8, COPY, ANY, cards.rows);
    Array buckets = borrow_table(&borrowed, given[6], "buckets", OF_UINT8, COPY, levels.rows, LEVELS);
    Array ranges = borrow_table(&borrowed, given[7], "ranges", OF_FLOAT32, READ, 2, cards.rows);
    Array locks = borrow_table(&borrowed, given[8], "locks", OF_FLOAT32, READ, ANY, cards.rows);
    Array memory = borrow_list(&borrowed, given[9], "memory", OF_FLOAT32, WRITE, ANY);
    Array schedule = borrow_table(&borrowed, given[10], "schedule", OF_FLOAT32, READ, ANY, 2);
    uint8_t last_bucket = 0;
    for (Py_ssize_t i = 0; i < buckets.rows * LEVELS; i++)
        last_bucket = ((uint8_t *)buckets.items)[i] > last_bucket ? ((uint8_t *)buckets.items)[i] : last_bucket;
    require(&borrowed, cards.rows > 0 && cards.rows <= MOST_ROWS * ROW && cards.rows % ROW == 0 &&
            rows_are_distinct(cards, 0), "the holdings must be pairs of cards, and fill 1 to 83 rows of 16");
    require(&borrowed, levels.rows == RIVERS || (levels.rows == 1 && !game.buckets),
            "there is one river with no buckets, or there are 48");
    require(&borrowed, within(game.buckets, MOST_BUCKETS + 1) && (!game.buckets || last_bucket < game.buckets),
            "there are at most 255 buckets, and each level must be in one");
    require(&borrowed, sizes.rows > 0 && within(pass.player, 2), "there must be a tree, and a player who is 0 or 1");

    Tree *trees = borrowed.failed ? NULL : PyMem_Calloc((size_t)sizes.rows, sizeof(Tree));
    int fits = borrowed.failed || trees;
    if (trees && require(&borrowed, read_trees(trees, sizes, nodes, leaves, prices, levels.rows > 1, locks.rows),
                         "a tree points outside its tables")) {
        game.trees = trees;
        game.rows = (size_t)cards.rows / ROW;
        game.rivers = (int)levels.rows;
        game.cards = cards.items;
        game.levels = levels.items;
        game.ranges = ranges.items;
        game.locks = locks.items;
        game.memory = memory.items;
        pass.learns = given[11] == Py_None;
        if (!pass.learns)
            pass.values =
                borrow_table(&borrowed, given[11], "values", OF_FLOAT32, WRITE, trees->size.sequences, cards.rows).items;
        if (require(&borrowed, (double)memory.rows == memory_needed(&game), "the memory does not fit the trees"))
            fits = run(path, game, sizes.rows, buckets.items, pass, schedule);
    }
    PyMem_Free(trees);
    if (!fits) {
        give_back(&borrowed);
        return PyErr_NoMemory();
    }
    return finish(&borrowed, schedule.rows);
}
