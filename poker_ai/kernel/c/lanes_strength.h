/* The vector version of strength.h, with no branches and no tables. */

typedef struct {
    Lanes once, twice, thrice, four_times;
} LaneCounts;

typedef struct {
    Lanes major, minor;
} LaneStrength;

LANE_STEP Lanes v_none(Lanes a) { return v_eq(a, v_all(0)); }

LANE_STEP Lanes v_without_lowest(Lanes ranks) { return v_and(ranks, v_sub(ranks, v_all(1))); }

LANE_STEP Lanes v_without_lowest_unless_last(Lanes ranks)
{
    Lanes rest = v_without_lowest(ranks);
    return v_pick(v_none(rest), ranks, rest);
}

LANE_STEP void v_add_rank(LaneCounts *counts, Lanes rank_bit)
{
    counts->four_times = v_or(counts->four_times, v_and(counts->thrice, rank_bit));
    counts->thrice = v_or(counts->thrice, v_and(counts->twice, rank_bit));
    counts->twice = v_or(counts->twice, v_and(counts->once, rank_bit));
    counts->once = v_or(counts->once, rank_bit);
}

LANE_STEP Lanes v_best_run(Lanes ranks)
{
    Lanes low_ace_too = v_or(v_shl(ranks, 1), v_shr(ranks, 12));
    Lanes runs = v_and(low_ace_too, v_shr(low_ace_too, 1));
    runs = v_and(v_and(runs, v_shr(runs, 2)), v_shr(low_ace_too, 4));
    return v_unless(v_shr(runs, 1), runs);
}

/* `suited` is the ranks of the one suit that might make a flush, and `suited_count` is how many they are. */
LANE_STEP LaneStrength v_strength(const LaneCounts *counts, Lanes suited, Lanes suited_count, int spare)
{
    Lanes higher_pairs = v_without_lowest(counts->twice);
    Lanes under_two_pairs = v_none(higher_pairs), no_trips = v_none(counts->thrice);
    Lanes no_quads = v_none(counts->four_times);

    Lanes made = v_pick(v_none(v_without_lowest(higher_pairs)), counts->twice, higher_pairs);
    made = v_pick(no_trips, made, v_without_lowest_unless_last(counts->thrice));
    made = v_pick(no_quads, made, counts->four_times);

    Lanes floor = v_pick(no_trips, v_unless(under_two_pairs, v_all(TWO_PAIR)),
                         v_pick(under_two_pairs, v_all(TRIPS), v_all(FULL_HOUSE)));
    floor = v_pick(no_quads, floor, v_all(QUADS));

    Lanes kickers = v_xor(v_pick(v_eq(floor, v_all(FULL_HOUSE)), counts->twice, counts->once), made);
    Lanes flush_ranks = suited;
    for (int dropped = 0; dropped < spare; dropped++) {
        kickers = v_without_lowest_unless_last(kickers);
        flush_ranks = v_and(flush_ranks, v_add(flush_ranks, v_gt(suited_count, v_all(5 + dropped))));
    }

    Lanes flush = v_gt(suited_count, v_all(4));
    Lanes run = v_best_run(v_pick(flush, suited, counts->once)), no_run = v_none(run);
    LaneStrength strength;
    strength.major = v_pick(no_run, v_pick(flush, v_all(FLUSH), v_add(floor, made)),
                            v_pick(flush, v_all(STRAIGHT_FLUSH), v_all(STRAIGHT)));
    strength.minor = v_pick(no_run, v_pick(flush, flush_ranks, kickers), run);
    return strength;
}

LANE_STEP void v_store_strengths(int32_t *__restrict to, LaneStrength strength)
{
    uint16_t major[LANES], minor[LANES];
    v_store(major, strength.major);
    v_store(minor, strength.minor);
    for (int lane = 0; lane < LANES; lane++)
        to[lane] = (int32_t)((uint32_t)major[lane] << 16 | minor[lane]);
}
