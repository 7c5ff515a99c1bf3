/* Writing a seat's turns into a batch for PyTorch, with a few holdings that are followed through the hand. */
#include "self_play.h"

/* Sets each holding's weight in the loss: a mix of its weight in the range, its weight in each move's range,
 * and a uniform share. */
void weigh_holdings(const Ranges *ranges, Turn *turn, Chances likelihoods, const float *shares)
{
    const size_t count = ranges->view.count;
    const float *range = ranges->ranges + turn->seat * count, *combos = ranges->combos;
    float roots = 0, possible = 0;
    for (int move = CALL; move < MOVES; move++)
        roots += sqrtf(shares[move]);
    for (size_t h = 0; h < count; h++)
        possible += turn->street ? combos[h] > 0 : combos[h];
    for (size_t h = 0; h < count; h++)
        turn->importance[h] = 0.45f * range[h] + 0.2f * (turn->street ? combos[h] > 0 : combos[h]) / possible;
    for (int move = CALL; move < MOVES; move++)
        if (turn->units[move])
            for (size_t h = 0; h < count; h++)
                turn->importance[h] += 0.35f * range[h] * likelihoods[move][h] / (sqrtf(shares[move]) * roots);
}

/* A systematic draw by importance, with weights that keep each turn's loss unbiased. */
void draw_holdings(const float *importance, int holdings, int wanted, uint64_t *random, int *followed, float *weights)
{
    float total = 0, passed = importance[0];
    for (int h = 0; h < holdings; h++)
        total += importance[h];
    const float step = total / (float)wanted, start = 0.999f * uniform(random);
    for (int k = 0, h = 0; k < wanted; k++) {
        while (passed <= step * (start + (float)k) && h < holdings - 1)
            passed += importance[++h];
        followed[k] = h, weights[k] = step / (importance[h] + 1e-12f);
    }
}

void write_inputs(const Turn *turn, const Ranges *ranges, int saw_flop, const int *followed, const float *weights, Turns *turns)
{
    const size_t row = (size_t)turns->filled++, first = row * (size_t)turns->holdings;
    const size_t count = turn->street ? SAMPLE : STARTING_HANDS;
    memcpy(turns->spot + row * SPOT_FEATURES, turn->spot, sizeof turn->spot);
    memcpy(turns->units + row * MOVES, turn->units, sizeof turn->units);
    memcpy(turns->log_prior + row * MOVES, turn->log_prior, sizeof turn->log_prior);
    turns->familiar[row] = turn->familiar;
    for (size_t k = 0; k < (size_t)turns->holdings; k++) {
        const size_t h = (size_t)followed[k], column = saw_flop && !turn->street ? ranges->starting_hand[h] : h;
        float *features = turns->features + (first + k) * HOLDING_FEATURES;
        for (size_t f = 0; f < STREET_FEATURES; f++)
            features[f] = ranges->street_rows[turn->street][f * count + column];
        for (size_t f = 0; f < TURN_FEATURES; f++)
            features[STREET_FEATURES + f] = turn->rows[f * count + column];
        turns->call[first + k] = turn->rows[TURN_FEATURES * count + column];
        turns->weight[first + k] = turn->importance[h] * weights[k];
    }
}

static void write_outcome(const Turn *turn, const Turn *next, const int *followed, Batch *batch)
{
    const size_t row = (size_t)batch->turns.filled, first = row * (size_t)batch->turns.holdings;
    batch->move[row] = turn->move, batch->chance[row] = turn->chance, batch->street[row] = turn->street;
    batch->teaches[row] = turn->teaches, batch->watches[row] = turn->watches;
    batch->next[row] = (int64_t)row + (next != NULL), batch->pot_ratio[row] = next ? next->pot / turn->pot : 0;
    for (size_t k = 0; k < (size_t)batch->turns.holdings; k++) {
        const int h = followed[k];
        batch->reward[first + k] = (turn->reward[h] - turn->mass[h] * turn->folding) / turn->pot;
        batch->carry[first + k] = turn->carry[h], batch->mass[first + k] = turn->mass[h];
    }
}

/* Returns whether there was room. */
int write_lessons(const Turn *turns, int count, int seat, const Ranges *ranges, int saw_flop, uint64_t *random, Batch *batch)
{
    const int holdings = saw_flop ? SAMPLE : STARTING_HANDS;
    float importance[MOST_HOLDINGS] = {0}, weights[MOST_FOLLOWED];
    int followed[MOST_FOLLOWED], own = 0;
    for (const Turn *turn = turns; turn < turns + count; turn++)
        if (turn->seat == seat) {
            own++;
            for (int h = 0; h < holdings; h++)
                importance[h] += turn->importance[h];
        }
    if (!own || batch->turns.filled + own > batch->turns.size)
        return !own;
    draw_holdings(importance, holdings, (int)batch->turns.holdings, random, followed, weights);
    for (const Turn *turn = turns; turn < turns + count; turn++)
        if (turn->seat == seat) {
            write_outcome(turn, turn->next > 0 ? &turns[turn->next] : NULL, followed, batch);
            write_inputs(turn, ranges, saw_flop, followed, weights, &batch->turns);
        }
    return 1;
}
