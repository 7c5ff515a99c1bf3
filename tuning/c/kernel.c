/* The kernel's best path for this machine. */
#if defined(__AVX512BW__) && defined(__AVX512VL__)
#include "path_avx512.c"
#elif defined(__AVX2__)
#include "path_avx2.c"
#else
#include "path_portable.c"
#endif

const Path *const fastest_path = &PATH;
