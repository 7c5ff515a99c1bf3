/* Lessons from the whole betting tree of a heads-up river.
 *
 * A player's bluff-catchers all have about the same value. If he learns only against the range that he
 * expects, a small error in that range causes a large error in how often he folds. So on these trees the
 * policy learns against an opponent who knows it and makes the best response, which is exploitability descent
 * (Lockhart and others, arXiv 1903.05614). The values that it learns from are exact. */
#include <stdlib.h>

#include "self_play.h"

enum { MOST_NODES = 200, ENDS = -1, MERGED = -2 };
/* After this many bets and raises on the street, one size of raise stands for all of them. */
enum { WITH_EVERY_SIZE = 2 };
/* The three strategies at each node: the policy, the policy with its strays, and the best response to it. */
enum { POLICY, LIKELY, RESPONSE, STRATEGIES };

/* The response is smoothed: its odds for a move are (LIKELY + ANY_MOVE) * exp(value in pots / SOFTNESS). */
static const float SOFTNESS = 0.025f, ANY_MOVE = 0.01f;
static const float LEAST_CHANCE = 1e-5f; /* so that every node has a range to face */
static const float HEAVIEST = 3;         /* the cap on a node's weight, where the first node's is 1 */
static const float TAUGHT = 2;           /* a node is taught with this chance, times the root of its weight */

typedef struct {
    Turn turn;
    Spot spot;
    int after[MOVES], merged_into; /* each move's next node, or ENDS or MERGED */
    float reach, range[SAMPLE];    /* the chance of the actor's own moves so far, and his range after them */
    Chances chances[STRATEGIES], exploiter;
    /* Against each of the opponent's strategies: each move's value in pots, and the chance that he comes here. */
    Chances values[STRATEGIES];
    float met[STRATEGIES];
} RiverNode;

struct RiverTree {
    const Settings *settings;
    Ranges *ranges;
    uint64_t *random;
    int count;
    RiverNode nodes[MOST_NODES];
};

RiverTree *new_river_tree(void) { return malloc(sizeof(RiverTree)); }

/* Draws the one size of raise to follow, or returns 0 if all are followed. */
static int draw_size(const RiverNode *node, const float *shares, uint64_t *random)
{
    float total = 0;
    if (node->spot.raises < WITH_EVERY_SIZE || !node->turn.units[MOST])
        return 0;
    for (int move = FIRST_RAISE; move < MOVES; move++)
        total += shares[move];
    total *= uniform(random);
    for (int move = FIRST_RAISE; move < MOST && node->spot.raises == WITH_EVERY_SIZE; move++)
        if ((total -= shares[move]) < 0)
            return move;
    return MOST;
}

static void merge_sizes(RiverNode *node)
{
    for (int move = FIRST_RAISE; move < MOVES; move++)
        if (node->after[move] == MERGED)
            for (int strategy = POLICY; strategy <= LIKELY; strategy++)
                for (int h = 0; h < SAMPLE; h++) {
                    node->chances[strategy][node->merged_into][h] += node->chances[strategy][move][h];
                    node->chances[strategy][move][h] = 0;
                }
}

/* Adds a node and all that follow it. `mine` and `his` are the two players' reaches. Returns whether they
 * fitted. The ranges end as they began. */
static int grow(RiverTree *tree, const Spot *spot, float mine, float his)
{
    if (tree->count == MOST_NODES)
        return 0;
    RiverNode *node = &tree->nodes[tree->count++];
    Turn *turn = &node->turn;
    float shares[MOVES], weights[SAMPLE];
    int fits = 1;
    node->spot = *spot, node->reach = mine;
    offer_sizes(&node->spot, tree->random);
    read_turn(tree->settings, &node->spot, tree->ranges, turn, node->chances[POLICY], node->exploiter, node->chances[LIKELY]);
    memcpy(node->range, tree->ranges->ranges + turn->seat * SAMPLE, sizeof node->range);
    for (int move = 0; move < MOVES; move++)
        shares[move] = dot(node->chances[LIKELY][move], node->range, SAMPLE);
    weigh_holdings(tree->ranges, turn, node->chances[LIKELY], shares);
    node->merged_into = draw_size(node, shares, tree->random);
    for (int move = 0; move < MOVES; move++) {
        const int is_merged = turn->units[move] && node->merged_into && move >= FIRST_RAISE && move != node->merged_into;
        node->after[move] = is_merged ? MERGED : ENDS;
        if (is_merged || !turn->units[move])
            continue;
        Spot next = node->spot;
        make_move(&next, move);
        if (next.actor < 0)
            continue;
        for (int h = 0; h < SAMPLE; h++)
            weights[h] = node->range[h] * node->chances[LIKELY][move][h];
        set_range(tree->ranges, turn->seat, weights);
        node->after[move] = tree->count;
        fits = fits && grow(tree, &next, his, mine * shares[move]);
    }
    if (node != tree->nodes + tree->count - 1)
        set_range(tree->ranges, turn->seat, node->range);
    merge_sizes(node);
    return fits;
}

