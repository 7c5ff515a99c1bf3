/* The strengths of an array of hands. */

enum { HANDS_AT_ONCE = 256 };

/* Sums each hand's card bits, and splits the sum by suit. A repeated or invalid card leaves too few bits
 * set, which rank_suits detects. */
LANE_STEP void split_suits(const void *cards, int wide, int size, size_t first, size_t count,
                           uint16_t suits[SUITS][HANDS_AT_ONCE])
{
    for (size_t hand = 0; hand < count; hand++) {
        size_t start = (first + hand) * (size_t)size;
        uint64_t bits = 0, high_bits = 0;
        for (int i = 0; i < size; i++) {
            uint64_t card = wide ? ((const uint64_t *)cards)[start + i] : ((const uint8_t *)cards)[start + i];
            high_bits |= card;
            bits += card_bits[(uint8_t)card];
        }
        if (high_bits > UINT8_MAX)
            bits = 0;
        for (int suit = 0; suit < SUITS; suit++)
            suits[suit][hand] = (uint16_t)(bits >> 16 * suit);
    }
}

/* Returns a mask of the lanes that do hold `size` cards. */
LANE_STEP Lanes rank_suits(uint16_t suits[SUITS][HANDS_AT_ONCE], size_t at, int size, int32_t *strengths)
{
    LaneCounts counts = {v_all(0), v_all(0), v_all(0), v_all(0)};
    Lanes suited = v_all(0), longest = v_all(0), held = v_all(0);
    for (int suit = 0; suit < SUITS; suit++) {
        Lanes ranks = v_load(suits[suit] + at), length = v_count(ranks);
        v_add_rank(&counts, ranks);
        suited = v_or(suited, v_and(ranks, v_gt(length, v_all(4))));
        longest = v_max(longest, length);
        held = v_add(held, length);
    }
    v_store_strengths(strengths + at, v_strength(&counts, suited, longest, size - 5));
    return v_eq(held, v_all(size));
}

LANE_STEP size_t strengths_of_size(const void *cards, int wide, int size, size_t count, int32_t *out)
{
    uint16_t suits[SUITS][HANDS_AT_ONCE] = {{0}}, sound[HANDS_AT_ONCE];
    int32_t found[HANDS_AT_ONCE];
    for (size_t first = 0; first < count; first += HANDS_AT_ONCE) {
        size_t batch = count - first < HANDS_AT_ONCE ? count - first : HANDS_AT_ONCE;
        uint16_t all_sound = 1;
        split_suits(cards, wide, size, first, batch, suits);
        for (size_t at = 0; at < batch; at += LANES)
            v_store(sound + at, rank_suits(suits, at, size, found));
        for (size_t hand = 0; hand < batch; hand++)
            all_sound &= sound[hand];
        for (size_t hand = 0; !all_sound; hand++)
            if (!sound[hand])
                return first + hand;
        memcpy(out + first, found, batch * sizeof *found);
    }
    return count;
}

/* Each call has constants of its own, so that the loops over a hand's cards unroll. */
static TARGET size_t strengths(const void *cards, int wide, int size, size_t count, int32_t *out)
{
    if (size == 7)
        return wide ? strengths_of_size(cards, 1, 7, count, out) : strengths_of_size(cards, 0, 7, count, out);
    if (size == 6)
        return wide ? strengths_of_size(cards, 1, 6, count, out) : strengths_of_size(cards, 0, 6, count, out);
    return wide ? strengths_of_size(cards, 1, 5, count, out) : strengths_of_size(cards, 0, 5, count, out);
}
