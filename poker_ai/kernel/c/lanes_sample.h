/* Dealing and settling one block of sampled deals, a deal in each lane.
 *
 * No card is ever redrawn, so a lane uses the same random numbers however many lanes run beside it. A card
 * is drawn as a position among the cards that are left, and the position is then moved up past the cards
 * that were taken earlier. */

enum { MAX_IN_PLAY = 2 * MAX_PLAYERS + BOARD };

/* Doty-Humphrey's SFC64, with a word of its output for every four lanes. */
typedef struct {
    Lanes a, b, c, counter, one;
} LaneGenerator;

LANE_STEP Lanes next_random(LaneGenerator *g)
{
    Lanes result = v_add64(v_add64(g->a, g->b), g->counter);
    g->counter = v_add64(g->counter, g->one);
    g->a = v_xor(g->b, v_shr64(g->b, 11));
    g->b = v_add64(g->c, v_shl64(g->c, 3));
    g->c = v_add64(v_or(v_shl64(g->c, 24), v_shr64(g->c, 40)), result);
    return result;
}

/* The whole part of `bound` times a 32-bit fraction. Sixteen bits would favour some cards by a part in 1,300. */
LANE_STEP Lanes random_below(LaneGenerator *g, Lanes bound)
{
    Lanes high = next_random(g), low = next_random(g);
    Lanes middle = v_xor(v_mul_low(high, bound), v_all(0x8000)); /* offset, to compare as if unsigned */
    Lanes carry = v_gt(middle, v_add(middle, v_mul_high(low, bound)));
    return v_sub(v_mul_high(high, bound), carry);
}

/* The suit is one bit of four, a nibble apart, so that a sum of suits counts each. */
typedef struct {
    Lanes rank_bit, suit;
} LaneCard;

LANE_STEP LaneCard card_of_face(Lanes face)
{
    LaneCard card;
    card.rank_bit = v_bit(v_shr(face, 2));
    card.suit = v_bit(v_shl(v_and(face, v_all(3)), 2));
    return card;
}

/* Fills `cards` with `count` cards: first the ranges' hands, and then random cards. `gone_below` holds
 * each of the block's `gone_faces` minus one. */
LANE_STEP void deal(const Block *block, int trial, LaneGenerator *generator, const Lanes *gone_below, int count,
                    LaneCard *cards)
{
    Lanes below[MAX_IN_PLAY]; /* each card's position among the cards left when it was taken, less one */
    Lanes places[MAX_IN_PLAY], one = v_all(1), left = v_all(DECK - block->gone_count);
    int taken = 0;
    for (; taken < 2 * block->ranges; taken++, left = v_sub(left, one)) {
        Lanes position = places[taken] = v_load(block->range_places[taken] + trial);
        for (int earlier = 0; earlier < taken; earlier++)
            position = v_add(position, v_gt(position, below[earlier]));
        below[taken] = v_sub(position, one);
    }
    for (; taken < count; taken++, left = v_sub(left, one)) {
        Lanes position = random_below(generator, left);
        below[taken] = v_sub(position, one);
        for (int earlier = taken - 1; earlier >= 0; earlier--)
            position = v_sub(position, v_gt(position, below[earlier]));
        places[taken] = position;
    }
    for (int i = 0; i < count; i++) {
        Lanes face = places[i];
        for (int gone = 0; gone < block->gone_count; gone++)
            face = v_sub(face, v_gt(face, gone_below[gone]));
        cards[i] = card_of_face(face);
    }
}

typedef struct {
    LaneCounts counts;
    Lanes suited, suited_count;
} LaneHand;

LANE_STEP void add_card(LaneHand *hand, LaneCard card, Lanes flush_suit)
{
    Lanes follows = v_eq(card.suit, flush_suit);
    v_add_rank(&hand->counts, card.rank_bit);
    hand->suited = v_or(hand->suited, v_and(card.rank_bit, follows));
    hand->suited_count = v_sub(hand->suited_count, follows);
}

/* `cards` has each player's two cards, then the board. Sets `wins[player]` to a mask of the lanes in which
 * that player wins or ties. */
