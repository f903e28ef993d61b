// Compares the complex functions with the C library's long double ones.
// every_complex.py defines EACH_UNARY.

#define _GNU_SOURCE
#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

double __nv_exp(double x) { return exp(x); }
double __nv_log(double x) { return log(x); }
double __nv_log1p(double x) { return log1p(x); }
double __nv_sinh(double x) { return sinh(x); }
double __nv_asinh(double x) { return asinh(x); }
double __nv_cosh(double x) { return cosh(x); }
double __nv_hypot(double x, double y) { return hypot(x, y); }
double __nv_atan2(double y, double x) { return atan2(y, x); }
void __nv_sincos(double x, double *s, double *c) { sincos(x, s, c); }

typedef long double complex exact_t;
double complex our_cpow(double complex, double complex);
double complex our___muldc3(double complex, double complex);
double complex our___divdc3(double complex, double complex);

static int checked, wrong;

static int is_finite(exact_t z) {
  return isfinite(creall(z)) && isfinite(cimagl(z));
}
static int is_infinite(exact_t z) {
  return isinf(creall(z)) || isinf(cimagl(z));
}

// The standard leaves some signs open, all of them for operands that are not finite.
static int part_is_right(double got, double exact, double slack,
                         int is_signed) {
  if (isnan(exact))
    return isnan(got);
  if (is_signed && !signbit(got) != !signbit(exact))
    return 0;
  if (!isfinite(exact) || exact == 0)
    return fabs(got) == fabs(exact) || fabs(got) <= slack;
  return fabs(got - exact) <= slack;
}

static void report(const char *name, int right, double complex z,
                   double complex w, double complex got, double complex exact) {
  checked++;
  wrong += !right;
  if (!right && wrong < 30)
    printf("%s(%g%+gi, %g%+gi) is %.17g%+.17gi, not %.17g%+.17gi\n", name,
           creal(z), cimag(z), creal(w), cimag(w), creal(got), cimag(got),
           creal(exact), cimag(exact));
}

// Each part must be right by itself.
static void check(const char *name, double complex z, double complex got,
                  double complex exact) {
  double floor = 4 * DBL_TRUE_MIN, error = 8 * DBL_EPSILON;
  double re = creal(exact), im = cimag(exact);
  int right =
      part_is_right(creal(got), re, isinf(re) ? 0 : error * fabs(re) + floor,
                    is_finite(z)) &&
      part_is_right(cimag(got), im, isinf(im) ? 0 : error * fabs(im) + floor,
                    is_finite(z));
  report(name, right, z, 0, got, exact);
}
#define UNARY(name)                                                            \
  do {                                                                         \
    extern __typeof__(name) our_##name;                                        \
    check(#name, z, our_##name(z), name##l(z));                                \
  } while (0)

static void check_unary(double complex z) { EACH_UNARY }

// The error counts against the whole result, and any infinite part makes it infinite.
static void check_whole(const char *name, double complex z, double complex w,
                        double complex got, exact_t exact, double ulps) {
  double complex rounded = exact;
  int right = is_infinite(rounded) ? is_infinite(got)
              : !is_finite(rounded)
                  ? !is_finite(got) && !is_infinite(got)
                  : cabsl(got - exact) <=
                        ulps * (DBL_EPSILON * cabsl(exact) + DBL_TRUE_MIN);
  report(name, right, z, w, got, rounded);
}

static void check_operators(double complex z, double complex w) {
  // A product is defined as the textbook's in the operands' own type.
  check_whole("mul", z, w, our___muldc3(z, w), z * w, 0);
  check_whole("div", z, w, our___divdc3(z, w), (exact_t)z / (exact_t)w, 4);
}

static double complex spread(int reach) {
  double re = ldexp(drand48() * 2 - 1, lrand48() % (2 * reach) - reach);
  return CMPLX(re, ldexp(drand48() * 2 - 1, lrand48() % (2 * reach) - reach));
}

int main(void) {
  const double sizes[] = {0,     DBL_TRUE_MIN, 1,        2.5,
                          710.1, DBL_MAX,      INFINITY, NAN};
  enum { PARTS = 2 * sizeof sizes / sizeof *sizes };
  double complex edges[PARTS * PARTS];
  for (int i = 0; i < PARTS * PARTS; i++) {
    double re = sizes[i / PARTS / 2], im = sizes[i % PARTS / 2];
    edges[i] = CMPLX(i / PARTS % 2 ? -re : re, i % 2 ? -im : im);
  }
  for (int i = 0; i < PARTS * PARTS; i++) {
    check_unary(edges[i]);
    for (int j = 0; j < PARTS * PARTS; j++)
      check_operators(edges[i], edges[j]);
  }
  srand48(1);
  for (int i = 0; i < 10000; i++) {
    check_unary(spread(i % 2 ? 10 : 1023));
    check_operators(spread(i % 2 ? 10 : 1023), spread(i % 2 ? 10 : 1023));
    double complex z = spread(2), w = spread(2);
    check_whole("cpow", z, w, our_cpow(z, w), cpowl(z, w), 32);
  }
  check_whole("cpow", 0, 0, our_cpow(0, 0), 1, 0);
  check_whole("cpow", 0, 2, our_cpow(0, 2), 0, 0);
  printf("%d checked, %d wrong\n", checked, wrong);
  return wrong != 0;
}
