/* Every runout of one deal, counted by class.
 *
 * Without a flush, a runout matters by its ranks alone: 6,175 classes before the flop, for 1,712,304 boards.
 * Within a class, the boards that give someone a flush are counted by which of their ranks are in the suit,
 * and all the rest are settled at once. */
#include "strength.h"

static const uint8_t CHOOSE[SUITS + 1][SUITS + 1] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
static const int64_t SHARE[MAX_PLAYERS + 1] = {0, 2520, 1260, 840, 630, 504, 420, 360, 315, 280, 252};

typedef struct {
    unsigned live;              /* the suit's ranks that are still in the deck */
    int needed;                 /* the fewest further cards of the suit that give someone a flush */
    unsigned held[MAX_PLAYERS]; /* each player's ranks in the suit, including the board's */
} FlushSuit;

typedef struct {
    int players, suit_count;
    unsigned hole_bits[MAX_PLAYERS][2];
    uint8_t live[RANKS]; /* how many of each rank are still in the deck */
    FlushSuit suits[SUITS];
    int drawn_count; /* the class so far: its distinct ranks, and how many of each */
    uint8_t drawn_ranks[BOARD], drawn_copies[BOARD];
    int64_t (*results)[3];
} Enumeration;

static ALWAYS_INLINE void settle(const Enumeration *e, int players, const uint32_t *strengths, int64_t boards)
{
    uint32_t best = 0;
    int winners = 0;
    for (int player = 0; player < players; player++)
        best = strengths[player] > best ? strengths[player] : best;
    for (int player = 0; player < players; player++)
        winners += strengths[player] == best;
    for (int player = 0; player < players; player++) {
        int64_t won = boards * (strengths[player] == best);
        e->results[player][winners > 1] += won;
        e->results[player][2] += won * SHARE[winners];
    }
}

/* Settles the class's boards that give someone a flush in this suit, and returns how many they are. */
static ALWAYS_INLINE int64_t settle_flushes(const Enumeration *e, int players, const FlushSuit *suit,
                                            unsigned drawn, const uint32_t *unsuited)
{
    struct {
        unsigned suited, boards;
    } ways[1 << BOARD];
    int count = 1;
    int64_t settled = 0;

    /* Start with every rank that can be in the suit, and take out each in turn while enough are left. */
    ways[0].suited = drawn & suit->live;
    ways[0].boards = 1;
    for (int i = 0; i < e->drawn_count; i++) {
        unsigned rank = e->drawn_ranks[i], copies = e->drawn_copies[i], in_suit = suit->live >> rank & 1;
        const uint8_t *choose = CHOOSE[e->live[rank] - in_suit];
        for (int way = 0, before = count; way < before; way++) {
            unsigned suited = ways[way].suited, boards = ways[way].boards;
            ways[count].suited = suited & ~(1u << rank);
            ways[count].boards = boards * choose[copies];
            count += (int)in_suit & (rank_count[suited] > suit->needed);
            ways[way].boards = boards * choose[copies - in_suit];
        }
    }
    for (int way = 0; way < count; way++) {
        uint32_t strengths[MAX_PLAYERS];
        for (int player = 0; player < players; player++) {
            uint32_t flush = flush_strength[suit->held[player] | ways[way].suited];
            strengths[player] = flush > unsuited[player] ? flush : unsuited[player];
        }
        settle(e, players, strengths, ways[way].boards);
        settled += ways[way].boards;
    }
    return settled;
}

static ALWAYS_INLINE void settle_class(const Enumeration *e, int players, const Counts *board, unsigned drawn,
                                       int64_t boards)
{
    uint32_t unsuited[MAX_PLAYERS];
    for (int player = 0; player < players; player++)
        unsuited[player] =
            unsuited_strength(with_rank(with_rank(*board, e->hole_bits[player][0]), e->hole_bits[player][1]), 2);
    for (int i = 0; i < e->suit_count; i++)
        if (rank_count[drawn & e->suits[i].live] >= e->suits[i].needed)
            boards -= settle_flushes(e, players, &e->suits[i], drawn, unsuited);
    settle(e, players, unsuited, boards);
}

static void draw_ranks(Enumeration *e, int lowest, int to_come, const Counts *board, unsigned drawn, int64_t boards)
{
    if (to_come == 0) {
        if (e->players == 2) /* a constant lets the compiler unroll the heads-up loops */
            settle_class(e, 2, board, drawn, boards);
        else
            settle_class(e, e->players, board, drawn, boards);
        return;
    }
    int slot = e->drawn_count++;
    for (int rank = lowest; rank < RANKS; rank++) {
        Counts more = *board;
        e->drawn_ranks[slot] = (uint8_t)rank;
        for (int copies = 1; copies <= to_come && copies <= e->live[rank]; copies++) {
            more = with_rank(more, 1u << rank);
            e->drawn_copies[slot] = (uint8_t)copies;
            draw_ranks(e, rank + 1, to_come - copies, &more, drawn | 1u << rank, boards * CHOOSE[e->live[rank]][copies]);
        }
    }
    e->drawn_count--;
}

static uint64_t take_cards(Enumeration *e, const uint8_t *cards, int count)
{
    uint64_t bits = 0;
    for (int i = 0; i < count; i++) {
        bits |= card_bits[cards[i]];
        e->live[rank_of(cards[i])]--;
    }
    return bits;
}

void enumerate_runouts(const Known *known, const uint8_t *hands, int players, int64_t (*results)[3])
{
    Enumeration e;
    uint64_t held[MAX_PLAYERS];
    int to_come = BOARD - known->board_size;
    e.players = players;
    e.suit_count = e.drawn_count = 0;
    e.results = results;
    memset(e.live, SUITS, sizeof e.live);
    memset(results, 0, (size_t)players * sizeof *results);

    uint64_t board = take_cards(&e, known->board, known->board_size);
    uint64_t gone = board | take_cards(&e, known->dead, known->dead_size);
    for (int player = 0; player < players; player++) {
        held[player] = board | take_cards(&e, hands + 2 * player, 2);
        gone |= held[player];
        for (int i = 0; i < 2; i++)
            e.hole_bits[player][i] = 1u << rank_of(hands[2 * player + i]);
    }
    for (unsigned number = 0; number < SUITS; number++) {
        FlushSuit *suit = &e.suits[e.suit_count];
        int longest = 0;
        for (int player = 0; player < players; player++) {
            suit->held[player] = suit_ranks(held[player], number);
            longest = rank_count[suit->held[player]] > longest ? rank_count[suit->held[player]] : longest;
        }
        suit->live = suit_ranks(~gone, number);
        suit->needed = 5 - longest;
        e.suit_count += suit->needed <= to_come;
    }
    Counts counts = counts_of(board);
    draw_ranks(&e, 0, to_come, &counts, 0, 1);
}
