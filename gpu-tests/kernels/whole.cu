// The CUDA twins of whole.ll.
#include <cuda_fp16.h>

#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL black_scholes(double *__restrict__ prices,
                     const double *__restrict__ spots,
                     const double *__restrict__ strikes,
                     const double *__restrict__ terms) {
  double spot = spots[THREAD], strike = strikes[THREAD], years = terms[THREAD];
  double spread = 0.25 * sqrt(years);
  double d1 = (log(spot / strike) + 0.09375 * years) / spread;
  double n1 = erfc(d1 * -0.7071067811865476),
         n2 = erfc((d1 - spread) * -0.7071067811865476);
  prices[THREAD] = 0.5 * (spot * n1 - strike * exp(-0.0625 * years) * n2);
}

struct alignas(16) half8 {
  half2 pairs[4];
};

KERNEL gelu(half8 *__restrict__ outputs, const half8 *__restrict__ inputs) {
  half8 values = inputs[THREAD];
  for (half2 &x : values.pairs) {
    half2 slope = __hfma2(x * x, __float2half2_rn(0.035677f),
                          __float2half2_rn(0.797885f));
    half2 midpoint = x * __float2half2_rn(0.5f);
    x = __hfma2(midpoint, h2tanh(x * slope), midpoint);
  }
  outputs[THREAD] = values;
}

KERNEL n_body(float4 *__restrict__ pulls, const float4 *__restrict__ bodies,
              unsigned count) {
  float4 self = bodies[THREAD], pull = {};
  unsigned index = 0;
  do {
    float4 other = bodies[index];
    float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
    float force =
        other.w * powf(0.015625f + dx * dx + dy * dy + dz * dz, -1.5f);
    pull.x += force * dx;
    pull.y += force * dy;
    pull.z += force * dz;
  } while (++index < count);
  pulls[THREAD] = pull;
}
