/* lanes.h in plain C: eight hands at a time, in loops that a compiler can turn into SSE2 or NEON. */
#include "kernel.h"

#define TARGET
#define PATH portable_path
#define PATH_NAME "portable"
#define LANES 8

/* On a big-endian machine a word's parts land in different lanes, so samples differ but are equally fair. */
typedef union {
    uint16_t lane[LANES];
    uint64_t word[LANES / 4];
} Lanes;

#define EACH_LANE(name, parameters, value)        \
    static ALWAYS_INLINE Lanes name parameters    \
    {                                             \
        Lanes result;                             \
        for (int i = 0; i < LANES; i++)           \
            result.lane[i] = (uint16_t)(value);   \
        return result;                            \
    }

#define EACH_WORD(name, parameters, value)        \
    static ALWAYS_INLINE Lanes name parameters    \
    {                                             \
        Lanes result;                             \
        for (int i = 0; i < LANES / 4; i++)       \
            result.word[i] = (value);             \
        return result;                            \
    }

EACH_LANE(v_load, (const uint16_t *from), from[i])
EACH_LANE(v_all, (unsigned value), value)
EACH_LANE(v_and, (Lanes a, Lanes b), a.lane[i] & b.lane[i])
EACH_LANE(v_or, (Lanes a, Lanes b), a.lane[i] | b.lane[i])
EACH_LANE(v_xor, (Lanes a, Lanes b), a.lane[i] ^ b.lane[i])
EACH_LANE(v_unless, (Lanes mask, Lanes a), ~mask.lane[i] & a.lane[i])
EACH_LANE(v_add, (Lanes a, Lanes b), a.lane[i] + b.lane[i])
EACH_LANE(v_sub, (Lanes a, Lanes b), a.lane[i] - b.lane[i])
EACH_LANE(v_shl, (Lanes a, int bits), a.lane[i] << bits)
EACH_LANE(v_shr, (Lanes a, int bits), a.lane[i] >> bits)
EACH_LANE(v_mul_low, (Lanes a, Lanes b), (uint32_t)a.lane[i] * b.lane[i])
EACH_LANE(v_mul_high, (Lanes a, Lanes b), (uint32_t)a.lane[i] * b.lane[i] >> 16)
EACH_LANE(v_max, (Lanes a, Lanes b), (int16_t)a.lane[i] > (int16_t)b.lane[i] ? a.lane[i] : b.lane[i])
EACH_LANE(v_eq, (Lanes a, Lanes b), -(a.lane[i] == b.lane[i]))
EACH_LANE(v_gt, (Lanes a, Lanes b), -((int16_t)a.lane[i] > (int16_t)b.lane[i]))
EACH_WORD(v_load64, (const uint64_t *from), from[i])
EACH_WORD(v_add64, (Lanes a, Lanes b), a.word[i] + b.word[i])
EACH_WORD(v_shl64, (Lanes a, int bits), a.word[i] << bits)
EACH_WORD(v_shr64, (Lanes a, int bits), a.word[i] >> bits)

static ALWAYS_INLINE void v_store(uint16_t *to, Lanes a) { memcpy(to, a.lane, sizeof a.lane); }

static ALWAYS_INLINE Lanes v_pick(Lanes mask, Lanes yes, Lanes no) { return v_xor(no, v_and(mask, v_xor(yes, no))); }

/* SSE2 cannot shift each lane by its own count, so this multiplies by 2, 4, 16 and 256 as the bits of n say. */
static ALWAYS_INLINE Lanes v_bit(Lanes n)
{
    Lanes one = v_all(1), bit = v_add(v_and(n, one), one);
    bit = v_pick(v_eq(v_and(n, v_all(2)), v_all(0)), bit, v_shl(bit, 2));
    bit = v_pick(v_eq(v_and(n, v_all(4)), v_all(0)), bit, v_shl(bit, 4));
    return v_pick(v_gt(n, v_all(7)), v_shl(bit, 8), bit);
}

static ALWAYS_INLINE Lanes v_count(Lanes a)
{
    a = v_sub(a, v_and(v_shr(a, 1), v_all(0x5555)));
    a = v_add(v_and(a, v_all(0x3333)), v_and(v_shr(a, 2), v_all(0x3333)));
    return v_shr(v_mul_low(v_and(v_add(a, v_shr(a, 4)), v_all(0x0F0F)), v_all(0x0101)), 8);
}

/* Compilers keep four floats in a register only if they are told that those are a vector. */
#if defined(__GNUC__) || defined(__clang__)
typedef float Floats __attribute__((vector_size(16), may_alias, aligned(4)));
typedef int32_t Bits __attribute__((vector_size(16)));
#define WHERE(holds, yes, no) ((Floats)(((holds) & (Bits)(yes)) | (~(holds) & (Bits)(no))))
#define SPREAD(value) ((Floats){value, value, value, value})
#else
typedef float Floats;
#define WHERE(holds, yes, no) ((holds) ? (yes) : (no))
#define SPREAD(value) (value)
#endif
enum { PARTS = ROW * sizeof(float) / sizeof(Floats) };

typedef struct {
    Floats part[PARTS];
} Row;
enum { HEAD_ROWS = 1, HEAD_OUTPUTS = 2 };

#define EACH_PART(name, parameters, value)        \
    static ALWAYS_INLINE Row name parameters      \
    {                                             \
        Row result;                               \
        for (int i = 0; i < PARTS; i++)           \
            result.part[i] = (value);             \
        return result;                            \
    }

EACH_PART(r_load, (const float *from), ((const Floats *)from)[i])
EACH_PART(r_all, (float value), SPREAD(value))
EACH_PART(r_add, (Row a, Row b), a.part[i] + b.part[i])
EACH_PART(r_sub, (Row a, Row b), a.part[i] - b.part[i])
EACH_PART(r_mul, (Row a, Row b), a.part[i] * b.part[i])
EACH_PART(r_div, (Row a, Row b), a.part[i] / b.part[i])
EACH_PART(r_max, (Row a, Row b), WHERE(a.part[i] > b.part[i], a.part[i], b.part[i]))
EACH_PART(r_one_if_less, (Row a, Row b), WHERE(a.part[i] < b.part[i], SPREAD(1.0f), SPREAD(0.0f)))

static ALWAYS_INLINE void r_store(float *to, Row a)
{
    for (int i = 0; i < PARTS; i++)
        ((Floats *)to)[i] = a.part[i];
}

static void r_transpose(float *tile)
{
    float before[TILE];
    memcpy(before, tile, sizeof before);
    for (int row = 0; row < ROW; row++)
        for (int column = 0; column < ROW; column++)
            tile[row * ROW + column] = before[column * ROW + row];
}

#include "lanes.h"
