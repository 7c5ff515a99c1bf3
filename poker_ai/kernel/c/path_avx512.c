/* lanes.h on AVX-512 (F, BW and VL): thirty-two hands at a time. */
#include "kernel.h"

#ifdef KERNEL_X86
#ifdef KERNEL_EMULATE_AVX512 /* lets the tests run this file on a processor without it */
#include <emulated_avx512.h>
#else
#include "intrinsics.h"
#endif

#if (defined(__GNUC__) || defined(__clang__)) && !defined(KERNEL_EMULATE_AVX512)
#define TARGET __attribute__((target("avx2,avx512f,avx512bw")))
#else
#define TARGET
#endif

#define PATH avx512_path
#define PATH_NAME "avx512"
#define LANES 32
typedef __m512i Lanes;

#define v_load(from) _mm512_loadu_si512((const void *)(from))
#define v_store(to, a) _mm512_storeu_si512((void *)(to), a)
#define v_all(value) _mm512_set1_epi16((short)(value))
#define v_and _mm512_and_si512
#define v_or _mm512_or_si512
#define v_xor _mm512_xor_si512
#define v_unless _mm512_andnot_si512
#define v_add _mm512_add_epi16
#define v_sub _mm512_sub_epi16
#define v_shl _mm512_slli_epi16
#define v_shr _mm512_srli_epi16
#define v_mul_low _mm512_mullo_epi16
#define v_mul_high _mm512_mulhi_epu16
#define v_max _mm512_max_epi16
#define v_eq(a, b) _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(a, b))
#define v_gt(a, b) _mm512_movm_epi16(_mm512_cmpgt_epi16_mask(a, b))
#define v_pick(mask, yes, no) _mm512_ternarylogic_epi32(mask, yes, no, 0xCA)
#define v_add64 _mm512_add_epi64
#define v_shl64 _mm512_slli_epi64
#define v_shr64 _mm512_srli_epi64
#define v_load64 v_load
#define v_bit(n) _mm512_sllv_epi16(v_all(1), n)

static ALWAYS_INLINE TARGET Lanes v_count(Lanes a)
{
    const Lanes counts = _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    Lanes low = _mm512_shuffle_epi8(counts, v_and(a, v_all(0x0F0F)));
    Lanes high = _mm512_shuffle_epi8(counts, v_and(v_shr(a, 4), v_all(0x0F0F)));
    return _mm512_maddubs_epi16(v_add(low, high), v_all(0x0101));
}

typedef __m512 Row;
enum { HEAD_ROWS = 2, HEAD_OUTPUTS = 8 };

#define r_load _mm512_loadu_ps
#define r_store _mm512_storeu_ps
#define r_all _mm512_set1_ps
#define r_add _mm512_add_ps
#define r_sub _mm512_sub_ps
#define r_mul _mm512_mul_ps
#define r_div _mm512_div_ps
#define r_max _mm512_max_ps
#define r_one_if_less(a, b) _mm512_maskz_mov_ps(_mm512_cmp_ps_mask(a, b, _CMP_LT_OQ), r_all(1))

/* Riffling the first half of the rows into the second, four times, is a transposition. */
static ALWAYS_INLINE TARGET void riffle(const Row from[ROW], Row to[ROW])
{
    const Lanes low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const Lanes high = _mm512_add_epi32(low, _mm512_set1_epi32(ROW / 2));
    for (int i = 0; i < ROW / 2; i++) {
        to[2 * i] = _mm512_permutex2var_ps(from[i], low, from[i + ROW / 2]);
        to[2 * i + 1] = _mm512_permutex2var_ps(from[i], high, from[i + ROW / 2]);
    }
}

static TARGET void r_transpose(float *tile)
{
    Row rows[ROW], riffled[ROW];
    for (int i = 0; i < ROW; i++)
        rows[i] = r_load(tile + i * ROW);
    riffle(rows, riffled);
    riffle(riffled, rows);
    riffle(rows, riffled);
    riffle(riffled, rows);
    for (int i = 0; i < ROW; i++)
        r_store(tile + i * ROW, rows[i]);
}

#include "lanes.h"
#endif
