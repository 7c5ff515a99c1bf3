/* The betting, with any amount allowed. It leaves out the rule that a short all-in does not reopen the betting. */
#include "self_play.h"

enum { MOST_SIZED_RAISES = 5, FIXED_LIMIT_CAP = 4 };
static const double EPSILON = 1e-6;

int count_live(const Spot *spot)
{
    int count = 0;
    for (int seat = 0; seat < spot->seats; seat++)
        count += spot->live[seat] > 0;
    return count;
}

int count_with_chips(const Spot *spot)
{
    int count = 0;
    for (int seat = 0; seat < spot->seats; seat++)
        count += spot->live[seat] && spot->stack[seat] > 0;
    return count;
}

void pass_turn(Spot *spot, int first)
{
    const int seats = (int)spot->seats, alone = count_with_chips(spot) < 2, contested = count_live(spot) > 1;
    if (alone) { /* the last player with chips need only match the real bets */
        spot->price = 0;
        for (int seat = 0; seat < seats; seat++)
            spot->price = fmax(spot->price, spot->live[seat] * spot->bet[seat]);
    }
    spot->actor = -1;
    for (int step = seats - 1; step >= 0; step--) {
        int seat = (first + step) % seats, owes = spot->bet[seat] < spot->price - EPSILON;
        spot->to_act[seat] = contested && spot->live[seat] && spot->stack[seat] > 0 && (owes || (!alone && !spot->acted[seat]));
        if (spot->to_act[seat])
            spot->actor = seat;
    }
}

void open_street(Spot *spot)
{
    spot->street++, spot->price = spot->raises = 0, spot->aggressor = -1;
    spot->least_raise = spot->structure == FIXED_LIMIT && spot->street > 1 ? 2 : 1;
    for (int seat = 0; seat < spot->seats; seat++)
        spot->bet[seat] = spot->acted[seat] = 0;
    pass_turn(spot, 0);
}

double effective_stack(const Spot *spot)
{
    const int me = (int)spot->actor;
    double deepest = 0;
    for (int seat = 0; seat < spot->seats; seat++)
        if (seat != me && spot->live[seat])
            deepest = fmax(deepest, spot->stack[seat] + spot->bet[seat]);
    return fmin(deepest, spot->stack[me] + spot->bet[me]);
}

static const double PUSH_OR_FOLD = 28; /* big blinds, up to which some players have no raise but all-in */

/* Sizes are in pots after a call, and -1 for none. The slots are those of poker_ai/brains/pro/sizes.py. */
static void draw_sizes(const Spot *spot, uint64_t *random, float pots[4])
{
    static const float usual[4] = {0.3f, 0.6f, 1.0f, 1.75f}, edges[5] = {0.06f, 0.45f, 0.8f, 1.35f, 12};
    static const float early[3][2] = {{0.42f, 0.9f}, {0.65f, 1.35f}, {0.33f, 0.7f}}; /* by the raises so far */
    if (spot->street) {
        for (int slot = 0; slot < 4; slot++) {
            float draw = uniform(random), high = slot == 3 && draw < 0.88f ? 3.5f : edges[slot + 1];
            pots[slot] = draw < 0.08f ? -1 : draw < 0.55f ? usual[slot] : log_uniform(random, edges[slot], high);
        }
        return;
    }
    const float *band = early[spot->raises < 2 ? (int)spot->raises : 2], draw = uniform(random);
    pots[0] = pots[2] = -1;
    pots[1] = draw < 0.1f ? 0 : draw < 0.45f ? log_uniform(random, 0.33f, 1.75f) : log_uniform(random, band[0], band[1]);
    pots[3] = uniform(random) < 0.4f ? log_uniform(random, 1.75f, uniform(random) < 0.6f ? 5 : 40) : -1;
}

void offer_sizes(Spot *spot, uint64_t *random)
{
    const int me = (int)spot->actor, fixed = spot->structure == FIXED_LIMIT;
    const double all_in = effective_stack(spot), least = spot->price + spot->least_raise, pot = pot_after_call(spot, me);
    const double most = fmin(all_in, fixed ? least : spot->structure == POT_LIMIT ? fmax(least, spot->price + pot) : all_in);
    const double committed = uniform(random) < 0.3f ? 0.95 : spot->street ? 0.7 : 0.45;
    double last = 0;
    float pots[4];
    memset(spot->raise_to, 0, sizeof spot->raise_to);
    if (most < spot->price + 1e-3 || count_with_chips(spot) < 2 || (fixed && spot->raises + (spot->street == 0) > FIXED_LIMIT_CAP))
        return;
    spot->raise_to[RAISE_SLOTS - 1] = most;
    if (!spot->street && !spot->raises && all_in <= PUSH_OR_FOLD && uniform(random) < 0.5f)
        return;
    draw_sizes(spot, random, pots);
    for (int slot = 0; slot < 4 && !fixed && spot->raises < MOST_SIZED_RAISES; slot++) {
        double to = fmax(least, spot->price + pots[slot] * pot);
        if (pots[slot] >= 0 && to > 1.03 * last && to < 0.97 * most && to < committed * all_in)
            spot->raise_to[slot] = last = to;
    }
}

/* The scale of each move's value in pots, or 0 if it is not on offer. A large bet has larger results. */
void find_units(const Spot *spot, float units[MOVES])
{
    const int me = (int)spot->actor;
    units[FOLD] = cost_to_call(spot, me) > EPSILON, units[CALL] = 1;
    for (int slot = 0; slot < RAISE_SLOTS; slot++) {
        double added = (spot->raise_to[slot] - spot->price) / pot_after_call(spot, me);
        units[FIRST_RAISE + slot] = spot->raise_to[slot] ? (float)sqrt(1 + 2 * added) : 0;
    }
}

void make_move(Spot *spot, int move)
{
    const int me = (int)spot->actor;
    double chips = move == FOLD ? 0 : move == CALL ? cost_to_call(spot, me) : spot->raise_to[move - FIRST_RAISE] - spot->bet[me];
    if (chips > spot->stack[me] - EPSILON)
        chips = spot->stack[me];
    spot->stack[me] -= chips, spot->bet[me] += chips, spot->paid[me] += chips;
    spot->live[me] = move != FOLD, spot->acted[me] = 1;
    if (move >= FIRST_RAISE) {
        if (spot->structure != FIXED_LIMIT)
            spot->least_raise = fmax(spot->least_raise, spot->bet[me] - spot->price);
        spot->price = spot->bet[me], spot->raises++, spot->aggressor = me;
    } else if (move == CALL && spot->stack[me] > 0) {
        spot->bet[me] = spot->price; /* make the call exact, despite rounding */
    }
    pass_turn(spot, me + 1);
}
