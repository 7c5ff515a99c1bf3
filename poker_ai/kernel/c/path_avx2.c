/* lanes.h on AVX2: sixteen hands at a time. */
#include "kernel.h"

#ifdef KERNEL_X86
#include "intrinsics.h"

#if defined(__GNUC__) || defined(__clang__)
#define TARGET __attribute__((target("avx2")))
#else
#define TARGET
#endif

#define PATH avx2_path
#define PATH_NAME "avx2"
#define LANES 16
typedef __m256i Lanes;

#define v_load(from) _mm256_loadu_si256((const __m256i *)(from))
#define v_store(to, a) _mm256_storeu_si256((__m256i *)(to), a)
#define v_all(value) _mm256_set1_epi16((short)(value))
#define v_and _mm256_and_si256
#define v_or _mm256_or_si256
#define v_xor _mm256_xor_si256
#define v_unless _mm256_andnot_si256
#define v_add _mm256_add_epi16
#define v_sub _mm256_sub_epi16
#define v_shl _mm256_slli_epi16
#define v_shr _mm256_srli_epi16
#define v_mul_low _mm256_mullo_epi16
#define v_mul_high _mm256_mulhi_epu16
#define v_max _mm256_max_epi16
#define v_eq _mm256_cmpeq_epi16
#define v_gt _mm256_cmpgt_epi16
#define v_pick(mask, yes, no) _mm256_blendv_epi8(no, yes, mask)
#define v_add64 _mm256_add_epi64
#define v_shl64 _mm256_slli_epi64
#define v_shr64 _mm256_srli_epi64
#define v_load64 v_load

/* Each byte of a lane looks up its own half of the answer. */
static ALWAYS_INLINE TARGET Lanes v_bit(Lanes n)
{
    const Lanes bits = _mm256_broadcastsi128_si256(_mm_setr_epi8(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0));
    return _mm256_shuffle_epi8(bits, v_xor(v_mul_low(n, v_all(0x0101)), v_all(0x0800)));
}

static ALWAYS_INLINE TARGET Lanes v_count(Lanes a)
{
    const Lanes counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    Lanes low = _mm256_shuffle_epi8(counts, v_and(a, v_all(0x0F0F)));
    Lanes high = _mm256_shuffle_epi8(counts, v_and(v_shr(a, 4), v_all(0x0F0F)));
    return _mm256_maddubs_epi16(v_add(low, high), v_all(0x0101));
}

typedef struct {
    __m256 low, high;
} Row;
enum { HEAD_ROWS = 1, HEAD_OUTPUTS = 4 };

#define EACH_HALF(name, parameters, low, high)       \
    static ALWAYS_INLINE TARGET Row name parameters  \
    {                                                \
        Row result = {low, high};                    \
        return result;                               \
    }
#define BOTH_HALVES(name, work) EACH_HALF(name, (Row a, Row b), work(a.low, b.low), work(a.high, b.high))
#define one_if_less(a, b) _mm256_and_ps(_mm256_cmp_ps(a, b, _CMP_LT_OQ), _mm256_set1_ps(1))

EACH_HALF(r_load, (const float *from), _mm256_loadu_ps(from), _mm256_loadu_ps(from + 8))
EACH_HALF(r_all, (float value), _mm256_set1_ps(value), _mm256_set1_ps(value))
BOTH_HALVES(r_add, _mm256_add_ps)
BOTH_HALVES(r_sub, _mm256_sub_ps)
BOTH_HALVES(r_mul, _mm256_mul_ps)
BOTH_HALVES(r_div, _mm256_div_ps)
BOTH_HALVES(r_max, _mm256_max_ps)
BOTH_HALVES(r_one_if_less, one_if_less)

static ALWAYS_INLINE TARGET void r_store(float *to, Row a)
{
    _mm256_storeu_ps(to, a.low);
    _mm256_storeu_ps(to + 8, a.high);
}

/* Four columns of eight rows become four rows. The loads do the work of crossing the halves of a vector. */
static ALWAYS_INLINE TARGET void transpose_part(const float *from, __m256 to[4])
{
    __m256 rows[4], pairs[4];
    for (int i = 0; i < 4; i++)
        rows[i] = _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(from + i * ROW)),
                                       _mm_loadu_ps(from + (i + 4) * ROW), 1);
    for (int i = 0; i < 2; i++) {
        pairs[i] = _mm256_shuffle_ps(rows[2 * i], rows[2 * i + 1], 0x44);
        pairs[i + 2] = _mm256_shuffle_ps(rows[2 * i], rows[2 * i + 1], 0xEE);
    }
    for (int i = 0; i < 2; i++) {
        to[2 * i] = _mm256_shuffle_ps(pairs[2 * i], pairs[2 * i + 1], 0x88);
        to[2 * i + 1] = _mm256_shuffle_ps(pairs[2 * i], pairs[2 * i + 1], 0xDD);
    }
}

static ALWAYS_INLINE TARGET void transpose_quarter(const float *from, __m256 to[8])
{
    transpose_part(from, to);
    transpose_part(from + 4, to + 4);
}

static ALWAYS_INLINE TARGET void store_quarter(float *to, const __m256 rows[8])
{
    for (int i = 0; i < 8; i++)
        _mm256_storeu_ps(to + i * ROW, rows[i]);
}

static TARGET void r_transpose(float *tile)
{
    float *right = tile + 8, *below = tile + 8 * ROW;
    __m256 one[8], other[8];
    transpose_quarter(tile, one);
    store_quarter(tile, one);
    transpose_quarter(below + 8, one);
    store_quarter(below + 8, one);
    transpose_quarter(right, one);
    transpose_quarter(below, other);
    store_quarter(below, one);
    store_quarter(right, other);
}

#include "lanes.h"
#endif
