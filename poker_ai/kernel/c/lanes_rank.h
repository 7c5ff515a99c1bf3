/* Putting every holding in order of strength, once for each runout.
 *
 * Only one suit can make a flush on a given board, so a card matters by its kind alone: its rank, and
 * whether it is of that suit. That leaves at most 136 classes to rank in place of 1,081 holdings. */

enum {
    RANK_PAIRS = 91,
    RANK_PAIR_SLOTS = 96, /* a whole number of vectors */
    CLASS_SLOTS = 160,
    SUITED_KIND = RANKS,  /* added to the rank */
    DEAD_KIND = 2 * RANKS,
    KIND_SLOTS = 32
};

typedef struct {
    uint16_t low_bits[RANK_PAIR_SLOTS], high_bits[RANK_PAIR_SLOTS];
    uint8_t low_ranks[RANK_PAIRS], high_ranks[RANK_PAIRS];
} RankPairs;

typedef uint8_t KindLevels[KIND_SLOTS][KIND_SLOTS];

/* Numbers the strengths from 1 with no gap. Counting the weaker ones has no branch, and so beats a sort. */
LANE_STEP void number_in_order(int32_t strengths[CLASS_SLOTS], int count, uint8_t levels[CLASS_SLOTS])
{
    uint8_t level_at[CLASS_SLOTS] = {0}, level = 0;
    int32_t weaker[CLASS_SLOTS];
    for (int i = count; i < CLASS_SLOTS; i++)
        strengths[i] = 0;
    for (int first = 0; first < count; first += 32) {
        int32_t some[32] = {0};
        for (int other = 0; other < count; other++)
            for (int i = 0; i < 32; i++)
                some[i] += strengths[other] < strengths[first + i];
        memcpy(weaker + first, some, sizeof some);
    }
    for (int i = 0; i < count; i++)
        level_at[weaker[i]] = 1;
    for (int place = 0; place < count; place++)
        level_at[place] = level = (uint8_t)(level + level_at[place]);
    for (int i = 0; i < count; i++)
        levels[i] = level_at[weaker[i]];
}

LANE_STEP void rank_kinds(const RankPairs *pairs, Counts board, int spare, unsigned suited, KindLevels kind_levels)
{
    int32_t strengths[CLASS_SLOTS];
    uint8_t levels[CLASS_SLOTS], flush_class[RANKS][RANKS];
    int count = RANK_PAIRS, board_flush = rank_count[suited] == 5;

    for (int at = 0; at < RANK_PAIR_SLOTS; at += LANES) {
        LaneCounts counts = {v_all(board.once), v_all(board.twice), v_all(board.thrice), v_all(board.four_times)};
        v_add_rank(&counts, v_load(pairs->low_bits + at));
        v_add_rank(&counts, v_load(pairs->high_bits + at));
        v_store_strengths(strengths + at, v_strength(&counts, v_all(suited), v_all(board_flush ? 5 : 0), spare));
    }
    /* Add a class for each flush. Two different ranks stand for two suited hole cards, and the same rank
     * twice stands for one. Class 0 means no flush. */
    for (int pair = 0; suited && pair < RANK_PAIRS; pair++) {
        unsigned held = (unsigned)pairs->low_bits[pair] | pairs->high_bits[pair];
        uint32_t flush = held & suited ? 0 : flush_strength[suited | held];
        strengths[count] = (int32_t)flush;
        flush_class[pairs->low_ranks[pair]][pairs->high_ranks[pair]] = (uint8_t)(flush ? count : 0);
        count += flush != 0;
    }
    number_in_order(strengths, count, levels);

    for (int pair = 0; pair < RANK_PAIRS; pair++) {
        int low = pairs->low_ranks[pair], high = pairs->high_ranks[pair];
        kind_levels[low][high] = kind_levels[high][low] = levels[pair];
        if (suited) {
            int low_only = flush_class[low][low], high_only = flush_class[high][high], both = flush_class[low][high];
            int suited_low = SUITED_KIND + low, suited_high = SUITED_KIND + high;
            kind_levels[suited_low][high] = kind_levels[high][suited_low] = levels[low_only ? low_only : pair];
            kind_levels[low][suited_high] = kind_levels[suited_high][low] = levels[high_only ? high_only : pair];
            kind_levels[suited_low][suited_high] = kind_levels[suited_high][suited_low] = levels[both];
        }
    }
}

LANE_STEP void list_rank_pairs(RankPairs *pairs)
{
    int pair = 0;
    memset(pairs, 0, sizeof *pairs);
    for (int high = 0; high < RANKS; high++)
        for (int low = 0; low <= high; low++, pair++) {
            pairs->low_ranks[pair] = (uint8_t)low;
            pairs->high_ranks[pair] = (uint8_t)high;
            pairs->low_bits[pair] = (uint16_t)(1 << low);
            pairs->high_bits[pair] = (uint16_t)(1 << high);
        }
}

static TARGET void rank_runouts(const uint8_t *board, int board_size, const uint8_t *runouts, int runout_size,
                                Ranking *ranking)
{
    const uint8_t *holdings = ranking->holdings;
    const size_t holding_count = ranking->holding_count;
    RankPairs pairs;
    KindLevels kind_levels = {{0}};
    uint8_t plain_kinds[DECK], kinds[DECK];
    Counts last_counts = {0, 0, 0, 0};
    unsigned last_suited = 0;

    list_rank_pairs(&pairs);
    for (unsigned card = 0; card < DECK; card++)
        plain_kinds[card] = (uint8_t)rank_of(card);

    for (size_t runout = 0; runout < ranking->runout_count; runout++) {
        uint8_t cards[BOARD], *__restrict levels = ranking->levels + runout * holding_count;
        int size = board_size + runout_size;
        uint64_t bits = 0;
        unsigned suited = 0;
        for (int i = 0; i < size; i++) {
            cards[i] = i < board_size ? board[i] : runouts[runout * (size_t)runout_size + (size_t)(i - board_size)];
            bits |= card_bits[cards[i]];
        }

        memcpy(kinds, plain_kinds, sizeof kinds);
        for (unsigned suit = 0; suit < SUITS; suit++)
            if (rank_count[suit_ranks(bits, suit)] >= 3) {
                suited = suit_ranks(bits, suit);
                for (unsigned card = suit * RANKS; card < (suit + 1) * RANKS; card++)
                    kinds[card] += SUITED_KIND;
            }
        for (int i = 0; i < size; i++)
            kinds[cards[i]] = DEAD_KIND;

        /* Runouts that differ only in suits that make no flush rank the kinds alike. */
        Counts counts = counts_of(bits);
        if (suited != last_suited || memcmp(&counts, &last_counts, sizeof counts))
            rank_kinds(&pairs, counts, size - 3, suited, kind_levels);
        last_suited = suited;
        last_counts = counts;

        for (size_t i = 0; i < holding_count; i++)
            levels[i] = kind_levels[kinds[holdings[2 * i]]][kinds[holdings[2 * i + 1]]];
    }
}
