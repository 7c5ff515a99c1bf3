/* How the players of a self-play hand choose. */
#include "self_play.h"

static const double LIMPS_FROM = 15; /* as in poker_ai/brains/pro/turns.py */

static inline float sigmoid(float x)
{
    float small = falling_exp(-fabsf(x));
    return (x > 0 ? 1 : small) / (1 + small);
}

void normalise(Chances chances, size_t count)
{
    for (size_t h = 0; h < count; h++) {
        float total = 0;
        for (int move = 0; move < MOVES; move++)
            total += chances[move][h];
        for (int move = 0; move < MOVES; move++)
            chances[move][h] /= total;
    }
}

static void find_policy(const float *outputs, const float *units, size_t count, Chances policy)
{
    float top[MOST_HOLDINGS];
    memcpy(top, outputs + CALL * count, count * sizeof *top);
    for (size_t move = 0; move < MOVES; move++)
        if (units[move])
            for (size_t h = 0; h < count; h++)
                top[h] = fmaxf(top[h], outputs[move * count + h]);
    for (size_t move = 0; move < MOVES; move++) {
        memset(policy[move], 0, count * sizeof(float));
        if (units[move])
            for (size_t h = 0; h < count; h++)
                policy[move][h] = falling_exp(outputs[move * count + h] - top[h]) / (units[move] * units[move]);
    }
    normalise(policy, count);
}

/* The same as `likelihoods` in poker_ai/brains/pro/likelihoods.py, which explains it. */
static void find_likelihoods(Chances policy, Chances exploiter, const float *units, const float *percentiles,
                             const float *range, size_t count, const Strays *strays, int may_limp, Chances likelihoods)
{
    memcpy(likelihoods, policy, sizeof(Chances));
    for (size_t h = 0; may_limp && h < count; h++) {
        const float gap = (percentiles[h] - 0.72f) / 0.2f, middling = 1 / (1 + gap * gap);
        likelihoods[CALL][h] += strays->limp * middling * middling;
    }
    for (size_t move = CALL; move < MOVES; move++) {
        if (!units[move])
            continue;
        float *likely = likelihoods[move];
        const float top = move == CALL ? 0.6f : 0.4f / units[move];
        for (size_t h = 0; h < count; h++) {
            float depth = (1 - percentiles[h]) / top, strong = 1 / (1 + depth * depth);
            likely[h] += strays->exploiter * exploiter[move][h] + strays->tremble * strong * strong;
        }
        for (size_t meant = FIRST_RAISE; move >= FIRST_RAISE && meant < MOVES; meant++) {
            float alike = fminf(units[move], units[meant]) / fmaxf(units[move], units[meant]);
            if (meant != move && units[meant])
                for (size_t h = 0; h < count; h++)
                    likely[h] += strays->slip * alike * alike * alike * alike * policy[meant][h];
        }
    }
    normalise(likelihoods, count);
    for (int move = 0; move < MOVES; move++) {
        const float anyway = strays->range_smoothing * dot(likelihoods[move], range, count);
        for (size_t h = 0; h < count; h++)
            likelihoods[move][h] = (1 - strays->range_smoothing) * likelihoods[move][h] + anyway;
    }
}

/* Fills in the turn's inputs, and runs the policy network on them. */
void read_turn(const Settings *settings, const Spot *spot, const Ranges *ranges, Turn *turn, Chances policy,
               Chances exploiter, Chances likelihoods)
{
    const size_t count = ranges->view.count;
    const int seat = turn->seat = (int)spot->actor;
    const int may_limp = !spot->street && !spot->raises && !spot->bet[seat] && spot->stack[seat] > LIMPS_FROM * spot->price;
    float outputs[POLICY_OUTPUTS * MOST_HOLDINGS];
    find_units(spot, turn->units);
    turn->street = (int)spot->street, turn->pot = (float)pot_after_call(spot, seat);
    turn->folding = (float)fold_payoff(spot, seat);
    turn_features(spot, &ranges->view, turn->spot, turn->rows);
    fastest_path->run_network(&settings->policy, turn->spot, ranges->street_rows[turn->street], turn->rows, count, outputs);
    find_policy(outputs, turn->units, count, policy);
    for (size_t move = CALL; move < MOVES; move++)
        for (size_t h = 0; h < count; h++)
            exploiter[move][h] = sigmoid(outputs[(EXPLOITER_OUTPUTS + move) * count + h]);
    find_likelihoods(policy, exploiter, turn->units, turn->rows + (TURN_FEATURES + 1) * count,
                     ranges->ranges + seat * count, count, &settings->strays, may_limp, likelihoods);
}

