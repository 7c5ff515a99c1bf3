/* The x86 vector instructions, declared whatever processor the compiler was told to build for. */
#ifndef INTRINSICS_H
#define INTRINSICS_H

#include <immintrin.h>

/* In MSVC mode, an older Clang's immintrin.h omits the instruction sets that /arch does not name. Keep
 * this order: each header needs those above it. */
#if defined(_MSC_VER) && defined(__clang__)
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <avx512fintrin.h>
#include <avx512bwintrin.h>
#endif

#endif
