#include <float.h>
#include <stdarg.h>

/* HOT is for the steps of a success, and COLD for what only a failure runs. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define XYZ_HOT static inline __attribute__((always_inline))
#define XYZ_COLD static __attribute__((cold, noinline, unused))
#else
#define XYZ_HOT static inline
#define XYZ_COLD static inline
#endif

// @helper UNROLLED
/* Goes before a short loop, so that its indices and bits become constants. */
#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__OPTIMIZE_SIZE__)
#define XYZ_UNROLLED _Pragma("GCC unroll 8")
#else
#define XYZ_UNROLLED
#endif

// @helper FLAT
/* Inlines all that a function calls, so that a small value can be built in registers. */
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define XYZ_FLAT __attribute__((flatten))
#else
#define XYZ_FLAT
#endif

/* Says that no byte which is written can be part of the cursor, so it can stay in registers. */
#if defined(__GNUC__) || defined(_MSC_VER)
#define XYZ_RESTRICT __restrict
#else
#define XYZ_RESTRICT
#endif

// @helper double
#if DBL_MANT_DIG != 53
#error "an exported type holds an f64, and this compiler's double is not 64 bits wide"
#endif
