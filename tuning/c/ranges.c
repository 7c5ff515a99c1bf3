/* Each seat's range, and each holding's equity against it. poker_ai/brains/pro/streets.py does the same for play,
 * over all 1,326 holdings. */
#include "self_play.h"

enum { MOST_RUNOUTS = DECK - 3 };

static ALWAYS_INLINE void multiply(const float *matrix, size_t count, size_t padded, const float *weights, float *out)
{
    float sums[MOST_HOLDINGS] = {0};
    for (size_t his = 0; his < count; his++)
        for (size_t mine = 0; mine < padded; mine++)
            sums[mine] += weights[his] * matrix[his * padded + mine];
    memcpy(out, sums, count * sizeof *out);
}

void meet(const Ranges *ranges, const float *weights, float *equities, float *unblocked)
{
    if (ranges->view.board_size) {
        multiply(ranges->wins, SAMPLE, SAMPLE, weights, equities);
        multiply(ranges->meets, SAMPLE, SAMPLE, weights, unblocked);
    } else {
        multiply(ranges->starting->wins, STARTING_HANDS, HANDS_PADDED, weights, equities);
        multiply(ranges->starting->meets, STARTING_HANDS, HANDS_PADDED, weights, unblocked);
    }
    for (size_t h = 0; h < ranges->view.count; h++)
        equities[h] /= unblocked[h] + 1e-25f;
}

void set_range(Ranges *ranges, int seat, const float *weights)
{
    const size_t count = ranges->view.count, first = (size_t)seat * count;
    float *range = ranges->ranges + first, *showdowns = ranges->showdowns + first, total = 1e-25f;
    for (size_t h = 0; h < count; h++)
        total += weights[h];
    for (size_t h = 0; h < count; h++)
        range[h] = weights[h] / total + 1e-10f * ranges->combos[h];
    meet(ranges, range, ranges->equities + first, ranges->unblocked + first);
    if (ranges->view.board_size % BOARD == 0) {
        memcpy(showdowns, ranges->equities + first, count * sizeof *showdowns);
        return;
    }
    multiply(ranges->wins_now, SAMPLE, SAMPLE, range, showdowns);
    for (size_t h = 0; h < count; h++)
        showdowns[h] /= ranges->unblocked[first + h] + 1e-25f;
}

/* For each level of strength, the share of the weight on lower levels, plus half of the share on that
 * level. */
static void level_percentiles(const uint8_t *levels, const float *weights, size_t count, float percentiles[LEVELS])
{
    float totals[LEVELS] = {0}, sum = 0;
    for (size_t h = 0; h < count; h++)
        totals[levels[h]] += weights ? weights[h] : levels[h] > 0;
    for (int level = 0; level < LEVELS; level++)
        sum += totals[level], percentiles[level] = sum - totals[level] / 2;
    for (int level = 0; level < LEVELS; level++)
        percentiles[level] /= sum;
}

/* `field` is the sum of the live ranges, and `made` the percentile of each level among all holdings. */
static void describe(Ranges *ranges, int street, const uint8_t *levels, const float *made, const float *field)
{
    const size_t count = ranges->view.count;
    float in_field[LEVELS], strong[MOST_HOLDINGS], best[MOST_HOLDINGS], unblocked[MOST_HOLDINGS];
    level_percentiles(levels, field, count, in_field);
    for (size_t h = 0; h < count; h++) {
        float fourth = in_field[levels[h]] * in_field[levels[h]] * in_field[levels[h]] * in_field[levels[h]];
        ranges->strengths[h] = made[levels[h]];
        strong[h] = field[h] * fourth, best[h] = strong[h] * fourth * fourth * fourth * fourth * fourth;
    }
    meet(ranges, strong, ranges->strengths + count, unblocked);
    meet(ranges, best, ranges->strengths + 2 * count, unblocked);
    street_features(&ranges->view, ranges->street_rows[street]);
}

void deal_hands(Ranges *ranges, int seats)
{
    const StartingHands *starting = ranges->starting;
    const size_t size = STARTING_HANDS * sizeof(float);
    float made[LEVELS];
    ranges->view = (Holdings){STARTING_HANDS, ranges->board, starting->cards, 0, ranges->combos, ranges->strengths,
                              ranges->ranges, ranges->equities, ranges->showdowns};
    memcpy(ranges->combos, starting->combos, size);
    set_range(ranges, 0, starting->combos);
    for (size_t at = STARTING_HANDS; at < (size_t)seats * STARTING_HANDS; at += STARTING_HANDS) {
        memcpy(ranges->ranges + at, ranges->ranges, size), memcpy(ranges->equities + at, ranges->equities, size);
        memcpy(ranges->showdowns + at, ranges->showdowns, size), memcpy(ranges->unblocked + at, ranges->unblocked, size);
    }
    level_percentiles(starting->levels, starting->combos, STARTING_HANDS, made);
    describe(ranges, 0, starting->levels, made, ranges->ranges);
}

