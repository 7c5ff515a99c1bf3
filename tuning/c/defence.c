/* Training river defence against a best-responding bluffer. A defender's bluff-catchers all have about the
 * same value. So if he only responds to the range that he expects, a small error in that range causes a large
 * error in how often he folds. On the river a bluff's profit can be computed exactly, so the defender is also
 * trained against a bettor who bluffs more where that profits, and less where it does not. At an equilibrium
 * this changes nothing. */
#include "self_play.h"

static const float SOFTNESS = 0.15f;   /* the profit, in pots, that multiplies a bluff's odds by e */
static const float USUAL_LOSS = 0.02f; /* in pots: a soft policy's bluffs lose about this much */
/* The share of its equity that a weak hand realises, if it checks and may still face a bet. */
static const float REALISED = 0.7f;

void note_bet(RiverBet *bet, const Spot *spot, const Ranges *ranges, const Turn *turn, const float *likelihoods)
{
    const float *checked_down = turn->rows + TURN_FEATURES * SAMPLE;
    const float realised = spot->price == 0 && spot->to_act[bet->defender] ? REALISED : 1;
    bet->pot = turn->pot, bet->bettor = turn->seat;
    memcpy(bet->range, ranges->ranges + turn->seat * SAMPLE, sizeof bet->range);
    memcpy(bet->likelihoods, likelihoods, sizeof bet->likelihoods);
    for (int h = 0; h < SAMPLE; h++)
        bet->otherwise[h] = turn->folding + turn->pot * realised * fmaxf(checked_down[h], 0);
}

/* Fills `gains` with each holding's extra value, in pots, for not folding against that bluffer. */
void face_bluffer(const RiverBet *bet, const Spot *spot, const Ranges *ranges, const float *folds, float *gains)
{
    const float *range = ranges->ranges + bet->defender * SAMPLE, *unblocked = ranges->unblocked + bet->defender * SAMPLE;
    float weights[SAMPLE], equities[SEATS * SAMPLE], calls[SAMPLE], if_called[SAMPLE], if_folded[SAMPLE];
    float *if_he_calls = equities + bet->defender * SAMPLE;
    Spot called = *spot, folded = *spot;
    make_move(&called, CALL), make_move(&folded, FOLD);
    for (int h = 0; h < SAMPLE; h++)
        weights[h] = range[h] * (1 - folds[h]);
    meet(ranges, weights, if_he_calls, calls);
    showdown_payoffs(&called, bet->bettor, equities, SAMPLE, if_called);
    showdown_payoffs(&folded, bet->bettor, equities, SAMPLE, if_folded);
    for (int h = 0; h < SAMPLE; h++) {
        const float payoff = if_folded[h] + calls[h] / (unblocked[h] + 1e-20f) * (if_called[h] - if_folded[h]);
        const float profit = (payoff - bet->otherwise[h]) / bet->pot + USUAL_LOSS;
        const float is_a_bluff = fminf(fmaxf((0.25f - if_he_calls[h]) / 0.15f, 0), 1);
        const float odds = bet->likelihoods[h] * expf(is_a_bluff * fminf(fmaxf(profit / SOFTNESS, -3), 3));
        weights[h] = bet->range[h] * odds / (odds + 1 - bet->likelihoods[h]);
    }
    meet(ranges, weights, gains, calls);
    for (int h = 0; h < SAMPLE; h++)
        gains[h] -= ranges->equities[bet->bettor * SAMPLE + h];
}
