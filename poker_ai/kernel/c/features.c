/* The networks' input features. twin_features.py is the same in NumPy.
 *
 * The constants here only bring each feature to a scale of about 1. The weights were trained with them, so
 * changing any of them means training the networks again. */
#include <math.h>

#include "strength.h"

enum { SHOWN_BINS = 12, PERCENTILE_BINS = 128, SEAT_FEATURES = 16, SEATS_SHOWN = 3 };

static double least(double a, double b) { return a < b ? a : b; }

static double most(double a, double b) { return a > b ? a : b; }

/* A NaN becomes `low`, so that no input can lead outside a histogram. */
static float clamp(float x, float low, float high)
{
    x = x > low ? x : low;
    return x < high ? x : high;
}

/* soft_log and squash stand in for log and tanh, whose rounding differs between machines. */
static double soft_log(double x) { return 8 * (sqrt(sqrt(sqrt(x))) - 1); }

static float squash(float x) { return 1.5f * x / (1 + fabsf(x)); }

/* Large only where a share is within about `gap` of 1, since 98% and 100% are very different hands. */
static float near_one(float share, float gap) { return 3 * gap / (1 + gap - share); }

static double dot(const float *a, const float *b, size_t count)
{
    double sum = 0;
    for (size_t h = 0; h < count; h++)
        sum += a[h] * b[h];
    return sum;
}

/* Where each share falls among the bins, which are narrower towards 1. */
static void find_bins(const float *shares, size_t count, int bins, float *places)
{
    for (size_t h = 0; h < count; h++) {
        float share = clamp(shares[h], 0, 1);
        places[h] = (share + 1 - sqrtf(1 - share)) * (0.49999f * (float)(bins - 1));
    }
}

/* Each weight is split between its two nearest bins, so that the result moves smoothly. */
static void histogram(const float *places, const float *weights, size_t count, int bins, double *totals)
{
    double whole[PERCENTILE_BINS] = {0}, upper[PERCENTILE_BINS] = {0};
    for (size_t h = 0; h < count; h++) {
        int bin = (int)places[h];
        whole[bin] += weights[h];
        upper[bin] += weights[h] * (places[h] - (float)bin);
    }
    for (int bin = 0; bin < bins; bin++)
        totals[bin] = whole[bin] - upper[bin] + (bin ? upper[bin - 1] : 0);
}

static void percentiles(const float *order, const float *range, size_t count, float *found)
{
    double totals[PERCENTILE_BINS], sum = 0;
    float below[PERCENTILE_BINS];
    find_bins(order, count, PERCENTILE_BINS, found);
    histogram(found, range, count, PERCENTILE_BINS, totals);
    for (int bin = 0; bin < PERCENTILE_BINS; bin++)
        sum += totals[bin], below[bin] = (float)(sum - totals[bin] / 2);
    for (size_t h = 0; h < count; h++) {
        int bin = (int)found[h];
        found[h] = clamp(below[bin] + (below[bin + 1] - below[bin]) * (found[h] - (float)bin), 0, 1);
    }
}

/* The share of these weights that has a card in common with each holding. */
static void blocked_shares(const Holdings *holdings, const float *weights, float *blocked)
{
    double by_card[DECK] = {0}, total = 1e-20;
    const uint8_t *cards = holdings->cards;
    int by_rank = !holdings->board_size; /* a starting hand is spread evenly over the suits */
    for (size_t h = 0; h < 2 * holdings->count; h++)
        by_card[by_rank ? cards[h] % RANKS : cards[h]] += weights[h / 2];
    for (int card = 0; card < DECK; card++)
        total += by_card[card];
    float shares[DECK];
    for (int card = 0; card < DECK; card++)
        shares[card] = (float)((by_rank ? by_card[card % RANKS] / 2 : 2 * by_card[card]) / total);
    for (size_t h = 0; h < holdings->count; h++)
        blocked[h] = shares[cards[2 * h]] + shares[cards[2 * h + 1]];
}

static uint64_t board_bits(const Holdings *holdings)
{
    uint64_t bits = 0;
    for (int i = 0; i < holdings->board_size; i++)
        bits |= card_bits[holdings->board[i]];
    return bits;
}

static int top_rank(unsigned ranks)
{
    int top = -1;
    for (; ranks; ranks >>= 1)
        top++;
    return top;
}

