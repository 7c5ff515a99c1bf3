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

#include "lanes.h"
#endif
