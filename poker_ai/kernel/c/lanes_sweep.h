/* Each holding against a weighted range, over ranked runouts.
 *
 * The weight that a holding beats is all the weight below its level, less the weight below it that holds
 * either of its cards. One table of running sums, by level and card, answers that for every holding.
 * These are plain loops, here so that each path's compiler vectorises them at its own width. */

enum { COLUMNS = 56, ANY_CARD = DECK, LEVEL_WEIGHT = DECK + 1 };

/* Turns each level's weights into twice the weight below it plus its own. Leaves each card's whole weight in
 * `by_card`, and returns twice the weight of all. */
LANE_STEP uint32_t sum_up_levels(uint32_t (*__restrict by_level)[COLUMNS], int top, uint32_t *__restrict by_card)
{
    uint32_t all = 0, below[COLUMNS] = {0};
    for (int level = 1; level <= top; level++) {
        uint32_t *row = by_level[level], twice_here = 0; /* as each holding is in two columns */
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

/* A holding's own weight was taken away with both its cards, so it goes back once. The sum of squares has
 * no product beside a sum for a compiler to fuse, so every path rounds it alike. */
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

static TARGET void sweep(const Ranking *ranking, const uint32_t *weights, SweepScratch *scratch, Sums sums)
{
    const uint8_t *holdings = ranking->holdings;
    const size_t count = ranking->holding_count;
    size_t weighted_count = 0;
    for (size_t i = 0; i < count; i++) {
        scratch->weighted[weighted_count].weight = weights[i];
        scratch->weighted[weighted_count].holding = (uint16_t)i;
        scratch->weighted[weighted_count].first = holdings[2 * i];
        scratch->weighted[weighted_count].second = holdings[2 * i + 1];
        weighted_count += weights[i] != 0;
    }

    for (size_t runout = 0; runout < ranking->runout_count; runout++) {
        const uint8_t *levels = ranking->levels + runout * count;
        uint32_t by_card[COLUMNS];
        uint8_t top = 0;
        for (size_t i = 0; i < count; i++)
            top = levels[i] > top ? levels[i] : top;

        memset(scratch->by_level, 0, (top + 1u) * sizeof *scratch->by_level);
        for (size_t i = 0; i < weighted_count; i++) {
            uint32_t *row = scratch->by_level[levels[scratch->weighted[i].holding]];
            uint32_t weight = scratch->weighted[i].weight;
            size_t first = scratch->weighted[i].first, second = scratch->weighted[i].second;
            row[first] += weight;
            row[second] += weight;
        }
        for (size_t i = 0; sums.tied && i < count; i++) {
            const uint32_t *row = scratch->by_level[levels[i]];
            int64_t blocked = (int64_t)row[holdings[2 * i]] + row[holdings[2 * i + 1]] - weights[i];
            sums.tied[i] -= blocked * (levels[i] != 0);
        }
        uint32_t all = sum_up_levels(scratch->by_level, top, by_card);
        for (size_t i = 0; sums.tied && i < count; i++)
            sums.tied[i] += scratch->by_level[levels[i]][LEVEL_WEIGHT];

        for (size_t i = 0; i < count; i++) {
            const uint32_t *row = scratch->by_level[levels[i]];
            size_t first = holdings[2 * i], second = holdings[2 * i + 1];
            scratch->beaten[i] = row[ANY_CARD] - row[first] - row[second];
            scratch->blocked[i] = by_card[first] + by_card[second];
        }
        add_runout(count, levels, weights, scratch, all, sums.share, sums.total, sums.square);
    }
}