/* Counts the straights, of the ten possible, that have at least `cards` of their ranks among `ranks`. */
static int straights_with(unsigned ranks, int cards)
{
    int straights = 0;
    for (int low = 0; low < 10; low++)
        straights += rank_count[(ranks << 1 | ranks >> 12) >> low & 31] >= cards;
    return straights;
}

enum { RANK_FEATURES = 11 };

static void rank_features(int high, int low, unsigned board, int drawing, float *features)
{
    unsigned both = board | 1u << high | 1u << low;
    int top = top_rank(board), outs = 0, gap = high - low;
    for (int rank = 0; drawing && !best_run(both) && rank < RANKS; rank++)
        outs += best_run(both | 1u << rank) > best_run(board | 1u << rank);
    const float found[RANK_FEATURES] = {
        (float)high / 4 - 2,
        (float)low / 4 - 1,
        (float)!gap,
        gap && gap < 5 ? (float)(5 - gap) / 4 : 0,
        (float)(high == RANKS - 1),
        (float)outs * 0.75f,
        board ? (float)((high > top) + (low > top)) / 2 : 0,
        (float)((board >> high & 1) + (board >> low & 1)),
        (float)(board && (high == top || low == top || (!gap && high > top))),
        (float)(best_run(both) > best_run(board)),
        (float)(straights_with(both, 3) - straights_with(board, 3)) / 3};
    memcpy(features, found, sizeof found);
}

void street_features(const Holdings *holdings, float *rows)
{
    const size_t count = holdings->count;
    const float *made = holdings->strengths, *against_strong = made + count, *against_best = made + 2 * count;
    uint64_t bits = board_bits(holdings);
    int size = holdings->board_size, drawing = size == 3 || size == 4, suited[SUITS], longest = 2;
    float by_ranks[RANKS][RANKS][RANK_FEATURES], flush_card[DECK];
    for (int high = 0; high < RANKS; high++)
        for (int low = 0; low <= high; low++)
            rank_features(high, low, counts_of(bits).once, drawing, by_ranks[high][low]);
    for (unsigned suit = 0; suit < SUITS; suit++) {
        suited[suit] = rank_count[suit_ranks(bits, suit)];
        longest = suited[suit] > longest ? suited[suit] : longest;
    }
    /* A card of the board's longest suit scores higher when fewer unseen cards of that suit beat it. */
    for (unsigned card = 0; card < DECK; card++) {
        unsigned unseen = ~suit_ranks(bits, suit_of(card)) & ALL_RANKS;
        flush_card[card] = suited[suit_of(card)] == longest ? 2.0f / (float)(1 + rank_count[unseen >> rank_of(card) >> 1]) : 0;
    }
    for (size_t h = 0; h < count; h++) {
        unsigned a = holdings->cards[2 * h], b = holdings->cards[2 * h + 1];
        unsigned high = rank_of(a) > rank_of(b) ? rank_of(a) : rank_of(b), low = rank_of(a) + rank_of(b) - high;
        int same = suit_of(a) == suit_of(b), with_a = suited[suit_of(a)], with_b = suited[suit_of(b)];
        int flush = (with_a > with_b ? with_a : with_b) + 1 + same;
        const float found[STREET_FEATURES - RANK_FEATURES] = {
            3 * made[h] - 1.5f,
            near_one(made[h], 0.06f),
            near_one(made[h], 0.008f),
            5 * against_strong[h] - 1.5f,
            5 * against_best[h] - 1,
            (float)same,
            (float)(flush >= 5),
            (float)(drawing && flush == 4),
            (float)(size == 3 && flush == 3),
            flush_card[a] > flush_card[b] ? flush_card[a] : flush_card[b],
            (float)((flush_card[a] > 0) + (flush_card[b] > 0)) / 2};
        for (size_t k = 0; k < STREET_FEATURES; k++)
            rows[k * count + h] = k < RANK_FEATURES ? by_ranks[high][low][k] : found[k - RANK_FEATURES];
    }
}

/* One decision, as the player to act (`me`) sees it. */
typedef struct {
    const Spot *spot;
    const Holdings *holdings;
    int me, opponents, order[SEATS]; /* the opponents: the aggressor, and then the strongest range first */
    /* `pot` is after a call; `equity` is the actor's range against each seat's range */
    double cost, pot, equity[SEATS];
    /* Each holding's mean equity against the opponents, at the river and as the cards stand; the first
     * opponent counts three times. */
    float pooled[HOLDINGS], pooled_now[HOLDINGS];
} View;

