/* Self-play over ranges: one public line of play, with every holding played at once.
 * Money is in big blinds. tuning/simulator.py compiles these files with the kernel's own features and network. */
#ifndef SELF_PLAY_H
#define SELF_PLAY_H

#include <math.h>

#include "strength.h"

#ifndef SAMPLE
#define SAMPLE 128 /* holdings in play after the flop, drawn from the ranges. Before it all 169 hands are played */
#endif
enum { STARTING_HANDS = 169, HANDS_PADDED = 176, MOST_HOLDINGS = SAMPLE > HANDS_PADDED ? SAMPLE : HANDS_PADDED };
enum { FOLD, CALL, FIRST_RAISE, MOVES = FIRST_RAISE + RAISE_SLOTS, MOST = MOVES - 1 };
enum { MOST_FOLLOWED = 64 }; /* holdings of a turn that the networks learn from */
/* The number of outputs, and the index of the exploiter's first. */
enum { POLICY_OUTPUTS = 16, EXPLOITER_OUTPUTS = 8 };

extern const Path *const fastest_path;

static inline float uniform(uint64_t *state) /* SplitMix64 */
{
    uint64_t z = *state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u, z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return (float)((z ^ z >> 31) >> 40) / (1 << 24);
}

static inline float log_uniform(uint64_t *state, float low, float high) { return low * powf(high / low, uniform(state)); }

static inline float dot(const float *a, const float *b, size_t count)
{
    float sum = 0;
    for (size_t h = 0; h < count; h++)
        sum += a[h] * b[h];
    return sum;
}

/* e to a power of at most 0, in a form that a compiler can vectorise. */
static inline float falling_exp(float x)
{
    float y = fmaxf(x, -40) / 64;
    y = 1 + y * (1 + y * (0.5f + y * (1.0f / 6 + y / 24)));
    y *= y, y *= y, y *= y, y *= y, y *= y;
    return y * y;
}

/* betting.c. `actor` is -1 once a street's betting is over. */
int count_live(const Spot *spot);
int count_with_chips(const Spot *spot);
void pass_turn(Spot *spot, int first);
void open_street(Spot *spot);
void offer_sizes(Spot *spot, uint64_t *random);
double effective_stack(const Spot *spot);
void find_units(const Spot *spot, float units[MOVES]);
void make_move(Spot *spot, int move);

/* ranges.c */
typedef struct {
    /* [his][mine], padded. `meets` is the share of his combos that I do not block, and `wins` is that times
     * my equity. */
    const float *wins, *meets;
    const uint8_t *cards, *levels; /* one holding of each starting hand, and its place from the worst */
    const float *combos;
} StartingHands;

typedef struct {
    Holdings view;
    const StartingHands *starting;
    uint8_t board[BOARD], cards[2 * MOST_HOLDINGS], starting_hand[MOST_HOLDINGS];
    float combos[MOST_HOLDINGS], strengths[3 * MOST_HOLDINGS], street_rows[4][STREET_FEATURES * MOST_HOLDINGS];
    float ranges[SEATS * MOST_HOLDINGS], equities[SEATS * MOST_HOLDINGS], showdowns[SEATS * MOST_HOLDINGS];
    float unblocked[SEATS * MOST_HOLDINGS]; /* the share of each seat's range that a holding leaves possible */
    _Alignas(64) float wins[SAMPLE * SAMPLE], wins_now[SAMPLE * SAMPLE], meets[SAMPLE * SAMPLE]; /* [his][mine] */
} Ranges;

void meet(const Ranges *ranges, const float *weights, float *equities, float *unblocked);
void set_range(Ranges *ranges, int seat, const float *weights);
void deal_hands(Ranges *ranges, int seats);
void deal_street(Ranges *ranges, const Spot *spot, uint64_t *random, float kept[SEATS]);

typedef struct { /* as `TABLE` in tuning/tables.py */
    Spot spot;
    /* [winner][loser][seat]: what an all-in between two seats is worth to a third, as a multiple of its stake. */
    float all_ins[SEATS][SEATS][SEATS];
    int64_t has_prizes;
} Table;

typedef struct {
    float slip, exploiter, tremble, limp, range_smoothing; /* see `Strays` in poker_ai/brains/pro/likelihoods.py */
} Strays;

typedef struct { /* as `_Settings` in tuning/simulator.py */
    Network policy;
    StartingHands starting;
    const Table *tables;
    int64_t table_count;
    Strays strays;
    float exploration, biased_hands;
} Settings;

typedef struct {
    int seat, street, move, next;
    float chance; /* the probability with which the move was sampled */
    float familiar, log_prior[MOVES], teaches, watches; /* as tuning/batches.py has them */
    float pot, folding, units[MOVES], spot[SPOT_FEATURES], rows[(TURN_FEATURES + 2) * MOST_HOLDINGS];
    float importance[MOST_HOLDINGS];
    /* The move's value for a holding is estimated as `reward` (the terminal payoffs, less luck) plus `carry`
     * times the value of the seat's next turn. `mass` is the sum of their importance weights, whose mean is
     * 1. */
    float reward[MOST_HOLDINGS], carry[MOST_HOLDINGS], mass[MOST_HOLDINGS];
} Turn;

/* players.c: the chance of each move with each holding. */
typedef struct {
    float carelessness, calling, raising, by_strength;
} Bias;

typedef float Chances[MOVES][MOST_HOLDINGS];
void normalise(Chances chances, size_t count);
void read_turn(const Settings *settings, const Spot *spot, const Ranges *ranges, Turn *turn, Chances policy,
               Chances exploiter, Chances likelihoods);
float find_prior(const Spot *spot, const float *units, float log_prior[MOVES]);
Bias draw_bias(uint64_t *random);
void add_bias(const Bias *bias, const float *units, const float *percentiles, size_t count, Chances likelihoods);

/* lessons.c. These three structs are the classes of the same names in tuning/batches.py. */
typedef struct {
    int64_t size, holdings, filled;
    float *spot, *features, *units, *log_prior, *familiar, *weight, *call;
} Turns;

typedef struct {
    Turns turns;
    float *chance, *pot_ratio, *teaches, *watches, *reward, *carry, *mass;
    int64_t *move, *next, *street;
} Batch;

typedef struct {
    Turns turns;
    float *growth, *followed, *values, *guarded, *exploits;
} RiverBatch;

void weigh_holdings(const Ranges *ranges, Turn *turn, Chances likelihoods, const float *shares);
void draw_holdings(const float *importance, int holdings, int wanted, uint64_t *random, int *followed, float *weights);
void write_inputs(const Turn *turn, const Ranges *ranges, int saw_flop, const int *followed, const float *weights, Turns *turns);
int write_lessons(const Turn *turns, int count, int seat, const Ranges *ranges, int saw_flop, uint64_t *random, Batch *batch);

/* rivers.c */
typedef struct RiverTree RiverTree;
RiverTree *new_river_tree(void);
void teach_river(RiverTree *tree, const Settings *settings, const Spot *spot, Ranges *ranges, uint64_t *random, RiverBatch *batch);

/* onlookers.c. For each seat that has folded: the importance weight of the moves since, and the sums of its
 * weighted gains and of their weights. */
typedef struct {
    float weight[SEATS], gain[SEATS], mass[SEATS];
} Onlookers;

/* Adds what each gains if the hand ends in the spot `end`, which it does with this chance. */
void pay_onlookers(Onlookers *onlookers, const Table *table, const Spot *end, const Ranges *ranges, float chance);

#endif
