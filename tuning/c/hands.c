/* Playing hands, and estimating each move's value for each holding. A hand follows one line of play, sampled
 * with some exploration and corrected by importance weights. Three things reduce the variance: every holding
 * is played at once; a heads-up fold is never sampled, but credited by its probability; and the luck of each
 * card and each opponent's move, whose mean is zero, is subtracted as a control variate. */
#include <stdlib.h>

#include "self_play.h"

enum { MOST_TURNS = 96, NO_TURN = -1 };
static const float HEAVIEST = 4; /* the cap on one step's importance weight */
/* Rare moves are tried this much more often on the river and after a three-bet, where they are for whole stacks. */
static const float DEEP_EXPLORATION = 2.5f;

/* The share of first-turn folds that are learnt from, where prizes give a fold a value. */
static const float FOLDS_TAUGHT = 0.2f;
/* A heads-up river's policy is taught by rivers.c. Its sampled turns keep this weight, for the sizes that a
 * tree merges. After a biased player's move they keep all of it, so that a read still changes the play. */
static const float SAMPLED_RIVERS = 0.15f;

typedef struct {
    const Settings *settings;
    uint64_t random;
    Spot spot;
    Ranges ranges;
    const Table *table;
    Onlookers onlookers;
    RiverTree *river;
    RiverBatch *rivers;
    Turn turns[MOST_TURNS];
    int turn_count, saw_flop[SEATS], follows_bias, wants_river;
    /* For each seat: its last turn, and each holding's importance weight and luck since that turn. */
    int last_turn[SEATS];
    float weight[SEATS][MOST_HOLDINGS], luck[SEATS][MOST_HOLDINGS];
} Hand;

/* Credits these payoffs to the seat's last move, weighted by each holding's chance (1 if NULL). */
static void credit(Hand *hand, int seat, const float *chances, const float *payoffs)
{
    Turn *turn = &hand->turns[hand->last_turn[seat]];
    for (size_t h = 0; h < hand->ranges.view.count; h++) {
        float weight = hand->weight[seat][h] * (chances ? chances[h] : 1);
        turn->reward[h] += weight * (payoffs[h] - hand->luck[seat][h]), turn->mass[h] += weight;
    }
}

/* What a seat's holdings are roughly worth: the better of folding, and calling with no more betting. */
static void rough_values(const Spot *spot, int seat, const Ranges *ranges, float *values)
{
    const float folding = cost_to_call(spot, seat) > 0 ? (float)fold_payoff(spot, seat) : -1e9f;
    showdown_payoffs(spot, seat, ranges->equities, ranges->view.count, values);
    for (size_t h = 0; h < ranges->view.count; h++)
        values[h] = fmaxf(values[h], folding);
}

/* Updates the other seats' importance weights and luck for the move `made`, sampled with probability
 * `drawn`. */
static void watch_move(Hand *hand, const float *units, Chances likelihoods, int made, float drawn)
{
    Ranges *ranges = &hand->ranges;
    const size_t count = ranges->view.count;
    const int actor = (int)hand->spot.actor, heads_up = count_live(&hand->spot) == 2;
    const float *range = ranges->ranges + actor * count, *unblocked = ranges->unblocked + actor * count;
    float weights[MOST_HOLDINGS], values[MOST_HOLDINGS], outcomes[SEATS][MOST_HOLDINGS];
    int watchers[SEATS], watching = 0;
    Chances chances;
    for (int seat = 0; seat < hand->spot.seats; seat++)
        if (seat != actor && hand->last_turn[seat] != NO_TURN)
            watchers[watching++] = seat;
    for (int move = 0; move < MOVES && watching; move++) {
        if (!units[move])
            continue;
        Spot after = hand->spot;
        make_move(&after, move);
        for (size_t h = 0; h < count; h++)
            weights[h] = range[h] * likelihoods[move][h];
        meet(ranges, weights, ranges->equities + actor * count, chances[move]);
        for (size_t h = 0; h < count; h++)
            chances[move][h] /= unblocked[h] + 1e-20f;
        for (int k = 0; k < watching; k++) {
            rough_values(&after, watchers[k], ranges, values);
            /* Luck is the outcome minus its mean: subtract the mean here, and add the outcome below. */
            for (size_t h = 0; h < count; h++)
                hand->luck[watchers[k]][h] -= chances[move][h] * values[h];
            if (move == made)
                memcpy(outcomes[k], values, count * sizeof *values);
        }
    }
    for (int k = 0; k < watching; k++) {
        /* A heads-up fold's rough value is exact, so its payoff and its luck cancel. */
        if (heads_up && units[FOLD]) {
            memset(values, 0, sizeof values);
            credit(hand, watchers[k], chances[FOLD], values);
        }
        for (size_t h = 0; h < count; h++) {
            hand->luck[watchers[k]][h] += outcomes[k][h];
            hand->weight[watchers[k]][h] *= fminf(chances[made][h] / drawn, HEAVIEST);
        }
    }
}

