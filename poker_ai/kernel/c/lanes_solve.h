/* One pass of the solver over a river, or over a turn and the rivers that follow it. */

#include "lanes_leaves.h"
#include "lanes_walk.h"

#define HALF 0.5f /* a showdown counts a win twice */

#define EACH_BATCH(batch, street) \
    for (Batch batch = batch_at(street, 0); batch.floats; batch = batch_at(street, batch.row + batch.floats / ROW))
#define EACH_ROW(each, batch) for (size_t each = batch.row; each < batch.row + batch.floats / ROW; each++)

/* Transposes a batch's tiles, which switches between a row for each leaf and a row for each holding. */
LANE_STEP void turn_tiles(const Street *street, float *tiles, Batch batch)
{
    for (size_t group = 0; group < groups_of(street->tree); group++)
        EACH_ROW(row, batch)
            r_transpose(tiles + leaf_at(street, group * ROW, row));
}

LANE_STEP void turn_to_holdings(const Street *street, Batch batch)
{
    for (size_t spare = (size_t)street->tree->size.leaves; spare % ROW; spare++)
        EACH_ROW(row, batch) {
            r_store(street->room->x + leaf_at(street, spare, row), r_all(0));
            r_store(street->room->y + leaf_at(street, spare, row), r_all(0));
        }
    turn_tiles(street, street->room->x, batch);
    turn_tiles(street, street->room->y, batch);
}

LANE_STEP void copy_walked(const Street *street, Batch batch, int32_t sequence, float *to)
{
    memcpy(to, walked(street, sequence), batch.floats * sizeof(float));
}

LANE_STEP void report(const Street *street, const Pass *pass, Batch batch)
{
    const Tree *tree = street->tree;
    const int me = pass->player;
    copy_walked(street, batch, me, pass->values + stored_at(batch, me));
    for (const Node *node = tree->nodes[me]; node < tree->nodes[me] + tree->size.nodes[me]; node++)
        for (int32_t move = node->first; move < node->first + node->count; move++)
            copy_walked(street, batch, move, pass->values + stored_at(batch, move));
}

static TARGET void pass_river(const Game *game, const Street *street, const Pass *pass, const Order *order,
                              const float *range)
{
    const Room *room = street->room;
    EACH_BATCH(batch, street) {
        walk_down(game, street, pass, range, batch);
        turn_to_holdings(street, batch);
    }
    for (size_t at = 0; at < groups_of(street->tree) * street->rows * TILE; at += street->rows * TILE) {
        /* A showdown counts beaten weight twice, so starting the tally at half of y does the work of
         * meet_all without another sweep. */
        Tally tally;
        count_all(game, room->y + at, &tally);
        tally.all = r_mul(tally.all, r_all(HALF));
        for (int card = 0; card < DECK; card++)
            tally.with_card[card] = r_mul(tally.with_card[card], r_all(HALF));
        show_down(order, &tally, room->x + at, room->y + at, NULL);
    }
    EACH_BATCH(batch, street) {
        turn_tiles(street, room->y, batch);
        walk_up(game, street, pass, batch);
        if (street->tree != game->trees)
            copy_walked(street, batch, pass->player, room->result + batch.row * ROW);
        else if (pass->values)
            report(street, pass, batch);
    }
}

/* Plays every river after one leaf of the turn, holding by holding. On entry `onward` holds the opponent's
 * range at the leaf, and on return it holds the leaf's value. */
static TARGET void play_rivers(const Game *game, const Tree *tree, const Pass *pass, float *memory, float *onward)
{
    const Room *room = &game->rooms[1];
    const size_t count = game->rows * ROW;
    float *range = game->rooms[0].range;
    for (size_t i = 0; i < count; i++) {
        range[i] = 2 * onward[i];
        onward[i] = 0;
    }
    for (int river = 0; river < RIVERS; river++, memory += memory_of(tree, game->rows)) {
        const uint8_t *levels = game->levels + (size_t)river * count;
        Street street = street_at(tree, game->rows, memory, room, HALF);
        for (size_t i = 0; i < count; i++)
            room->range[i] = levels[i] ? range[i] : 0;
        pass_river(game, &street, pass, &game->orders[river], room->range);
        for (size_t i = 0; i < count; i++)
            onward[i] += levels[i] ? room->result[i] : 0;
    }
}

/* Like play_rivers, but bucket by bucket. `onward` uses one row of each tile. On return it holds only what
 * the betting adds to the value of checking the river down, because the caller computes that value
 * exactly. */
static TARGET void play_buckets(const Game *game, const Tree *tree, const Pass *pass, float *memory, float *onward)
{
    const Room *room = &game->rooms[1];
    const Street street = street_at(tree, bucket_rows(game), memory, room, HALF);
    const Row scale = r_all(2 * game->unblocked);
    for (size_t row = 0; row < street.rows; row++)
        r_store(room->range + row * ROW, r_load(onward + row * TILE));
    EACH_BATCH(batch, &street)
        walk_down(game, &street, pass, room->range, batch);
    for (size_t leaf = 0; leaf < (size_t)tree->size.leaves; leaf++)
        for (size_t part = 0; part < RIVER_ROWS; part++) {
            const size_t at = leaf_at(&street, leaf, part);
            show_down_buckets(game->buckets, room->x + at, room->y + at, RIVER_ROWS * TILE);
        }
    EACH_BATCH(batch, &street) {
        walk_up(game, &street, pass, batch);
        copy_walked(&street, batch, pass->player, room->result + batch.row * ROW);
    }
    for (size_t part = 0; part < RIVER_ROWS; part++) {
        Row below = r_all(0);
        for (size_t row = part; row < street.rows; row += RIVER_ROWS) {
            Row tied = r_load(room->range + row * ROW), checked_down = r_add(below, r_mul(tied, r_all(HALF)));
            r_store(onward + row * TILE, r_mul(r_sub(r_load(room->result + row * ROW), checked_down), scale));
            below = r_add(below, tied);
        }
    }
}

