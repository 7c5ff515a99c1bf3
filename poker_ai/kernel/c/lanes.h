/* The work that runs a hand in each 16-bit lane of a vector, written once for every path.
 *
 * A path_*.c file defines PATH, PATH_NAME, TARGET, LANES, the type Lanes and these, then includes this file:
 *
 *   v_load, v_store, v_all (one value in every lane)
 *   v_and, v_or, v_xor, v_unless(mask, a) (a where the mask is clear), v_shl, v_shr
 *   v_add, v_sub, v_mul_low, v_mul_high (unsigned), v_max (signed)
 *   v_eq, v_gt (signed), which give a mask: all ones, that is -1, where true; v_pick(mask, yes, no)
 *   v_bit(n) (1 << n), v_count (of set bits)
 *   v_load64, v_add64, v_shl64, v_shr64, on four lanes as one word
 *
 * For the solver and the networks it also defines the type Row, of 16 floats; how many rows of
 * holdings and how many outputs a network's head works on at once, HEAD_ROWS and HEAD_OUTPUTS; and these:
 *
 *   r_load, r_store, r_all, r_add, r_sub, r_mul, r_div, r_max (a if it is the greater, else b)
 *   r_one_if_less (1 where a < b, else 0); r_transpose (16 rows, in place)
 */
#include <math.h>

#include "strength.h"

#define LANE_STEP static ALWAYS_INLINE TARGET

#include "lanes_strength.h"

#include "lanes_hands.h"
#include "lanes_network.h"
#include "lanes_rank.h"
#include "lanes_sample.h"
#include "lanes_solve.h"
#include "lanes_sweep.h"

const Path PATH = {PATH_NAME, strengths, play_block, rank_runouts, sweep, solver_pass, run_network};
