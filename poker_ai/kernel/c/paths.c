/* Which paths this processor and its operating system can run. */
#include "kernel.h"

#ifdef KERNEL_X86
#ifdef _MSC_VER
#include <immintrin.h>
#include <intrin.h>
#else
#include <cpuid.h>
#endif

typedef struct {
    unsigned eax, ebx, ecx, edx;
} Registers;

static Registers ask_processor(unsigned leaf)
{
    Registers answer;
#ifdef _MSC_VER
    int words[4];
    __cpuidex(words, (int)leaf, 0);
    memcpy(&answer, words, sizeof answer);
#else
    __cpuid_count(leaf, 0, answer.eax, answer.ebx, answer.ecx, answer.edx);
#endif
    return answer;
}

/* The registers that the operating system saves when it switches threads. */
static unsigned saved_registers(void)
{
#if defined(_MSC_VER) && !defined(__clang__)
    return (unsigned)_xgetbv(0);
#else
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

/* From Intel's Software Developer's Manual, under CPUID and XGETBV. */
enum {
    OSXSAVE_AND_AVX = 1 << 27 | 1 << 28,
    AVX2 = 1 << 5,
    YMM_STATE = 0x06,
    ZMM_STATE = 0xE6
};
/* GCC emits VL instructions for BW code, asked or not. Bit 31 does not fit in an enum. */
#define AVX512_F_BW_AND_VL (1u << 16 | 1u << 30 | 1u << 31)

static int has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static int supports(unsigned features, unsigned state)
{
    return ask_processor(0).eax >= 7 && has_all(ask_processor(1).ecx, OSXSAVE_AND_AVX) &&
           has_all(ask_processor(7).ebx, features) && has_all(saved_registers(), state);
}
#endif

int find_paths(const Path *paths[MAX_PATHS])
{
    int count = 0;
#ifdef KERNEL_X86
#ifdef KERNEL_EMULATE_AVX512
    paths[count++] = &avx512_path;
#else
    if (supports(AVX2 | AVX512_F_BW_AND_VL, ZMM_STATE))
        paths[count++] = &avx512_path;
#endif
    if (supports(AVX2, YMM_STATE))
        paths[count++] = &avx2_path;
#endif
    paths[count++] = &portable_path;
    return count;
}