static const float *of_seat(const View *view, const float *rows, int seat)
{
    return rows + (size_t)seat * view->holdings->count;
}

static void order_opponents(View *view)
{
    const Spot *spot = view->spot;
    const Holdings *holdings = view->holdings;
    double threat[SEATS];
    view->opponents = 0;
    for (int step = 1; step < (int)spot->seats; step++) {
        int seat = (view->me + step) % (int)spot->seats, at = view->opponents;
        if (!spot->live[seat])
            continue;
        view->equity[seat] = dot(of_seat(view, holdings->ranges, view->me), of_seat(view, holdings->equities, seat), holdings->count);
        threat[seat] = (seat == spot->aggressor) + 0.001 * least(spot->bet[seat], 2) - view->equity[seat];
        for (; at && threat[view->order[at - 1]] < threat[seat]; at--)
            view->order[at] = view->order[at - 1];
        view->order[at] = seat;
        view->opponents++;
    }
}

static void pool(const View *view, const float *rows, float *pooled)
{
    const size_t count = view->holdings->count;
    for (size_t h = 0; h < count; h++)
        pooled[h] = 2 * of_seat(view, rows, view->order[0])[h];
    for (int k = 0; k < view->opponents; k++)
        for (size_t h = 0; h < count; h++)
            pooled[h] += of_seat(view, rows, view->order[k])[h];
    for (size_t h = 0; h < count; h++)
        pooled[h] /= (float)(view->opponents + 2);
}

static void holding_rows(const View *view, float *rows)
{
    const Holdings *holdings = view->holdings;
    const size_t count = holdings->count;
    const float *pooled = view->pooled, *now = view->pooled_now, *against_me = of_seat(view, holdings->equities, view->me);
    const float *his = of_seat(view, holdings->ranges, view->order[0]);
    const float *versus = of_seat(view, holdings->equities, view->order[0]);
    float *call = rows + TURN_FEATURES * count, *place = call + count;
    float all[HOLDINGS], worst[HOLDINGS], blocked[HOLDINGS], strong[HOLDINGS];

    showdown_payoffs(view->spot, view->me, holdings->equities, count, call);
    const float folding = (float)fold_payoff(view->spot, view->me), pot = (float)view->pot;
    for (size_t h = 0; h < count; h++) {
        float squared = against_me[h] * against_me[h];
        call[h] = (call[h] - folding) / pot;
        strong[h] = his[h] * (squared * squared * (squared * squared));
        all[h] = 0.6f * pooled[h] + 0.4f * holdings->strengths[count + h];
    }
    percentiles(all, of_seat(view, holdings->ranges, view->me), count, place);
    blocked_shares(holdings, his, blocked);
    blocked_shares(holdings, strong, all);
    for (size_t h = 0; h < count; h++)
        strong[h] = all[h], all[h] = worst[h] = 1;
    for (int k = 0; k < view->opponents; k++)
        for (size_t h = 0; h < count; h++) {
            float equity = of_seat(view, holdings->equities, view->order[k])[h];
            all[h] *= equity, worst[h] = equity < worst[h] ? equity : worst[h];
        }

    /* Two thresholds at which the decision changes: the value at which a call breaks even, and the share
     * of the range that may fold under the minimum defence frequency. */
    const float even = view->cost > 0 ? 0 : 0.5f;
    const float folds = view->cost > 0 ? (float)least(view->cost / (view->pot - view->cost + 1e-9), 1) : 0.5f;
#define ROW_OF(value)                          \
    for (size_t h = 0; h < count; h++)         \
        rows[h] = (value);                     \
    rows += count
    ROW_OF(4 * pooled[h] - 2);
    ROW_OF(4 * all[h] - 2);
    ROW_OF(4 * worst[h] - 2);
    ROW_OF(4 * versus[h] - 2);
    ROW_OF(near_one(versus[h], 0.06f));
    ROW_OF(near_one(versus[h], 0.01f));
    ROW_OF(4 * now[h] - 2);
    ROW_OF(5 * (pooled[h] - now[h]));
    ROW_OF(4 * against_me[h] - 2);
    ROW_OF(clamp(4 * (call[h] - even), -4, 4));
    ROW_OF(squash(10 * (call[h] - even)));
    ROW_OF(squash(50 * (call[h] - even)));
    ROW_OF(3 * place[h] - 1.5f);
    ROW_OF(near_one(place[h], 0.05f));
    ROW_OF(near_one(1 - place[h], 0.06f));
    ROW_OF(squash(10 * (place[h] - folds)));
    ROW_OF(clamp(15 * (blocked[h] - 0.08f), -3, 3));
    ROW_OF(clamp(15 * (strong[h] - blocked[h]), -3, 3));
#undef ROW_OF
}