static uint8_t all_holdings[2 * HOLDINGS], starting_hand_of[HOLDINGS];

__attribute__((constructor)) static void list_holdings(void)
{
    fill_tables();
    for (unsigned a = 0, h = 0; a < DECK; a++)
        for (unsigned b = a + 1; b < DECK; b++, h++) {
            unsigned high = RANKS - 1 - (rank_of(a) > rank_of(b) ? rank_of(a) : rank_of(b));
            unsigned low = 2 * (RANKS - 1) - rank_of(a) - rank_of(b) - high;
            all_holdings[2 * h] = (uint8_t)a, all_holdings[2 * h + 1] = (uint8_t)b;
            starting_hand_of[h] = (uint8_t)(suit_of(a) == suit_of(b) ? RANKS * high + low : RANKS * low + high);
        }
}

/* Scales the chances so that they sum to SAMPLE, with none above 1. */
static void fit_to_sample(float *chances)
{
    for (int round = 0; round < 4; round++) {
        float certain = 0, rest = 1e-20f;
        for (int h = 0; h < HOLDINGS; h++)
            certain += round && chances[h] >= 1, rest += round && chances[h] >= 1 ? 0 : chances[h];
        for (int h = 0; h < HOLDINGS; h++)
            chances[h] = round && chances[h] >= 1 ? 1 : fminf(chances[h] * (SAMPLE - certain) / rest, 1);
    }
}

/* Samples the holdings to play after the flop, favouring those that the ranges hold, and strong ones, which
 * play the large pots. It is systematic sampling in order of strength, and each holding is weighted by one
 * over its probability. */
static void sample_holdings(Ranges *ranges, const Spot *spot, const uint8_t *levels, const float *made, uint64_t *random)
{
    float before[SEATS][STARTING_HANDS], field[STARTING_HANDS] = {0}, chances[HOLDINGS], next = uniform(random);
    int starts[2 * LEVELS + 1] = {0}, order[HOLDINGS], keys[HOLDINGS], suited[SUITS] = {0}, drawn = 0;
    for (int seat = 0; seat < spot->seats; seat++)
        for (int hand = 0; hand < STARTING_HANDS; hand++) {
            before[seat][hand] = ranges->ranges[seat * STARTING_HANDS + hand] / ranges->starting->combos[hand];
            field[hand] += (float)spot->live[seat] * (before[seat][hand] + 0.12f / HOLDINGS);
        }
    for (int i = 0; i < 3; i++)
        suited[suit_of(ranges->board[i])]++;
    for (int h = 0; h < HOLDINGS; h++) {
        unsigned a = suit_of(all_holdings[2 * h]), b = suit_of(all_holdings[2 * h + 1]);
        int draws = suited[a] + (a == b) >= 3 || suited[b] >= 3;
        float fourth = made[levels[h]] * made[levels[h]] * made[levels[h]] * made[levels[h]];
        chances[h] = levels[h] ? field[starting_hand_of[h]] * (0.6f + 0.7f * (float)draws + 1.5f * fourth * fourth) : 0;
        keys[h] = levels[h] + LEVELS * draws, starts[keys[h] + 1]++;
    }
    fit_to_sample(chances);
    for (int key = 1; key < 2 * LEVELS; key++)
        starts[key] += starts[key - 1];
    for (int h = 0; h < HOLDINGS; h++)
        order[starts[keys[h]]++] = h;
    for (int at = 0; at < HOLDINGS && drawn < SAMPLE; at++) {
        const int h = order[at];
        if (!chances[h] || (next -= chances[h]) >= 0)
            continue;
        next++;
        memcpy(ranges->cards + 2 * drawn, all_holdings + 2 * h, 2);
        ranges->starting_hand[drawn] = starting_hand_of[h], ranges->combos[drawn++] = 1 / chances[h];
    }
    for (; drawn < SAMPLE; drawn++) /* fill unused slots with board cards, so that they count as blocked */
        memcpy(ranges->cards + 2 * drawn, ranges->board, 2), ranges->starting_hand[drawn] = 0, ranges->combos[drawn] = 0;
    for (int seat = 0; seat < spot->seats; seat++)
        for (int h = 0; h < SAMPLE; h++)
            ranges->ranges[seat * SAMPLE + h] = before[seat][ranges->starting_hand[h]] * ranges->combos[h];
    ranges->view.count = SAMPLE, ranges->view.cards = ranges->cards;
}