/* Adds the value of river betting to a group of the turn's leaves. `game->onward` must hold each bucket's
 * weight at those leaves. Returns a pointer just past the memory of this group's rivers. */
static TARGET float *bet_by_bucket(const Game *game, const Pass *pass, size_t group, float *memory, float *y)
{
    const Tree *turn = game->trees;
    const size_t rows = bucket_rows(game);
    float *onward = game->onward;
    for (size_t row = 0; row < rows; row++)
        r_transpose(onward + row * TILE);
    for (size_t lane = 0, leaf = group * ROW; lane < ROW; lane++, leaf++) {
        if (leaf < (size_t)turn->size.leaves && turn->leaves[leaf].onward) {
            const Tree *tree = &game->trees[turn->leaves[leaf].onward];
            play_buckets(game, tree, pass, memory, onward + lane * ROW);
            memory += memory_of(tree, rows);
        } else {
            for (size_t row = 0; row < rows; row++)
                r_store(onward + row * TILE + lane * ROW, r_all(0));
        }
    }
    for (size_t row = 0; row < rows; row++)
        r_transpose(onward + row * TILE);
    for (size_t holding = 0; holding < game->rows * ROW; holding++) {
        const uint16_t *bucket = game->bucket_of + holding * RIVERS;
        Row odd = r_load(y + holding * ROW), even = r_all(0);
        for (int river = 0; river < RIVERS; river += 2) {
            even = r_add(even, r_load(onward + bucket[river] * ROW));
            odd = r_add(odd, r_load(onward + bucket[river + 1] * ROW));
        }
        r_store(y + holding * ROW, r_add(odd, even));
    }
    return memory;
}

static TARGET void pass_turn(const Game *game, const Pass *pass)
{
    const Tree *tree = game->trees;
    const Room *room = &game->rooms[0];
    const Street street = street_at(tree, game->rows, game->memory, room, HALF / LIVE_RIVERS);
    const size_t rows = game->rows, leaves = (size_t)tree->size.leaves, exact_leaves = game->buckets ? 0 : leaves;
    float *memory = game->memory + memory_of(tree, rows);

    EACH_BATCH(batch, &street) {
        walk_down(game, &street, pass, game->ranges + !pass->player * rows * ROW, batch);
        for (size_t leaf = 0; leaf < exact_leaves; leaf++)
            if (tree->leaves[leaf].onward) /* this leaf's showdowns are counted on its rivers */
                EACH_ROW(row, batch) {
                    r_store(game->onward + (leaf * rows + row) * ROW, r_load(room->x + leaf_at(&street, leaf, row)));
                    r_store(room->x + leaf_at(&street, leaf, row), r_all(0));
                }
        turn_to_holdings(&street, batch);
    }
    for (size_t leaf = 0; leaf < exact_leaves; leaf++)
        if (tree->leaves[leaf].onward) {
            const Tree *river = &game->trees[tree->leaves[leaf].onward];
            play_rivers(game, river, pass, memory, game->onward + leaf * rows * ROW);
            memory += RIVERS * memory_of(river, rows);
        }
    for (size_t group = 0; group < groups_of(tree); group++) {
        float *x = room->x + group * rows * TILE, *y = room->y + group * rows * TILE;
        Tally tally;
        int bets = 0;
        for (size_t leaf = group * ROW; game->buckets && leaf < leaves && leaf < (group + 1) * ROW; leaf++)
            bets |= tree->leaves[leaf].onward;
        if (bets)
            memset(game->onward, 0, bucket_rows(game) * TILE * sizeof(float));
        meet_all(game, y, &tally);
        for (int river = 0; river < RIVERS; river++) {
            clear(&tally);
            show_down(&game->orders[river], &tally, x, y, bets ? game->onward + river * ROW : NULL);
        }
        if (bets)
            memory = bet_by_bucket(game, pass, group, memory, y);
    }
    EACH_BATCH(batch, &street) {
        turn_tiles(&street, room->y, batch);
        for (size_t leaf = 0; leaf < exact_leaves; leaf++)
            if (tree->leaves[leaf].onward)
                EACH_ROW(row, batch) {
                    float *to = room->y + leaf_at(&street, leaf, row);
                    r_store(to, r_add(r_load(to), r_load(game->onward + (leaf * rows + row) * ROW)));
                }
        walk_up(game, &street, pass, batch);
        if (pass->values)
            report(&street, pass, batch);
    }
}

static TARGET void solver_pass(const Game *game, const Pass *pass)
{
    const Street street = street_at(game->trees, game->rows, game->memory, &game->rooms[0], HALF);
    if (game->rivers == 1)
        pass_river(game, &street, pass, game->orders, game->ranges + !pass->player * game->rows * ROW);
    else
        pass_turn(game, pass);
}
