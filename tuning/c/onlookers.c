/* What a player who has folded gains in prize money from the rest of the hand. When two others collide, one
 * may be knocked out, so on the bubble a fold is worth more than the chips that it saves. */
#include "self_play.h"

/* A pot that moves a share x of the smaller stack is worth x squared of an all-in between the two. With that,
 * push-or-fold games have nearly the equilibria that exact prize equity gives them. */
static float gain_of(const Table *table, const Spot *spot, int seat, int winner)
{
    double gain = 0;
    for (int loser = 0; loser < spot->seats; loser++) {
        const double stake = fmin(spot->stack[winner] + spot->paid[winner], spot->stack[loser] + spot->paid[loser]);
        const double chips = fmin(spot->paid[winner], spot->paid[loser]);
        if (loser != seat && loser != winner)
            gain += table->all_ins[winner][loser][seat] * chips * chips / stake;
    }
    return (float)gain;
}

void pay_onlookers(Onlookers *onlookers, const Table *table, const Spot *end, const Ranges *ranges, float chance)
{
    const size_t count = ranges->view.count;
    float wins[SEATS] = {0}, total = 1e-20f, beats[MOST_HOLDINGS];
    for (int winner = 0; winner < end->seats && table->has_prizes; winner++) {
        if (!end->live[winner])
            continue;
        memcpy(beats, ranges->ranges + (size_t)winner * count, count * sizeof *beats);
        for (int other = 0; other < end->seats; other++)
            for (size_t h = 0; other != winner && end->live[other] && h < count; h++)
                beats[h] *= ranges->equities[(size_t)other * count + h];
        for (size_t h = 0; h < count; h++)
            wins[winner] += beats[h], total += beats[h];
    }
    for (int seat = 0; seat < end->seats; seat++) {
        const float weight = onlookers->weight[seat] * chance;
        onlookers->mass[seat] += weight;
        for (int winner = 0; winner < end->seats && weight; winner++)
            if (wins[winner])
                onlookers->gain[seat] += weight * wins[winner] / total * gain_of(table, end, seat, winner);
    }
}
