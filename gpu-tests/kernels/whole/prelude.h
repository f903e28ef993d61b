// Precedes each source here. nvcc includes CUDA's headers by itself. For clang
// this declares the little that the kernels use of them, so that it needs no
// SDK.
#ifdef __clang__
#include <__clang_cuda_builtin_vars.h>
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))

// As in clang's own headers, a math function forwards to libdevice.
#define FORWARD(result, name, parameters, arguments)                           \
  extern "C" __device__ result __nv_##name parameters;                         \
  static __device__ __attribute__((always_inline)) result name parameters {    \
    return __nv_##name arguments;                                              \
  }
#define UNARY(name)                                                            \
  FORWARD(double, name, (double x), (x))                                       \
  FORWARD(float, name##f, (float x), (x))
#define BINARY(name)                                                           \
  FORWARD(double, name, (double x, double y), (x, y))                          \
  FORWARD(float, name##f, (float x, float y), (x, y))
UNARY(cos)
UNARY(erfc)
UNARY(exp)
UNARY(log)
UNARY(log2)
UNARY(rsqrt)
UNARY(sin)
UNARY(tan)
UNARY(tanh)
BINARY(fmax)
BINARY(pow)
FORWARD(double, sqrt, (double x), (x))
FORWARD(int, min, (int x, int y), (x, y))
FORWARD(int, max, (int x, int y), (x, y))
FORWARD(void, sincosf, (float x, float *sine, float *cosine), (x, sine, cosine))
// Correctly rounded, as nvcc's is. clang's default is approximate.
#define sqrtf __builtin_sqrtf
#define atomicCAS __nvvm_atom_cas_gen_i
#define __float_as_int(x) __builtin_bit_cast(int, x)
#endif

#define KERNEL extern "C" __global__ void
#define THREAD int(blockIdx.x * blockDim.x + threadIdx.x)
#define OUT *__restrict__
#define IN const *__restrict__

using u8 = unsigned char;
using u32 = unsigned;
using u64 = unsigned long long;
using i64 = long long;

constexpr int BLOCK = 256;
constexpr double PI = 3.141592653589793;

static __device__ int clamp(int x, int low, int high) {
  return min(max(x, low), high);
}