static int is_followed(const RiverNode *node, int move) { return node->turn.units[move] && node->after[move] != MERGED; }

static void respond(RiverNode *node)
{
    float (*values)[MOST_HOLDINGS] = node->values[POLICY], (*odds)[MOST_HOLDINGS] = node->chances[RESPONSE];
    float best[SAMPLE];
    memcpy(best, values[CALL], sizeof best);
    for (int move = 0; move < MOVES; move++)
        for (int h = 0; is_followed(node, move) && h < SAMPLE; h++)
            best[h] = fmaxf(best[h], values[move][h]);
    memset(odds, 0, sizeof(Chances));
    for (int move = 0; move < MOVES; move++)
        if (is_followed(node, move))
            for (int h = 0; h < SAMPLE; h++)
                odds[move][h] = (node->chances[LIKELY][move][h] + ANY_MOVE) * falling_exp((values[move][h] - best[h]) / SOFTNESS);
    normalise(odds, SAMPLE);
}

typedef struct {
    int me, him, mine, his; /* the two seats, and the strategy of each */
} Walk;

static void walk(RiverTree *tree, const Walk *how, RiverNode *node, const float *reach, float *results);

/* Each of my holdings' payoff after a move, summed over `reach`, which is the weight of each of his. */
static void walk_move(RiverTree *tree, const Walk *how, const RiverNode *node, int move, const float *reach, float *results)
{
    if (node->after[move] != ENDS) {
        walk(tree, how, &tree->nodes[node->after[move]], reach, results);
        return;
    }
    float equities[SEATS * SAMPLE], met[SAMPLE];
    Spot end = node->spot;
    make_move(&end, move);
    meet(tree->ranges, reach, equities + how->him * SAMPLE, met);
    showdown_payoffs(&end, how->me, equities, SAMPLE, results);
    for (int h = 0; h < SAMPLE; h++)
        results[h] *= met[h];
}

static void walk(RiverTree *tree, const Walk *how, RiverNode *node, const float *reach, float *results)
{
    float weights[SAMPLE], each[SAMPLE], met[SAMPLE];
    memset(results, 0, SAMPLE * sizeof *results);
    if (node->turn.seat == how->him) {
        for (int move = 0; move < MOVES; move++) {
            if (!is_followed(node, move))
                continue;
            for (int h = 0; h < SAMPLE; h++)
                weights[h] = reach[h] * (node->chances[how->his][move][h] + LEAST_CHANCE);
            walk_move(tree, how, node, move, weights, each);
            for (int h = 0; h < SAMPLE; h++)
                results[h] += each[h];
        }
        return;
    }
    float (*values)[MOST_HOLDINGS] = node->values[how->his];
    memset(values, 0, sizeof(Chances));
    meet(tree->ranges, reach, each, met);
    node->met[how->his] = dot(met, node->range, SAMPLE);
    for (int move = CALL; move < MOVES; move++)
        if (is_followed(node, move)) {
            walk_move(tree, how, node, move, reach, each);
            for (int h = 0; h < SAMPLE; h++)
                values[move][h] = (each[h] / (met[h] + 1e-30f) - node->turn.folding) / node->turn.pot;
        }
    if (how->mine == RESPONSE)
        respond(node);
    for (int move = CALL; move < MOVES; move++)
        for (int h = 0; h < SAMPLE; h++)
            results[h] += node->chances[how->mine][move][h] * values[move][h];
    for (int h = 0; h < SAMPLE; h++)
        results[h] = (results[h] * node->turn.pot + node->turn.folding) * met[h];
}

