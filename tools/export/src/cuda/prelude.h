// Printed by `gpupasses-export`. Compile it without contraction, with nvcc or
// with a C compiler. That needs stand-ins for any approximation instructions.

#include <math.h>

typedef unsigned u32;
typedef unsigned long long u64;
typedef unsigned __int128 u128;
typedef int i32;
typedef long long i64;
typedef __int128 i128;
typedef float f32;
typedef double f64;

#ifdef __CUDACC__
#define ROUTINE static inline __device__
#define LEADING_ZEROS(word) __clzll(word)
#define INSTRUCTION(type, name, mnemonic, register)                            \
  ROUTINE type name(type x) {                                                  \
    asm(mnemonic " %0, %0;" : "+" register(x));                                \
    return x;                                                                  \
  }
#else
#define ROUTINE static inline
#define LEADING_ZEROS(word) __builtin_clzll(word)
#define INSTRUCTION(type, name, mnemonic, register) type name(type x);
#endif

#define BIT_CAST(from, to)                                                     \
  ROUTINE to to##_from_##from(from x) {                                        \
    union {                                                                    \
      from before;                                                             \
      to after;                                                                \
    } both = {x};                                                              \
    return both.after;                                                         \
  }
BIT_CAST(f32, u32)
BIT_CAST(u32, f32)
BIT_CAST(f64, u64)
BIT_CAST(u64, f64)

ROUTINE u32 leading_zeros(u128 x) {
  return x >> 64 ? LEADING_ZEROS((u64)(x >> 64))
         : x     ? 64 + LEADING_ZEROS((u64)x)
                 : 128;
}
