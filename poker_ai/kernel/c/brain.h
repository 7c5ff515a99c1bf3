/* The brain's networks, and the features that they read. Play and the trainer both use these functions.
 *
 * They use only sums, products, quotients and square roots, in a fixed order. IEEE 754 rounds those alike
 * everywhere, so every path, the browser and the NumPy twin give the same bits. */
#ifndef BRAIN_H
#define BRAIN_H

#include <stddef.h>
#include <stdint.h>

enum {
    SEATS = 10,
    RAISE_SLOTS = 5,     /* four sizes, and the most that the rules allow */
    SPOT_FEATURES = 224,
    STREET_FEATURES = 22, /* features of a holding that stay the same for a whole street */
    TURN_FEATURES = 18,   /* features of a holding that change with each move */
    HOLDING_FEATURES = STREET_FEATURES + TURN_FEATURES,
    MAX_WIDTH = 1024,     /* of a trunk */
    MAX_HEAD_WIDTH = 128
};

enum { NO_LIMIT, POT_LIMIT, FIXED_LIMIT };

/* The public state of a hand, in big blinds. Seats are in the order of play after the flop. Every field is a
 * double, so that Python can pass it as one array. */
typedef struct {
    double seats, actor, street, structure;
    double raises, aggressor;      /* on this street; the aggressor is -1 if there is none */
    double dead;                   /* antes, which are in nobody's `paid` */
    double price, least_raise;     /* the bet to match, and the least that a raise adds to it */
    double raise_to[RAISE_SLOTS];  /* 0 where none is on offer */
    double stack[SEATS], bet[SEATS], paid[SEATS], live[SEATS], acted[SEATS], to_act[SEATS];
    /* With prizes: what seat i gains by winning an all-in against seat j, and what he loses by losing it,
     * as multiples of the chips at stake. Without prizes both are 1. */
    double gain[SEATS][SEATS], loss[SEATS][SEATS];
} Spot;

/* What is known of each holding in play. Before the flop, one holding stands for all the combos of a
 * starting hand such as AKs. */
typedef struct {
    size_t count;
    const uint8_t *board, *cards; /* `cards` has two for each holding */
    int board_size;
    const float *combos;          /* how many real holdings each stands for; 0 if it cannot be dealt */
    const float *strengths;       /* [3][count]: made strength; equity against strong hands; against the best */
    const float *ranges;          /* [seats][count], each summing to 1 */
    const float *equities;        /* [seats][count]: against each seat's range */
    const float *showdowns;       /* [seats][count]: the same if no more cards came */
} Holdings;

/* A network has two parts. The large trunk runs once, on the spot's features. Its outputs scale and shift
 * each layer of the small head, which runs once for each holding. `weights` has the layers one after
 * another, in the order of `Network` in tuning/networks.py. */
typedef struct {
    const float *weights;
    int width, head_width, outputs; /* multiples of 16, 8 and 8 */
} Network;

static inline size_t conditions_of(const Network *network)
{
    return (size_t)(6 * network->head_width + 2 * network->outputs);
}

static inline size_t weight_count(const Network *network)
{
    size_t width = (size_t)network->width, head = (size_t)network->head_width;
    return (SPOT_FEATURES + 1) * width + (width + 1) * (2 * width + conditions_of(network)) +
           head * (HOLDING_FEATURES + 2 * head + (size_t)network->outputs);
}

/* payoffs.c. A payoff is a seat's result for the whole hand, in big blinds, adjusted for prize money. */
double fold_payoff(const Spot *spot, int seat);
void showdown_payoffs(const Spot *spot, int seat, const float *equities, size_t count, float *payoffs);
double cost_to_call(const Spot *spot, int seat);
double pot_after_call(const Spot *spot, int seat);

/* features.c. `rows` is [feature][holding]. `turn_features` adds two more rows after its own: what a call
 * is worth in pots if nobody bets again, and the holding's percentile in the actor's range. */
void street_features(const Holdings *holdings, float *rows);
void turn_features(const Spot *spot, const Holdings *holdings, float *spot_features, float *rows);

#endif
