// Compares the lowerings in values.ll with rounding done in long double.

#include "../../../Inputs/expect.h"

#include <math.h>
#include <string.h>

void from_double(double, uint16_t *), from_long(int64_t, uint16_t *);
void add_pairs(const uint16_t *, const uint16_t *, uint16_t *);
double floor_if_less(const uint16_t *);

static float value_of(uint16_t bits) {
  uint32_t wide = (uint32_t)bits << 16;
  float value;
  memcpy(&value, &wide, sizeof value);
  return value;
}

static int same(double got, double want) {
  return isnan(want) ? isnan(got)
                     : got == want && signbit(got) == signbit(want);
}

static int rounds(long double exact, uint16_t got) {
  int last_place = (fabsl(exact) < 0x1p-126 ? -126 : ilogbl(exact)) - 7;
  if (isfinite(exact))
    exact = ldexpl(nearbyintl(ldexpl(exact, -last_place)), last_place);
  return same(value_of(got), (float)exact);
}

int main(void) {
  uint16_t got[2];
  for (uint32_t bits = 0; bits < 65536; bits++) {
    // The tie above each number, and the nearest doubles and integers to it.
    double tie = (value_of(bits) + (double)value_of(bits + 1)) / 2;
    double near[] = {value_of(bits), tie, nextafter(tie, 0),
                     nextafter(tie, 2 * tie)};
    for (int i = 0; i < 4; i++) {
      from_double(near[i], got);
      EXPECT(rounds(near[i], *got));
    }
    for (int step = -1; step <= 1 && fabs(tie) < 0x1p63; step++) {
      from_long((int64_t)tie + step, got);
      EXPECT(rounds((int64_t)tie + step, *got));
    }
    uint16_t x[] = {bits, bits},
             y[] = {random_bits(), bits + random_bits() % 999};
    add_pairs(x, y, got);
    for (int i = 0; i < 2; i++)
      EXPECT(rounds((long double)value_of(x[i]) + value_of(y[i]), got[i]));
    float first = value_of(y[0]);
    EXPECT(
        same(floor_if_less(y), first >= value_of(y[1]) ? 0.5 : floorf(first)));
  }
  return report();
}
