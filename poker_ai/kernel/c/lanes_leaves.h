/* The values of the tree's leaves, with a leaf in each lane and a row for each holding.
 *
 * A holding faces only the holdings that share no card with it. Their weight is the total, minus the
 * weight that holds either of its cards, plus its own weight, which was subtracted twice. */

typedef struct {
    Row all, with_card[DECK];
} Tally;

LANE_STEP Row *with_card(Tally *tally, size_t place) { return (Row *)((float *)tally->with_card + place); }

LANE_STEP void add_holding(Tally *tally, size_t first, size_t second, Row weight)
{
    *with_card(tally, first) = r_add(*with_card(tally, first), weight);
    *with_card(tally, second) = r_add(*with_card(tally, second), weight);
}

LANE_STEP Row blocked(Tally *tally, size_t first, size_t second)
{
    return r_add(*with_card(tally, first), *with_card(tally, second));
}

LANE_STEP void clear(Tally *tally)
{
    tally->all = r_all(0);
    for (int card = 0; card < DECK; card++)
        tally->with_card[card] = r_all(0);
}

LANE_STEP void count_all(const Game *game, const float *y, Tally *tally)
{
    const uint8_t *cards = game->cards;
    Row all = r_all(0);
    clear(tally);
    for (const float *end = y + game->rows * TILE; y < end; y += ROW, cards += 2) {
        Row weight = r_load(y);
        all = r_add(all, weight);
        add_holding(tally, (size_t)cards[0] * ROW, (size_t)cards[1] * ROW, weight);
    }
    tally->all = all;
}

/* Replaces each row of y with the sum of the rows whose holdings share no card with that row's holding. */
LANE_STEP void meet_all(const Game *game, float *y, Tally *tally)
{
    const uint8_t *cards = game->cards;
    count_all(game, y, tally);
    for (const float *end = y + game->rows * TILE; y < end; y += ROW, cards += 2)
        r_store(y, r_sub(r_add(tally->all, r_load(y)), blocked(tally, (size_t)cards[0] * ROW, (size_t)cards[1] * ROW)));
}

/* Adds to each row of y twice the rows of x that its holding beats, and once those that it ties. Any
 * weight already in `tally` counts as beaten. If `by_bucket` is not NULL, x is also summed there for each
 * bucket, with the buckets RIVERS rows apart. */
LANE_STEP void show_down(const Order *order, Tally *tally, const float *x, float *y, float *by_bucket)
{
    const Held *first = order->held;
    const uint16_t *card = order->cards;
    /* `before` sums the levels below this one; `both` is that plus the sum including this level */
    Tally before = *tally, both;
    Row below = tally->all;
    for (int level = 0, level_count = order->level_count; level < level_count; level++) {
        const Held *end = order->held + order->ends[level];
        Row tied = r_all(0);
        for (const Held *one = first; one < end; one++) {
            Row weight = r_load(x + one->holding);
            tied = r_add(tied, weight);
            add_holding(tally, one->cards[0], one->cards[1], weight);
        }
        for (const uint16_t *last = order->cards + order->card_ends[level]; card < last; card++) {
            Row now = *with_card(tally, *card);
            *with_card(&both, *card) = r_add(*with_card(&before, *card), now);
            *with_card(&before, *card) = now;
        }
        Row beaten = r_add(r_add(below, below), tied);
        for (const Held *one = first; one < end; one++) {
            Row unmet = blocked(&both, one->cards[0], one->cards[1]);
            float *to = y + one->holding;
            r_store(to, r_add(r_load(to), r_sub(r_add(beaten, r_load(x + one->holding)), unmet)));
        }
        if (by_bucket) {
            float *to = by_bucket + order->buckets[level] * (RIVERS * ROW);
            r_store(to, r_add(r_load(to), tied));
        }
        below = r_add(below, tied);
        first = end;
    }
}

/* Does the work of meet_all and show_down for buckets, which have no blockers. Each lane is a river, and
 * `step` is the distance from one bucket to the next. */
LANE_STEP void show_down_buckets(int buckets, const float *x, float *y, size_t step)
{
    Row worth = r_all(0);
    for (size_t at = 0; at < (size_t)buckets * step; at += step)
        worth = r_add(worth, r_load(y + at));
    for (size_t at = 0; at < (size_t)buckets * step; at += step) {
        Row tied = r_load(x + at);
        worth = r_add(worth, tied);
        r_store(y + at, worth);
        worth = r_add(worth, tied);
    }
}