/* On the flop each unseen card is paired with the next in a shuffled ring, so that each comes twice. */
static size_t list_runouts(const Ranges *ranges, uint64_t *random, uint8_t *runouts)
{
    const int size = ranges->view.board_size;
    uint8_t deck[DECK] = {0};
    size_t left = 0;
    for (uint8_t card = 0; card < DECK; card++)
        if (!memchr(ranges->board, card, (size_t)size)) {
            size_t at = (size_t)(uniform(random) * (float)(left + 1));
            deck[left++] = deck[at], deck[at] = card;
        }
    for (size_t at = 0; at < left; at++)
        for (int k = 0; k < BOARD - size; k++)
            *runouts++ = deck[(at + (size_t)k) % left];
    return size == BOARD ? 1 : left;
}

static void compare_holdings(const float *meets, const uint8_t *levels, size_t runouts, float *wins)
{
    for (size_t his = 0; his < SAMPLE; his++) {
        uint8_t halves[SAMPLE] = {0}, met[SAMPLE] = {0};
        for (const uint8_t *row = levels; row < levels + runouts * SAMPLE; row += SAMPLE) {
            const uint8_t level = row[his];
            if (level)
                for (size_t mine = 0; mine < SAMPLE; mine++)
                    halves[mine] += (row[mine] > level) + (row[mine] >= level), met[mine] += row[mine] > 0;
        }
        for (size_t mine = 0; mine < SAMPLE; mine++)
            wins[his * SAMPLE + mine] = meets[his * SAMPLE + mine] * halves[mine] / (2 * (float)met[mine] + 1e-6f);
    }
}

/* `kept` gets the share of each live range that the new cards leave possible. */
void deal_street(Ranges *ranges, const Spot *spot, uint64_t *random, float kept[SEATS])
{
    const int size = ranges->view.board_size = (int)spot->street + 2;
    uint8_t all_levels[HOLDINGS], now[SAMPLE], levels[MOST_RUNOUTS * SAMPLE], runouts[2 * MOST_RUNOUTS];
    uint64_t masks[SAMPLE];
    float made[LEVELS], field[SAMPLE] = {0}, weights[SAMPLE];
    fastest_path->rank(ranges->board, size, runouts, 0, &(Ranking){all_holdings, HOLDINGS, 1, all_levels});
    level_percentiles(all_levels, NULL, HOLDINGS, made);
    if (size == 3)
        sample_holdings(ranges, spot, all_levels, made, random);
    const size_t count = list_runouts(ranges, random, runouts);
    fastest_path->rank(ranges->board, size, runouts, 0, &(Ranking){ranges->cards, SAMPLE, 1, now});
    fastest_path->rank(ranges->board, size, runouts, BOARD - size, &(Ranking){ranges->cards, SAMPLE, count, levels});
    for (int h = 0; h < SAMPLE; h++) {
        masks[h] = now[h] ? card_bits[ranges->cards[2 * h]] | card_bits[ranges->cards[2 * h + 1]] : ~(uint64_t)0;
        ranges->combos[h] *= now[h] > 0;
    }
    for (int his = 0; his < SAMPLE; his++)
        for (int mine = 0; mine < SAMPLE; mine++)
            ranges->meets[his * SAMPLE + mine] = (float)(int)!(masks[his] & masks[mine]);
    compare_holdings(ranges->meets, levels, count, ranges->wins);
    if (size < BOARD)
        compare_holdings(ranges->meets, now, 1, ranges->wins_now);
    for (int seat = 0; seat < spot->seats; seat++) {
        if (!spot->live[seat])
            continue;
        kept[seat] = 0;
        for (int h = 0; h < SAMPLE; h++)
            kept[seat] += weights[h] = now[h] ? ranges->ranges[seat * SAMPLE + h] : 0;
        set_range(ranges, seat, weights);
        for (int h = 0; h < SAMPLE; h++)
            field[h] += ranges->ranges[seat * SAMPLE + h];
    }
    describe(ranges, size - 2, now, made, field);
}