/* Samples a move, and fills `odds` with the probability of sampling each. */
static int draw_move(Hand *hand, const float *units, const float *shares, float exploration, float *odds)
{
    const int live = count_live(&hand->spot), first = live == 2 ? CALL : FOLD;
    float total = 0, offered = 0, draw = uniform(&hand->random);
    int made = CALL;
    exploration *= 2.0f / (float)live;
    if (hand->spot.street == 3 || (!hand->spot.street && hand->spot.raises > 1))
        exploration *= DEEP_EXPLORATION;
    for (int move = first; move < MOVES; move++)
        total += shares[move], offered += units[move] > 0;
    for (int move = 0; move < MOVES; move++) {
        odds[move] = move >= first && units[move] ? (1 - exploration) * shares[move] / total + exploration / offered : 0;
        if (draw >= 0 && (draw -= odds[move]) < 0)
            made = move;
    }
    return made;
}

static void record_turn(Hand *hand, Turn *turn)
{
    const size_t count = hand->ranges.view.count;
    const int seat = turn->seat, earlier = hand->last_turn[seat];
    if (earlier != NO_TURN) {
        float folding[MOST_HOLDINGS];
        for (size_t h = 0; h < count; h++)
            folding[h] = turn->folding;
        credit(hand, seat, NULL, folding);
        memcpy(hand->turns[earlier].carry, hand->weight[seat], count * sizeof(float));
        hand->turns[earlier].next = hand->turn_count;
    }
    for (size_t h = 0; h < count; h++) {
        turn->reward[h] = turn->carry[h] = turn->mass[h] = hand->luck[seat][h] = 0;
        hand->weight[seat][h] = hand->ranges.combos[h] > 0;
    }
    turn->next = NO_TURN;
    hand->last_turn[seat] = turn->move == FOLD ? NO_TURN : hand->turn_count;
    hand->turn_count++;
}

/* Follows the move `made` for the seats that have folded. */
static void look_on(Hand *hand, const float *shares, int made, float drawn)
{
    if (count_live(&hand->spot) == 2 && shares[FOLD]) {
        Spot end = hand->spot;
        make_move(&end, FOLD);
        pay_onlookers(&hand->onlookers, hand->table, &end, &hand->ranges, shares[FOLD]);
    }
    for (int seat = 0; seat < hand->spot.seats; seat++)
        hand->onlookers.weight[seat] *= fminf(shares[made] / drawn, HEAVIEST);
    hand->onlookers.weight[(int)hand->spot.actor] = made == FOLD && hand->table->has_prizes;
}

/* Plays one turn, by the policy alone if `bias` is NULL. The turn is recorded for training if `teaches`. */
static void play_turn(Hand *hand, const Bias *bias, int teaches)
{
    const Settings *settings = hand->settings;
    Spot *spot = &hand->spot;
    Ranges *ranges = &hand->ranges;
    Turn *turn = &hand->turns[hand->turn_count];
    const size_t count = ranges->view.count;
    const int seat = (int)spot->actor, is_first = hand->last_turn[seat] == NO_TURN;
    const int has_a_tree = spot->street == 3 && count_live(spot) == 2 && !hand->follows_bias;
    const float *range = ranges->ranges + seat * count, *percentiles = turn->rows + (TURN_FEATURES + 1) * count;
    float shares[MOVES], odds[MOVES], weights[MOST_HOLDINGS];
    Chances policy, exploiter, likelihoods;

    if (has_a_tree && hand->wants_river) {
        teach_river(hand->river, settings, spot, ranges, &hand->random, hand->rivers);
        hand->wants_river = 0;
    }
    offer_sizes(spot, &hand->random);
    read_turn(settings, spot, ranges, turn, policy, exploiter, likelihoods);
    if (bias)
        add_bias(bias, turn->units, percentiles, count, likelihoods);
    hand->follows_bias = bias != NULL;
    for (int move = 0; move < MOVES; move++)
        shares[move] = dot(likelihoods[move], range, count);

    const int made = turn->move = draw_move(hand, turn->units, shares, teaches ? settings->exploration : 0, odds);
    const float folds_taught = !is_first ? 1 : hand->table->has_prizes ? FOLDS_TAUGHT : 0;
    watch_move(hand, turn->units, likelihoods, made, odds[made]);
    look_on(hand, shares, made, odds[made]);
    if (teaches && (made != FOLD || uniform(&hand->random) < folds_taught)) {
        turn->chance = odds[made] * (made == FOLD ? folds_taught : 1) / (1 - odds[FOLD] * (1 - folds_taught));
        turn->familiar = find_prior(spot, turn->units, turn->log_prior);
        turn->teaches = has_a_tree ? SAMPLED_RIVERS : 1;
        turn->watches = hand->table->has_prizes && count_live(spot) > 2;
        weigh_holdings(ranges, turn, likelihoods, shares);
        record_turn(hand, turn);
    }
    for (size_t h = 0; h < count; h++)
        weights[h] = range[h] * likelihoods[made][h];
    if (made != FOLD)
        set_range(ranges, seat, weights);
    make_move(spot, made);
}

