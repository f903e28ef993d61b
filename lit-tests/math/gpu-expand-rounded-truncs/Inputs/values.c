// Compares the conversions in values.ll with C's roundings to an integer, at
// the place of the narrow type's last bit.

#include "../../../Inputs/expect.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { TOWARD_ZERO, UPWARD, DOWNWARD, NEAREST, NEAREST_AWAY, DIRECTIONS };
void to_half(float, uint16_t *), to_float(double, float *);

struct format {
  int fraction_bits, least_exponent;
  double largest;
};
static const struct format half = {10, -14, 65504},
                           single = {23, -126, FLT_MAX};

static double rounded(double x, struct format to, int direction) {
  double (*const to_integer[])(double) = {trunc, ceil, floor, rint, round};
  if (!isfinite(x) || x == 0)
    return x;
  int place = fmax(ilogb(x), to.least_exponent) - to.fraction_bits;
  double result = ldexp(to_integer[direction](ldexp(x, -place)), place);
  int stays_finite =
      direction == TOWARD_ZERO || direction == (x > 0 ? DOWNWARD : UPWARD);
  if (fabs(result) <= to.largest)
    return result;
  return copysign(stays_finite ? to.largest : INFINITY, x);
}

static double half_value(uint16_t bits) {
  int exponent = bits >> 10 & 31, fraction = bits & 1023;
  double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                : exponent     ? ldexp(fraction + 1024, exponent - 25)
                               : ldexp(fraction, -24);
  return bits >> 15 ? -size : size;
}

static int same(double got, double want) {
  return isnan(want) ? isnan(got) != 0
                     : got == want && !signbit(got) == !signbit(want);
}

static void check_half(float x) {
  uint16_t got[DIRECTIONS];
  to_half(x, got);
  for (int way = 0; way < DIRECTIONS; way++)
    EXPECT(same(half_value(got[way]), rounded(x, half, way)));
}

static void check_float(double x) {
  float got[DIRECTIONS];
  to_float(x, got);
  for (int way = 0; way < DIRECTIONS; way++)
    EXPECT(same(got[way], rounded(x, single, way)));
}

int main(void) {
  for (uint32_t bits = 0; bits < 65536; bits++) {
    float tie = (half_value(bits) + half_value(bits + 1)) / 2, any;
    uint64_t random = random_bits();
    memcpy(&any, &random, sizeof any);
    float near[] = {half_value(bits), tie, nextafterf(tie, 0),
                    nextafterf(tie, 2 * tie), any};
    for (int i = 0; i < 5; i++)
      check_half(near[i]);

    double wide_tie = (any + (double)nextafterf(any, 0)) / 2, wide;
    memcpy(&wide, &random, sizeof wide);
    double wide_near[] = {any, wide_tie, nextafter(wide_tie, 0),
                          nextafter(wide_tie, 2 * wide_tie), wide};
    for (int i = 0; i < 5; i++)
      check_float(wide_near[i]);
  }
  check_half(65520);
  check_float(0x1.ffffffp127);
  return report();
}
