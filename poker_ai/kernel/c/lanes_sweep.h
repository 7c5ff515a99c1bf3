/* Each holding against a weighted range, over ranked runouts.
 *
 * The weight that a holding beats is all the weight below its level, less the weight below it that holds
 * either of its cards. One table of running sums, by level and card, answers that for every holding.
 * These are plain loops, here so that each path's compiler vectorises them at its own width. */

enum { FEW_ASKED = 100 }; /* about where merging levels stops paying for itself */
enum { ANY_CARD = DECK, LEVEL_WEIGHT = DECK + 1 };

/* Replaces each level's weights with twice the weight below that level plus its own. Leaves each card's
 * total weight in `by_card`, and returns twice the weight of the whole range. */
LANE_STEP uint32_t sum_up_levels(uint32_t *__restrict by_level, int top, uint32_t *__restrict by_card)
{
    uint32_t all = 0, below[COLUMNS] = {0};
    for (int level = 1; level <= top; level++) {
        uint32_t *row = by_level + level * COLUMNS, twice_here = 0; /* as each holding is in two columns */
        for (int card = 0; card < COLUMNS; card++) {
            uint32_t here = row[card];
            twice_here += here;
            row[card] = 2 * below[card] + here;
            below[card] += here;
        }
        row[ANY_CARD] = all + twice_here / 2;
        row[LEVEL_WEIGHT] = twice_here / 2;
        all += twice_here;
    }
    memcpy(by_card, below, sizeof below);
    return all;
}

/* A holding's own weight was subtracted once for each of its cards, so it is added back once. The sum of
 * squares has no multiply-add that a compiler could fuse, so every path rounds it alike. */
LANE_STEP void add_runout(size_t count, const uint8_t *__restrict levels, const uint32_t *__restrict weights,
                          const SweepScratch *__restrict scratch, uint32_t all, int64_t *__restrict shares,
                          int64_t *__restrict totals, double *__restrict squares)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t live = levels[i] ? UINT32_MAX : 0;
        uint32_t share = (scratch->beaten[i] + weights[i]) & live;
        uint32_t total = (all - 2 * (scratch->blocked[i] - weights[i])) & live;
        shares[i] += share;
        totals[i] += total;
        squares[i] += (double)share * (double)share / (double)(total + (total == 0));
    }
}

/* Shrinks the table when results are wanted for only a few holdings. Each of their levels keeps its own
 * row, and all the levels between two of those share one row. */
LANE_STEP const uint8_t *merge_levels(size_t count, size_t asked, const uint8_t *levels, SweepScratch *s)
{
    uint8_t kept[256] = {0}, merged[256], top = 0;
    unsigned row = 0;
    for (size_t n = 0; n < asked; n++)
        kept[levels[n]] = 1;
    for (size_t i = 0; i < count; i++)
        top = levels[i] > top ? levels[i] : top;
    merged[0] = 0;
    kept[0] = 1;
    for (int level = 1; level <= top; level++)
        merged[level] = (uint8_t)(row += kept[level] | kept[level - 1]);
    for (size_t i = 0; i < count; i++)
        s->merged_levels[i] = merged[levels[i]];
    return s->merged_levels;
}

/* Finds each holding's row and two cells, and returns the highest level. */
LANE_STEP int find_cells(size_t count, const uint8_t *__restrict levels, SweepScratch *__restrict s)
{
    uint8_t top = 0;
    for (size_t i = 0; i < count; i++) {
        top = levels[i] > top ? levels[i] : top;
        s->rows[i] = (uint16_t)(levels[i] * COLUMNS);
        s->first_cells[i] = (uint16_t)(s->rows[i] + s->firsts[i]);
        s->second_cells[i] = (uint16_t)(s->rows[i] + s->seconds[i]);
    }
    return top;
}

/* Adds each holding's weight to its two cells. Four holdings' indices are read before any cell is written,
 * because a processor may delay a read until it knows the address of every earlier write. If few holdings
 * have weight, it is quicker to visit only those. */
