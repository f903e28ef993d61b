// Compares the expansions in values.ll with the C library's powl.

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>

double power_f64(double, int), power_f64_i64(double, long long);
float power_f32(float, int), power_f32_i8(float, int);
float power_f16_last_lane(float, int);
double power_31(double), power_minus_6(double), power_most_negative(double);

static int checked, wrong;

struct format {
  long double epsilon, smallest, largest;
};
static const struct format f16 = {0x1p-10, 0x1p-24, 65520},
                           f32 = {FLT_EPSILON, FLT_MIN, FLT_MAX},
                           f64 = {DBL_EPSILON, DBL_MIN, DBL_MAX};

static void check(struct format type, long double x, long long n, double got) {
  // glibc's powl takes this one exponent for positive when the base is -inf.
  long double exact = n == LLONG_MIN ? pow(x, n) : powl(x, n);
  // Half computes in float and rounds once; the others round at each step.
  long double steps = type.epsilon == f16.epsilon ? 1 : fabsl(n);
  long double slack = fminl(steps * type.epsilon, 1e-3) * fabsl(exact);
  int right;
  if (isnan(exact))
    right = isnan(got);
  else if (!signbit(exact) != !signbit(got))
    right = 0;
  else if (fabsl(exact) > type.largest)
    right = isinf(got);
  else
    right = fabsl(got - exact) <= slack + type.smallest;
  checked++;
  wrong += !right;
  if (!right)
    printf("powi(%Lg, %lld) is %g, not %Lg\n", x, n, got, exact);
}

int main(void) {
  const double bases[] = {0,   -0.0, 1,        -1,        2,
                          -2,  0.5,  -0.75,    1.25,      -1.25,
                          3.5, -10,  INFINITY, -INFINITY, NAN};
  const int extremes[] = {INT_MIN, INT_MIN + 1, INT_MAX - 1, INT_MAX};
  for (unsigned i = 0; i < sizeof bases / sizeof *bases; i++) {
    double x = bases[i];
    for (int n = -128; n < 128; n++) {
      check(f64, x, n, power_f64(x, n));
      check(f32, x, n, power_f32(x, n));
      check(f32, x, n, power_f32_i8(x, n));
      check(f16, x, n, power_f16_last_lane(x, n));
    }
    for (int j = 0; j < 4; j++) {
      check(f64, x, extremes[j], power_f64(x, extremes[j]));
      check(f32, x, extremes[j], power_f32(x, extremes[j]));
    }
    check(f64, x, LLONG_MIN, power_f64_i64(x, LLONG_MIN));
    check(f64, x, LLONG_MAX, power_f64_i64(x, LLONG_MAX));
    check(f64, x, 31, power_31(x));
    check(f64, x, -6, power_minus_6(x));
    check(f64, x, INT_MIN, power_most_negative(x));
  }
  printf("%d checked, %d wrong\n", checked, wrong);
  return wrong != 0;
}