/* Turns an array over the starting hands into one over the sample. */
static void spread_over_sample(const Ranges *ranges, float *values)
{
    float by_hand[STARTING_HANDS];
    memcpy(by_hand, values, sizeof by_hand);
    for (int h = 0; h < SAMPLE; h++)
        values[h] = by_hand[ranges->starting_hand[h]];
}

static void follow_sample(Hand *hand, int seat)
{
    const Ranges *ranges = &hand->ranges;
    hand->saw_flop[seat] = 1;
    spread_over_sample(ranges, hand->weight[seat]), spread_over_sample(ranges, hand->luck[seat]);
    for (Turn *turn = hand->turns; turn < hand->turns + hand->turn_count; turn++) {
        if (turn->seat != seat)
            continue;
        spread_over_sample(ranges, turn->importance), spread_over_sample(ranges, turn->reward);
        spread_over_sample(ranges, turn->carry), spread_over_sample(ranges, turn->mass);
        for (int h = 0; h < SAMPLE; h++) /* of all holdings, 1,176 can be dealt beside a flop */
            turn->importance[h] *= ranges->combos[h] / ranges->starting->combos[ranges->starting_hand[h]] * HOLDINGS / 1176;
    }
}

/* The probability that `cards` cards, dealt from `unseen`, include neither of two given cards. */
static float chance_of_missing(int unseen, int cards)
{
    return (float)((unseen - cards) * (unseen - cards - 1)) / (float)(unseen * (unseen - 1));
}

static void next_street(Hand *hand)
{
    Spot *spot = &hand->spot;
    Ranges *ranges = &hand->ranges;
    const size_t count = ranges->view.count;
    const int seats = (int)spot->seats, is_flop = !spot->street, cards = is_flop ? 3 : 1, unseen = DECK - ranges->view.board_size;
    float equities[SEATS][MOST_HOLDINGS], unblocked[SEATS][MOST_HOLDINGS], kept[SEATS];
    for (int seat = 0; seat < seats; seat++) {
        memcpy(equities[seat], ranges->equities + seat * count, count * sizeof(float));
        memcpy(unblocked[seat], ranges->unblocked + seat * count, count * sizeof(float));
    }
    open_street(spot);
    deal_street(ranges, spot, &hand->random, kept);
    for (int seat = 0; seat < seats && is_flop; seat++)
        if (spot->live[seat])
            follow_sample(hand, seat), spread_over_sample(ranges, equities[seat]), spread_over_sample(ranges, unblocked[seat]);

    for (int seat = 0; seat < seats; seat++) {
        if (hand->last_turn[seat] == NO_TURN)
            continue;
        float *weight = hand->weight[seat], all[SAMPLE], change[SAMPLE] = {0}, room = 0;
        for (int h = 0; h < SAMPLE; h++)
            all[h] = 1, weight[h] *= (ranges->combos[h] > 0) / (is_flop ? 1 : chance_of_missing(unseen, cards));
        for (int other = 0; other < seats; other++) {
            if (other == seat || !spot->live[other])
                continue;
            /* The cards were drawn with no regard to the ranges, so they are weighted by how well they fit. */
            const float fit = kept[other] / chance_of_missing(unseen - 2, cards);
            room = fmaxf(room, (float)fmin(spot->stack[seat], spot->stack[other]));
            for (int h = 0; h < SAMPLE; h++) {
                weight[h] *= fminf(fit * ranges->unblocked[other * SAMPLE + h] / (unblocked[other][h] + 1e-9f), HEAVIEST);
                change[h] = change[h] * equities[other][h] + all[h] * (ranges->equities[other * SAMPLE + h] - equities[other][h]);
                all[h] *= equities[other][h];
            }
        }
        const float pot = (float)pot_after_call(spot, seat), swing = pot * (1 + 0.6f * room / (room + pot));
        for (int h = 0; h < SAMPLE; h++)
            hand->luck[seat][h] += swing * change[h];
    }
}

