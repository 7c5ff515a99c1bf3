/* What a fold or a showdown pays, with side pots and prizes. twin_payoffs.py is the same in NumPy. */
#include "kernel.h"

static double least(double a, double b) { return a < b ? a : b; }

double cost_to_call(const Spot *spot, int seat) { return least(spot->price - spot->bet[seat], spot->stack[seat]); }

/* The chips in the middle, counting no more than `level` from any seat. */
static double pot_up_to(const Spot *spot, int seat, double mine, double level)
{
    double chips = spot->dead;
    for (int j = 0; j < (int)spot->seats; j++)
        chips += least(j == seat ? mine : spot->paid[j], level);
    return chips;
}

double pot_after_call(const Spot *spot, int seat)
{
    double mine = spot->paid[seat] + cost_to_call(spot, seat);
    return pot_up_to(spot, seat, mine, spot->paid[seat] + spot->stack[seat]);
}

/* The opponent with whom most chips will change hands. One who has folded counts only if all have. */
static int chief_opponent(const Spot *spot, int seat)
{
    int chief = !seat;
    for (int j = 0; j < (int)spot->seats; j++) {
        double ahead = spot->live[j] != spot->live[chief]   ? spot->live[j] - spot->live[chief]
                       : spot->paid[j] != spot->paid[chief] ? spot->paid[j] - spot->paid[chief]
                                                            : spot->stack[j] - spot->stack[chief];
        if (j != seat && ahead > 0)
            chief = j;
    }
    return chief;
}

/* Converts chips won or lost into their worth once prizes are counted. The curve has a slope of 1 at zero,
 * and at an all-in it scales the chips by the spot's `gain` or `loss`. */
static double worth_of(const Spot *spot, int seat, double chips)
{
    int other = chief_opponent(spot, seat);
    double stake = least(spot->stack[seat] + spot->paid[seat], spot->stack[other] + spot->paid[other]);
    double bend = 1 / (chips > 0 ? spot->gain : spot->loss)[seat][other] - 1;
    double share = (chips > 0 ? chips : -chips) / (stake + 1e-9);
    return chips / (1 + bend * (bend < 0 ? least(share, 1) : share));
}

double fold_payoff(const Spot *spot, int seat) { return worth_of(spot, seat, -spot->paid[seat]); }

/* Each holding's payoff if `seat` calls, the players who have yet to call fold, and nobody bets again. The
 * chance of beating several opponents is taken as the product of the equities against each, which is
 * nearly exact on the river and too low before it. */
void showdown_payoffs(const Spot *spot, int seat, const float *equities, size_t count, float *payoffs)
{
    int seats = (int)spot->seats, waiting[SEATS];
    double mine = spot->paid[seat] + cost_to_call(spot, seat), level = mine;
    double all = pot_up_to(spot, seat, mine, mine), left = all, lost = mine;
    float share[HOLDINGS];
    for (int j = 0; j < seats; j++)
        waiting[j] = j != seat && spot->live[j] && (spot->bet[j] >= spot->price || !spot->stack[j]);
    for (size_t h = 0; h < count; h++)
        share[h] = 1, payoffs[h] = 0;
    for (int contested = 0;; contested = 1) { /* each pot in turn, from the last side pot to the main one */
        int next = -1;
        for (int j = 0; j < seats; j++)
            if (waiting[j] && (next < 0 || spot->paid[j] > spot->paid[next]))
                next = j;
        level = next < 0 ? 0 : least(spot->paid[next], level);
        double chips = next < 0 ? left : left - pot_up_to(spot, seat, mine, level);
        for (size_t h = 0; h < count; h++)
            payoffs[h] += (float)chips * share[h];
        left -= chips;
        if (!contested)
            lost -= chips;
        if (next < 0)
            break;
        waiting[next] = 0;
        for (size_t h = 0; h < count; h++)
            share[h] *= equities[(size_t)next * count + h];
    }
    double if_lost = worth_of(spot, seat, -lost) + lost, if_won = worth_of(spot, seat, all - mine) - (all - mine);
    for (size_t h = 0; h < count; h++)
        payoffs[h] += (float)(if_won - if_lost) * share[h] + (float)(if_lost - mine);
}