LANE_STEP void find_winners(const LaneCard *cards, int players, Lanes *wins)
{
    const LaneCard *board = cards + 2 * players;
    /* Each nibble starts at 5, so three cards of a suit set its top bit; only one suit can have three. */
    Lanes suit_counts = v_all(0x5555);
    for (int i = 0; i < BOARD; i++)
        suit_counts = v_add(suit_counts, board[i].suit);
    Lanes flush_suit = v_shr(v_and(suit_counts, v_all(0x8888)), 3);

    LaneHand shared = {{v_all(0), v_all(0), v_all(0), v_all(0)}, v_all(0), v_all(0)};
    for (int i = 0; i < BOARD; i++)
        add_card(&shared, board[i], flush_suit);

    LaneStrength hands[MAX_PLAYERS], best = {v_all(0), v_all(0)};
    for (int player = 0; player < players; player++) {
        LaneHand hand = shared;
        add_card(&hand, cards[2 * player], flush_suit);
        add_card(&hand, cards[2 * player + 1], flush_suit);
        hands[player] = v_strength(&hand.counts, hand.suited, hand.suited_count, 2);
        best.major = v_max(best.major, hands[player].major);
    }
    /* Zero the minors of hands with a lower major; a real minor is never zero. */
    for (int player = 0; player < players; player++) {
        hands[player].minor = v_and(hands[player].minor, v_eq(hands[player].major, best.major));
        best.minor = v_max(best.minor, hands[player].minor);
    }
    for (int player = 0; player < players; player++)
        wins[player] = v_eq(hands[player].minor, best.minor);
}

LANE_STEP void count_winners(const Lanes *wins, int players, Lanes counted, Lanes tally[MAX_PLAYERS][MAX_PLAYERS])
{
    Lanes others = v_all(0xFFFF);
    for (int player = 0; player < players; player++)
        others = v_sub(others, v_and(wins[player], counted));
    for (int sharing = 0; sharing < players; sharing++, others = v_sub(others, v_all(1))) {
        Lanes so_many = v_none(others);
        for (int player = 0; player < players; player++)
            tally[player][sharing] = v_sub(tally[player][sharing], v_and(wins[player], so_many));
    }
}

LANE_STEP void play_block_for(const Block *block, int players, Finishes finishes)
{
    static const uint64_t ones[GENERATORS] = {1, 1, 1, 1, 1, 1, 1, 1};
    const int known_cards = 2 * block->known_hands, to_deal = 2 * players + BOARD - block->board_size - known_cards;
    LaneCard cards[MAX_IN_PLAY];
    Lanes gone_below[DECK], wins[MAX_PLAYERS], tally[MAX_PLAYERS][MAX_PLAYERS];
    uint16_t lanes[LANES];

    for (int i = 0; i < known_cards; i++)
        cards[i] = card_of_face(v_all(block->hole_faces[i]));
    for (int i = 0; i < block->board_size; i++)
        cards[known_cards + to_deal + i] = card_of_face(v_all(block->board_faces[i]));
    for (int i = 0; i < block->gone_count; i++)
        gone_below[i] = v_sub(v_all(block->gone_faces[i]), v_all(1));
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = (uint16_t)lane;
    Lanes lane_numbers = v_load(lanes);
    memset(tally, 0, (size_t)players * sizeof *tally);

    for (int stream = 0; stream < STREAMS; stream += LANES) {
        int word = stream / STREAMS_PER_GENERATOR;
        LaneGenerator generator = {v_load64(block->generators[0] + word), v_load64(block->generators[1] + word),
                                   v_load64(block->generators[2] + word), v_load64(ones), v_load64(ones)};
        for (int trial = stream; trial < block->trials; trial += STREAMS) {
            deal(block, trial, &generator, gone_below, to_deal, cards + known_cards);
            find_winners(cards, players, wins);
            count_winners(wins, players, v_gt(v_all(block->trials - trial), lane_numbers), tally);
        }
    }

    for (int player = 0; player < players; player++)
        for (int sharing = 0; sharing < players; sharing++) {
            v_store(lanes, tally[player][sharing]);
            for (int lane = 0; lane < LANES; lane++)
                finishes[player][sharing] += lanes[lane];
        }
}

static TARGET void play_block(const Block *block, Finishes finishes)
{
    if (block->players == 2) /* a constant lets the compiler unroll the heads-up loops */
        play_block_for(block, 2, finishes);
    else
        play_block_for(block, block->players, finishes);
}
