// Compares the expansions in values.ll with the C library's functions.

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

double our_jn(int, double), our_yn(int, double), our_nan(const char *);
double our_nextafter(double, double), our_fdim(double, double);
double our_scalbln(double, long), our_modf(double, double *);
double our_lgamma_r(double, int *), our_remquo(double, double, int *);
float our_nexttowardf(float, double);
int our_ilogb(double), our_nextafterf16(int, int);

static int checked, wrong;

static void check(const char *name, double x, double y, double got,
                  double exact, double slack) {
  int is_same = got == exact && !signbit(got) == !signbit(exact);
  int is_close = slack > 0 && isfinite(exact) && fabs(got - exact) <= slack;
  int right = isnan(exact) ? isnan(got) : is_same || is_close;
  checked++;
  wrong += !right;
  if (!right)
    printf("%s(%a, %a) is %a, not %a\n", name, x, y, got, exact);
}
#define EXACT(name, x, y) check(#name, x, y, our_##name(x, y), name(x, y), 0)

// Where the functions oscillate, the error is relative to their amplitude.
static void check_bessel(int n, double x) {
  double j = jnl(n, x), y = ynl(n, x), error = (8.0 + abs(n)) * 4 * DBL_EPSILON;
  double amplitude = fabs(x) > abs(n) ? 1 / sqrt(fabs(x)) : DBL_MIN;
  check("jn", n, x, our_jn(n, x), j, error * (fabs(j) + amplitude) + DBL_MIN);
  check("yn", n, x, our_yn(n, x), y, error * (fabs(y) + amplitude) + DBL_MIN);
}

static void check_one(double x) {
  double whole, our_whole;
  check("modf", x, 0, our_modf(x, &our_whole), modf(x, &whole), 0);
  check("modf's integer", x, 0, our_whole, whole, 0);
  int sign, our_sign;
  double logarithm = lgamma_r(x, &sign);
  check("lgamma_r", x, 0, our_lgamma_r(x, &our_sign), logarithm,
        8 * DBL_EPSILON * (fabs(logarithm) + (x < 0 ? 16 : 0)));
  check("lgamma_r's sign", x, 0, our_sign, sign, 0);
  check("ilogb", x, 0, our_ilogb(x), ilogb(x), 0);
  const long exponents[] = {0, 5, -1070, 2000, 1L << 32, LONG_MIN, LONG_MAX};
  for (unsigned i = 0; i < sizeof exponents / sizeof *exponents; i++)
    EXACT(scalbln, x, exponents[i]);
}

static void check_two(double x, double y) {
  EXACT(nextafter, x, y);
  EXACT(nexttowardf, x, y);
  EXACT(fdim, x, y);
  int bits = 0, our_bits = 0;
  double rest = remquo(x, y, &bits);
  check("remquo", x, y, our_remquo(x, y, &our_bits), rest, 0);
  if (!isnan(rest))
    check("remquo's quotient", x, y, our_bits, bits % 8, 0);
}

int main(void) {
  const double sizes[] = {0,       0x1p-1074,       0x1p-149, DBL_MIN, 0.5,
                          1,       1 + DBL_EPSILON, 2,        2.5,     3.5,
                          FLT_MAX, DBL_MAX,         INFINITY, NAN};
  const int count = 2 * sizeof sizes / sizeof *sizes;
  for (int i = 0; i < count; i++) {
    double x = i % 2 ? -sizes[i / 2] : sizes[i / 2];
    check_one(x);
    for (int n = -3; n <= 3; n++)
      check_bessel(n, x);
    for (int j = 0; j < count; j++)
      check_two(x, j % 2 ? -sizes[j / 2] : sizes[j / 2]);
  }
  srand48(1);
  for (int i = 0; i < 20000; i++) {
    double x = ldexp(drand48() - 0.5, lrand48() % 16 - 4);
    check_one(x);
    check_two(x, drand48() * 20 - 10);
    check_bessel(lrand48() % 120 - 20, x);
    check_bessel(fabs(x) + lrand48() % 8, x);
  }
  // A half's neighbours are those of its own type, not of float.
  for (int bits = 1; bits < 0x7c00; bits++) {
    check("up", bits, 0, our_nextafterf16(bits, 0x7c00), bits + 1, 0);
    check("down", bits, 0, our_nextafterf16(bits, 0xfc00), bits - 1, 0);
  }
  check("nan", 0, 0, our_nan(""), NAN, 0);
  printf("%d checked, %d wrong\n", checked, wrong);
  return wrong != 0;
}