/* Two players who are all-in are paid by their equities. Multiway equities are exact only on the river, so
 * such a hand is dealt to the end. */
static int is_over(const Spot *spot)
{
    return spot->actor < 0 && (spot->street == 3 || (count_live(spot) == 2 && count_with_chips(spot) < 2));
}

/* Credits the last move of each seat: a fold with what the rest of the hand brought him, and any other move
 * with the showdown. */
static void settle(Hand *hand)
{
    const Spot *spot = &hand->spot;
    const Onlookers *onlookers = &hand->onlookers;
    pay_onlookers(&hand->onlookers, hand->table, spot, &hand->ranges, 1);
    for (Turn *turn = hand->turns; turn < hand->turns + hand->turn_count; turn++)
        for (int h = 0; turn->move == FOLD && h < MOST_HOLDINGS; h++) {
            turn->mass[h] = onlookers->mass[turn->seat];
            turn->reward[h] = onlookers->gain[turn->seat] + turn->mass[h] * turn->folding;
        }
    for (int seat = 0; seat < spot->seats; seat++)
        if (hand->last_turn[seat] != NO_TURN) {
            float payoffs[MOST_HOLDINGS];
            showdown_payoffs(spot, seat, hand->ranges.equities, hand->ranges.view.count, payoffs);
            credit(hand, seat, NULL, payoffs);
        }
}

/* Returns whether the hand ended within MOST_TURNS. */
static int play_hand(Hand *hand)
{
    const Settings *settings = hand->settings;
    Spot *spot = &hand->spot;
    uint64_t *random = &hand->random;
    Bias biases[SEATS];
    int is_biased[SEATS];
    hand->table = &settings->tables[(size_t)(uniform(random) * (float)settings->table_count)];
    *spot = hand->table->spot;
    for (size_t dealt = 0; dealt < BOARD;) {
        hand->ranges.board[dealt] = (uint8_t)(uniform(random) * DECK);
        dealt += !memchr(hand->ranges.board, hand->ranges.board[dealt], dealt);
    }
    int biased_moves = uniform(random) < settings->biased_hands ? 1 + (int)(uniform(random) * (float)(spot->seats + 7)) : 0;
    for (int seat = 0; seat < SEATS; seat++) {
        hand->last_turn[seat] = NO_TURN, hand->saw_flop[seat] = 0;
        biases[seat] = draw_bias(random), is_biased[seat] = uniform(random) < 0.65f;
    }
    hand->turn_count = hand->follows_bias = 0, hand->onlookers = (Onlookers){0};
    deal_hands(&hand->ranges, (int)spot->seats);
    if (spot->price) /* with no blinds it is a bomb pot */
        pass_turn(spot, (int)spot->actor);
    else
        next_street(hand);
    while (!is_over(spot)) {
        if (hand->turn_count == MOST_TURNS)
            return 0;
        if (spot->actor < 0)
            next_street(hand);
        else if (biased_moves-- > 0)
            play_turn(hand, is_biased[(int)spot->actor] ? &biases[(int)spot->actor] : NULL, 0);
        else
            play_turn(hand, NULL, 1);
    }
    settle(hand);
    return 1;
}

/* Plays until `batch` is full, and fills `rivers` on the way. Returns how many hands it played, or 0 if there
 * was no memory. */
int fill_batch(const Settings *settings, uint64_t seed, Batch *batch, RiverBatch *rivers)
{
    Hand *hand = aligned_alloc(_Alignof(Hand), sizeof *hand);
    RiverTree *river = new_river_tree();
    int hands = 0, has_room = hand && river;
    if (has_room) {
        hand->settings = settings, hand->random = seed, hand->ranges.starting = &settings->starting;
        hand->river = river, hand->rivers = rivers;
    }
    for (; has_room; hands++) {
        hand->wants_river = rivers->turns.filled < rivers->turns.size;
        const int ended = play_hand(hand);
        for (int seat = 0; ended && has_room && seat < hand->spot.seats; seat++)
            has_room = write_lessons(hand->turns, hand->turn_count, seat, &hand->ranges, hand->saw_flop[seat], &hand->random, batch);
    }
    free(hand), free(river);
    return hands;
}