LANE_STEP void spread_weights(size_t count, size_t weighted_count, SweepScratch *s)
{
    if (4 * weighted_count < count) {
        for (size_t n = 0; n < weighted_count; n++) {
            size_t i = s->weighted[n], first = s->first_cells[i], second = s->second_cells[i];
            s->by_level[first] += s->weights[i];
            s->by_level[second] += s->weights[i];
        }
        return;
    }
    for (size_t at = 0; at < count; at += 4) {
        size_t firsts[4], seconds[4];
        for (int i = 0; i < 4; i++) {
            firsts[i] = s->first_cells[at + i];
            seconds[i] = s->second_cells[at + i];
        }
        for (int i = 0; i < 4; i++) {
            uint32_t weight = s->weights[at + i];
            s->by_level[firsts[i]] += weight;
            s->by_level[seconds[i]] += weight;
        }
    }
}

/* Finds the weight that each holding blocks. A run is a series of holdings with the same first card and
 * consecutive second cards, which can be read as a vector. */
LANE_STEP void find_blocked(size_t count, size_t runs, const uint32_t *__restrict by_card, SweepScratch *__restrict s)
{
    if (8 * runs > count) {
        for (size_t i = 0; i < count; i++)
            s->blocked[i] = by_card[s->firsts[i]] + by_card[s->seconds[i]];
        return;
    }
    for (size_t run = 0, start = 0; run < runs; start = s->run_ends[run++]) {
        const uint32_t first = by_card[s->firsts[start]], *seconds = by_card + s->seconds[start];
        for (size_t i = 0; i < s->run_ends[run] - start; i++)
            s->blocked[start + i] = first + seconds[i];
    }
}

static TARGET void sweep(const Ranking *ranking, const uint32_t *weights, SweepScratch *s, Sums sums)
{
    const uint8_t *holdings = ranking->holdings;
    const size_t count = ranking->holding_count, asked = sums.count;
    size_t weighted_count = 0, runs = 0;
    for (size_t i = 0; i < count; i++) {
        s->firsts[i] = holdings[2 * i];
        s->seconds[i] = holdings[2 * i + 1];
        s->weights[i] = weights[i];
        if (weights[i])
            s->weighted[weighted_count++] = (uint16_t)i;
        if (i < asked &&
            (i + 1 == asked || holdings[2 * i + 2] != holdings[2 * i] || holdings[2 * i + 3] != holdings[2 * i + 1] + 1))
            s->run_ends[runs++] = (uint16_t)(i + 1);
    }
    for (size_t i = count; i % 4; i++)
        s->weights[i] = s->first_cells[i] = s->second_cells[i] = 0;

    for (size_t runout = 0; runout < ranking->runout_count; runout++) {
        const uint8_t *levels = ranking->levels + runout * count;
        const uint32_t *table = s->by_level;
        uint32_t by_card[COLUMNS];
        int top = find_cells(count, asked <= FEW_ASKED ? merge_levels(count, asked, levels, s) : levels, s);

        memset(s->by_level, 0, (size_t)(top + 1) * COLUMNS * sizeof *table);
        spread_weights(count, weighted_count, s);
        for (size_t i = 0; sums.tied && i < asked; i++)
            sums.tied[i] -= (int64_t)(table[s->first_cells[i]] + table[s->second_cells[i]] - weights[i]) * (levels[i] != 0);
        uint32_t all = sum_up_levels(s->by_level, top, by_card);
        for (size_t i = 0; sums.tied && i < asked; i++)
            sums.tied[i] += table[s->rows[i] + LEVEL_WEIGHT];

        for (size_t i = 0; i < asked; i++)
            s->beaten[i] = table[s->rows[i] + ANY_CARD] - table[s->first_cells[i]] - table[s->second_cells[i]];
        find_blocked(asked, runs, by_card, s);
        add_runout(asked, levels, weights, s, all, sums.share, sums.total, sums.square);
    }
}
