/* AVX-512 for a processor without it: SIMDe, and the three instructions that its version 0.7 lacks. */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef union {
    simde__m512i whole;
    int16_t with_sign[32];
    uint16_t plain[32];
} Words;

#define COMPARISON(name, is)                                              \
    static inline uint32_t name(simde__m512i a, simde__m512i b)           \
    {                                                                     \
        Words x = {a}, y = {b};                                           \
        uint32_t mask = 0;                                                \
        for (int i = 0; i < 32; i++)                                      \
            mask |= (uint32_t)(x.with_sign[i] is y.with_sign[i]) << i;    \
        return mask;                                                      \
    }

#ifndef _mm512_cmpeq_epi16_mask
COMPARISON(_mm512_cmpeq_epi16_mask, ==)
#endif
#ifndef _mm512_cmpgt_epi16_mask
COMPARISON(_mm512_cmpgt_epi16_mask, >)
#endif
#ifndef _mm512_mulhi_epu16
static inline simde__m512i _mm512_mulhi_epu16(simde__m512i a, simde__m512i b)
{
    Words x = {a}, y = {b};
    for (int i = 0; i < 32; i++)
        x.plain[i] = (uint16_t)((uint32_t)x.plain[i] * y.plain[i] >> 16);
    return x.whole;
}
#endif