static float *append(float *out, const double *features, size_t count)
{
    for (size_t k = 0; k < count; k++)
        out[k] = (float)features[k];
    return out + count;
}

#define APPEND(out, features) append(out, features, sizeof(features) / sizeof(double))

static float *append_histogram(float *out, const float *shares, const float *range, size_t count)
{
    float places[HOLDINGS];
    double totals[SHOWN_BINS];
    find_bins(shares, count, SHOWN_BINS, places);
    histogram(places, range, count, SHOWN_BINS, totals);
    for (int bin = 0; bin < SHOWN_BINS; bin++)
        totals[bin] = 3 * sqrt(most(totals[bin], 0)) - 0.8;
    return APPEND(out, totals);
}

/* How strong a range is against the other side and on this board, and how much of that is draws. */
static float *append_range(float *out, const View *view, int seat, const float *equities, const float *now)
{
    const size_t count = view->holdings->count;
    const float *range = of_seat(view, view->holdings->ranges, seat), *made = view->holdings->strengths;
    float to_come[HOLDINGS];
    for (size_t h = 0; h < count; h++)
        to_come[h] = clamp(equities[h] - now[h], 0, 1);
    out = append_histogram(append_histogram(out, equities, range, count), made, range, count);
    const double means[] = {12 * dot(range, to_come, count), 6 * dot(range, made + count, count) - 1.5,
                            8 * dot(range, made + 2 * count, count) - 1};
    return APPEND(out, means);
}

/* About 0 for a range of any hand, and lower for a narrower one. */
static double narrowness(const View *view, int seat)
{
    const Holdings *holdings = view->holdings;
    const float *range = of_seat(view, holdings->ranges, seat);
    float each[HOLDINGS];
    for (size_t h = 0; h < holdings->count; h++)
        each[h] = range[h] / (holdings->combos[h] + 1e-9f);
    return soft_log(1 / (HOLDINGS * dot(range, each, holdings->count) + 1e-9)) / 1.5;
}

static float *append_opponents(float *out, const View *view)
{
    const Spot *spot = view->spot;
    const int me = view->me;
    const double mine = spot->stack[me] + spot->bet[me];
    /* The last two rows are means: over all opponents, and over those still to act. */
    double shown[SEATS_SHOWN + 2][SEAT_FEATURES] = {{0}}, behind = 0;
    for (int k = 0; k < view->opponents; k++)
        behind += spot->to_act[view->order[k]];
    for (int k = 0; k < view->opponents; k++) {
        const int j = view->order[k];
        const double his = spot->stack[j] + spot->bet[j], effective = least(his, mine);
        const double features[SEAT_FEATURES] = {
            1,
            j > me,
            spot->to_act[j],
            spot->acted[j],
            j == spot->aggressor,
            spot->stack[j] <= 0,
            soft_log(1 + most(effective - spot->price, 0) / view->pot) / 2.5,
            soft_log(1 + effective) / 4,
            2 * least(spot->bet[j], mine) / view->pot,
            2 * his / (his + mine + 1e-9) - 1,
            2 * soft_log(spot->gain[me][j]),
            2 * soft_log(spot->loss[me][j]),
            2 * soft_log(spot->gain[j][me]),
            2 * soft_log(spot->loss[j][me]),
            narrowness(view, j),
            8 * (view->equity[j] - 0.5)};
        for (int f = 0; f < SEAT_FEATURES; f++) {
            if (k < SEATS_SHOWN)
                shown[k][f] = features[f];
            shown[SEATS_SHOWN][f] += features[f] / view->opponents;
            shown[SEATS_SHOWN + 1][f] += features[f] * spot->to_act[j] / most(behind, 1);
        }
    }
    for (int k = 0; k < SEATS_SHOWN + 2; k++)
        out = APPEND(out, shown[k]);
    return out;
}

