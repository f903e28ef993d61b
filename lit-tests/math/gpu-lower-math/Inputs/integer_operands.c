#include "../../../Inputs/expect.h"

#include <math.h>

// Up to LLVM 18 these come from the vendor's library.
float __nv_ldexpf(float x, int n) { return ldexpf(x, n); }
float __nv_frexpf(float x, int *n) { return frexpf(x, n); }

void power_by_lane(float *data, const int *exponents);
void power_by_constants(float *data), scale_all_lanes(float *data, int n);
__int128 wide_exponent(float x);
int8_t round_to_byte(float x);
int64_t round_to_48_bits(double x);

int main(void) {
  for (int n = -12; n <= 12; ++n) {
    float powers[] = {2, -0.5, -3}, scaled[] = {3, -5};
    power_by_lane(powers, (int[]){n, 1 - n, n * n % 13});
    EXPECT(powers[0] == pow(2, n));
    EXPECT(powers[1] == pow(-0.5, 1 - n));
    EXPECT(powers[2] == pow(-3, n * n % 13));
    scale_all_lanes(scaled, n);
    EXPECT(scaled[0] == ldexp(3, n) && scaled[1] == ldexp(-5, n));
    EXPECT(wide_exponent(ldexp(0.75, n)) == n);
    EXPECT(round_to_byte(n * 9.5) == lround(n * 9.5));
    EXPECT(round_to_48_bits(n * 1e12 + 0.5) == llrint(n * 1e12 + 0.5));
  }
  float powers[] = {7, -3, 4};
  power_by_constants(powers);
  EXPECT(powers[0] == 1 && powers[1] == -27 && powers[2] == 0.0625);
  return report();
}
