/* Writing a seat's turns into a batch for PyTorch, with a few holdings that are followed through the hand. */
#include "self_play.h"

static void write_turn(const Turn *turn, const Ranges *ranges, int saw_flop, const int *followed, const float *weights,
                       Batch *batch)
{
    const size_t row = (size_t)batch->filled++, first = row * (size_t)batch->holdings;
    const size_t count = turn->street ? SAMPLE : STARTING_HANDS;
    memcpy(batch->spot + row * SPOT_FEATURES, turn->spot, sizeof turn->spot);
    memcpy(batch->units + row * MOVES, turn->units, sizeof turn->units);
    memcpy(batch->log_prior + row * MOVES, turn->log_prior, sizeof turn->log_prior);
    batch->familiar[row] = turn->familiar;
    batch->move[row] = turn->move, batch->chance[row] = turn->chance, batch->street[row] = turn->street;
    for (size_t k = 0; k < (size_t)batch->holdings; k++) {
        const size_t h = (size_t)followed[k], column = saw_flop && !turn->street ? ranges->starting_hand[h] : h;
        float *features = batch->features + (first + k) * HOLDING_FEATURES;
        for (size_t f = 0; f < STREET_FEATURES; f++)
            features[f] = ranges->street_rows[turn->street][f * count + column];
        for (size_t f = 0; f < TURN_FEATURES; f++)
            features[STREET_FEATURES + f] = turn->rows[f * count + column];
        batch->call[first + k] = turn->rows[TURN_FEATURES * count + column];
        batch->defence[first + k] = turn->defence[column];
        batch->weight[first + k] = turn->importance[h] * weights[k];
        batch->reward[first + k] = (turn->reward[h] - turn->mass[h] * turn->folding) / turn->pot;
        batch->carry[first + k] = turn->carry[h], batch->mass[first + k] = turn->mass[h];
    }
}

/* Returns whether there was room. A seat's first turn teaches nothing if it folded. */
int write_lessons(const Turn *turns, int count, int seat, const Ranges *ranges, int saw_flop, uint64_t *random, Batch *batch)
{
    const int holdings = saw_flop ? SAMPLE : STARTING_HANDS;
    float importance[MOST_HOLDINGS] = {0}, weights[MOST_FOLLOWED], total = 0;
    int followed[MOST_FOLLOWED], own = 0;
    for (const Turn *turn = turns; turn < turns + count; turn++)
        if (turn->seat == seat) {
            own++;
            for (int h = 0; h < holdings; h++)
                importance[h] += turn->importance[h], total += turn->importance[h];
        }
    if (!own || batch->filled + own > batch->size)
        return !own;

    /* A systematic draw by importance, with weights that keep each turn's loss unbiased. */
    const float step = total / (float)batch->holdings, start = 0.999f * uniform(random);
    float passed = importance[0];
    for (int k = 0, h = 0; k < batch->holdings; k++) {
        while (passed <= step * (start + (float)k) && h < holdings - 1)
            passed += importance[++h];
        followed[k] = h, weights[k] = step / (importance[h] + 1e-12f);
    }
    for (const Turn *turn = turns; turn < turns + count; turn++)
        if (turn->seat == seat) {
            batch->next[batch->filled] = batch->filled + (turn->next > 0);
            batch->pot_ratio[batch->filled] = turn->next > 0 ? turns[turn->next].pot / turn->pot : 0;
            write_turn(turn, ranges, saw_flop, followed, weights, batch);
        }
    return 1;
}
