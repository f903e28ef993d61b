// Stand-ins for NVIDIA's approximation instructions. They have the instructions' special cases
// and errors of about their size, but not their exact bits.

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

int has_approximated;

static float flushed(float x) {
  return fabsf(x) < FLT_MIN ? copysignf(0, x) : x;
}

// Up to 1 ULP off.
static float truncated(double exact) {
  has_approximated = 1;
  float nearest = exact;
  return fabs(nearest) > fabs(exact) && isfinite(nearest)
             ? nextafterf(nearest, 0)
             : nearest;
}

static double high_word(double x) {
  has_approximated = 1;
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  bits &= 0xffffffff00000000;
  memcpy(&x, &bits, sizeof bits);
  return fabs(x) < DBL_MIN ? copysign(0, x) : x;
}

float ex2_approx_f32(float x) { return truncated(exp2(x)); }
float lg2_approx_f32(float x) { return truncated(log2(x)); }
float ex2_approx_ftz_f32(float x) { return flushed(ex2_approx_f32(x)); }
float lg2_approx_ftz_f32(float x) { return lg2_approx_f32(flushed(x)); }
float rcp_approx_ftz_f32(float x) {
  return flushed(truncated(1.0 / flushed(x)));
}
float sqrt_approx_ftz_f32(float x) { return truncated(sqrt(flushed(x))); }
float rsqrt_approx_ftz_f32(float x) { return truncated(1 / sqrt(flushed(x))); }
double rcp_approx_ftz_f64(double x) { return high_word(1 / high_word(x)); }
double rsqrt_approx_ftz_f64(double x) {
  return high_word(1 / sqrt(high_word(x)));
}
float cvt_sat_f32_f32(float x) { return fminf(fmaxf(x, 0), 1); }