static float *append_betting(float *out, const View *view)
{
    const Spot *spot = view->spot;
    const int me = view->me, opponents = view->opponents;
    const double pot = view->pot, cost = view->cost;
    double behind = 0, later = 0, all_in = 0, deepest = 0;
    for (int k = 0; k < opponents; k++) {
        const int j = view->order[k];
        behind += spot->to_act[j], later += j > me && spot->stack[j] > 0, all_in += spot->stack[j] <= 0;
        deepest = most(deepest, spot->stack[j] + spot->bet[j]);
    }
    const double effective = least(deepest, spot->stack[me] + spot->bet[me]), room = most(effective - spot->price, 0);
    const double features[] = {
        spot->street == 0, spot->street == 1, spot->street == 2, spot->street == 3,
        spot->structure == POT_LIMIT, spot->structure == FIXED_LIMIT,
        opponents == 1, opponents == 2, opponents / 4.0,
        behind / 3, behind == 0, behind == 1, later / 3, later == 0, all_in > 0,
        spot->raises > 0, spot->raises > 1, spot->raises > 2, spot->raises > 3, spot->acted[me],
        soft_log(pot) / 2.5 - 1, cost > 0, 5 * cost / pot, 2 * least(cost / (pot - cost + 1e-9), 1),
        soft_log(cost / pot + 0.02) / 1.5 + 1, soft_log(most(1 - 2 * cost / pot, 0) + 0.002) / 2,
        soft_log(room / pot + 0.1) / 2, room <= 0, 2 * room / (room + pot), 3 * room / (room + 10 * pot),
        soft_log(effective + 0.5) / 2 - 2, 3 * effective / (effective + 12) - 2,
        soft_log(least(spot->least_raise, room) / pot + 0.02) / 2 + 0.5,
        4 * spot->paid[me] / (spot->paid[me] + spot->stack[me] + 1e-9) - 1,
        least(-(fold_payoff(spot, me) + spot->paid[me]) / pot, 3), 2 * least(spot->dead / pot, 1), narrowness(view, me)};
    out = APPEND(out, features);
    for (int slot = 0; slot < RAISE_SLOTS; slot++) {
        const double offered = spot->raise_to[slot] > 0, by = most(least(spot->raise_to[slot], effective) - spot->price, 0);
        const double size[] = {offered, offered * soft_log(by / pot + 0.02), offered * (3 * by / (by + pot) - 1.2),
                               2 * by / (room + 1e-3)};
        out = APPEND(out, size);
    }
    return out;
}

static float *append_board(float *out, const Holdings *holdings)
{
    const uint64_t bits = board_bits(holdings);
    const Counts counts = counts_of(bits);
    int longest = 0, draws = 0;
    for (unsigned suit = 0; suit < SUITS; suit++) {
        int cards = rank_count[suit_ranks(bits, suit)];
        longest = cards > longest ? cards : longest, draws += cards == 2;
    }
    const double features[] = {draws, longest == 3, longest > 3, rank_count[counts.twice], counts.thrice > 0,
                               straights_with(counts.once, 3) / 2.0, straights_with(counts.once, 4),
                               bits ? top_rank(counts.once) / 4.0 - 2 : 0};
    out = APPEND(out, features);
    for (int rank = 0; rank < RANKS; rank++)
        *out++ = (float)((counts.once >> rank & 1) + (counts.twice >> rank & 1));
    return out;
}

void turn_features(const Spot *spot, const Holdings *holdings, float *out, float *rows)
{
    View view;
    float field[HOLDINGS];
    view.spot = spot, view.holdings = holdings, view.me = (int)spot->actor;
    view.cost = cost_to_call(spot, view.me), view.pot = pot_after_call(spot, view.me);
    order_opponents(&view);
    pool(&view, holdings->equities, view.pooled);
    pool(&view, holdings->showdowns, view.pooled_now);
    pool(&view, holdings->ranges, field);
    holding_rows(&view, rows);

    const float *against_me = of_seat(&view, holdings->equities, view.me);
    out = append_range(out, &view, view.me, view.pooled, view.pooled_now);
    out = append_range(out, &view, view.order[0], against_me, of_seat(&view, holdings->showdowns, view.me));
    out = append_histogram(out, against_me, field, holdings->count);
    append_board(append_betting(append_opponents(out, &view), &view), holdings);
}