/* Fills in the rule-based prior, and returns how like the professionals' game (six seats, no limit, 100 big
 * blinds, no prizes) this spot is. In unlike games the prior says only that people raise about as often
 * as they call. In any game good players seldom limp, make a huge bet, or call off most of a stack with cards
 * to come. */
float find_prior(const Spot *spot, const float *units, float log_prior[MOVES])
{
    const int me = (int)spot->actor;
    const double left = effective_stack(spot) - spot->price, depth = left + spot->price + spot->paid[me] - spot->bet[me];
    const int is_alike = spot->structure != FIXED_LIMIT && (spot->street || (spot->seats > 3 && spot->loss[me][!me] == 1));
    const float too_deep = spot->street ? 0 : 0.6f * fminf(fmaxf((float)(depth - 120) / 120, 0), 1);
    const float familiar = is_alike * fminf(fmaxf((float)(depth - 20) / 40, 0), 1) * (1 - too_deep);
    const int limps = !spot->street && !spot->raises && units[FOLD] && left > 0;
    const int commits = units[FOLD] && units[MOST] && spot->street < 3 && left < 0.35 * pot_after_call(spot, me);
    float sizes = 0;
    for (int move = FIRST_RAISE; move < MOVES; move++)
        sizes += units[move] > 0;
    log_prior[FOLD] = 0;
    log_prior[CALL] = -(float)limps * (spot->bet[me] > 0 ? 1 - familiar : 3.5f) - 4.0f * (float)commits;
    /* A player whose only raise is all-in plays push or fold, and does not limp. In play, a short stack's
     * shove is read by this policy. */
    if (limps && sizes == 1 && spot->structure != FIXED_LIMIT && spot->structure != POT_LIMIT)
        log_prior[CALL] -= 25;
    for (int move = FIRST_RAISE; move < MOVES; move++)
        log_prior[move] = -(1 - familiar) * logf(fmaxf(sizes, 1)) - 0.7f * fminf(fmaxf(units[move] - 2.2f, 0), 6);
    return familiar;
}

/* A player who is too loose, tight, passive or wild. Some hands begin with such players, whose habits are known,
 * so that the networks meet ranges unlike their own. */
Bias draw_bias(uint64_t *random)
{
    Bias bias;
    bias.carelessness = uniform(random), bias.calling = 4 * uniform(random) - 1;
    bias.raising = 5.5f * uniform(random) - 2.8f, bias.by_strength = 6 * uniform(random);
    return bias;
}

void add_bias(const Bias *bias, const float *units, const float *percentiles, size_t count, Chances likelihoods)
{
    for (int move = 0; move < MOVES; move++) {
        const float liking = expf(move == FOLD ? 0 : move == CALL ? bias->calling : bias->raising);
        const float slope = move == FOLD ? 0 : move == CALL ? bias->by_strength / 2 : bias->by_strength;
        for (size_t h = 0; h < count; h++) {
            float chance = likelihoods[move][h], careless = sqrtf(chance) / fmaxf(units[move], 1);
            chance += bias->carelessness * (careless - chance);
            likelihoods[move][h] = chance * liking * expf(slope / 2) * falling_exp(slope * (percentiles[h] - 1));
        }
    }
    normalise(likelihoods, count);
}