/* The exploiter learns to make each move's range like the range with which the best response makes that move.
 * This is the gradient of the cross-entropy between the two, by the exploiter's log odds. */
static void find_exploits(const RiverNode *node, float exploiter_share, Chances pulls)
{
    memset(pulls, 0, sizeof(Chances));
    for (int move = CALL; move < MOVES; move++) {
        const float *likely = node->chances[LIKELY][move], *response = node->chances[RESPONSE][move];
        if (!is_followed(node, move))
            continue;
        const float usual = dot(response, node->range, SAMPLE) / dot(likely, node->range, SAMPLE);
        for (int h = 0; h < SAMPLE; h++) {
            const float slope = node->exploiter[move][h] * (1 - node->exploiter[move][h]) + 0.01f;
            pulls[move][h] = (response[h] / likely[h] - usual) * exploiter_share * slope;
        }
    }
}

static void write_node(RiverTree *tree, RiverNode *node, float weight, RiverBatch *batch)
{
    const size_t row = (size_t)batch->turns.filled, holdings = (size_t)batch->turns.holdings;
    float weights[MOST_FOLLOWED];
    int followed[MOST_FOLLOWED];
    Chances exploits;
    draw_holdings(node->turn.importance, SAMPLE, (int)holdings, tree->random, followed, weights);
    for (size_t k = 0; k < holdings; k++)
        weights[k] *= weight;
    node->turn.familiar = find_prior(&node->spot, node->turn.units, node->turn.log_prior);
    write_inputs(&node->turn, tree->ranges, 1, followed, weights, &batch->turns);
    find_exploits(node, tree->settings->strays.exploiter, exploits);
    batch->growth[row] = node->turn.pot / tree->nodes[0].turn.pot;
    for (int move = 0; move < MOVES; move++) {
        const size_t first = (row * MOVES + (size_t)move) * holdings;
        const int source = node->after[move] == MERGED ? node->merged_into : move;
        batch->followed[row * MOVES + (size_t)move] = (float)is_followed(node, move);
        for (size_t k = 0; k < holdings; k++) {
            batch->values[first + k] = node->values[LIKELY][source][followed[k]];
            batch->guarded[first + k] = node->values[RESPONSE][source][followed[k]];
            batch->exploits[first + k] = exploits[move][followed[k]];
        }
    }
}

void teach_river(RiverTree *tree, const Settings *settings, const Spot *spot, Ranges *ranges, uint64_t *random, RiverBatch *batch)
{
    /* The responses come first, since the second walk plays against them. */
    static const int strategies[3][2] = {{RESPONSE, POLICY}, {POLICY, RESPONSE}, {POLICY, LIKELY}};
    int seats[2] = {(int)spot->actor, 0};
    float results[SAMPLE];
    tree->settings = settings, tree->ranges = ranges, tree->random = random, tree->count = 0;
    for (int seat = 0; seat < spot->seats; seat++)
        seats[1] = spot->live[seat] && seat != seats[0] ? seat : seats[1];
    if (!grow(tree, spot, 1, 1))
        return;
    for (int pass = 0; pass < 3; pass++)
        for (int me = 0; me < 2; me++) {
            const Walk how = {seats[me], seats[!me], strategies[pass][0], strategies[pass][1]};
            walk(tree, &how, tree->nodes, ranges->ranges + how.him * SAMPLE, results);
        }
    /* It starts at a random node, so that a batch that fills up favours none. */
    for (int step = 0, first = (int)(uniform(random) * (float)tree->count); step < tree->count; step++) {
        RiverNode *node = &tree->nodes[(first + step) % tree->count];
        const float weight = fminf(node->reach * node->met[RESPONSE] * node->turn.pot / tree->nodes[0].turn.pot, HEAVIEST);
        const float chance = fminf(TAUGHT * sqrtf(weight), 1);
        if (batch->turns.filled < batch->turns.size && uniform(random) < chance)
            write_node(tree, node, weight / chance, batch);
    }
}
