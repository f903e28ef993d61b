#include "../../../Inputs/expect.h"

_Bool to_unsigned(float x), to_signed(double x), saturated(float x);
uint16_t bfloat_bits(_Bool b);
float from_signed(_Bool b);

int main(void) {
  // All that truncates to 0 or 1, in steps of 1/64.
  for (float x = -63 / 64.0f; x < 2; x += 1 / 64.0f) {
    EXPECT(to_unsigned(x) == (int)x);
    EXPECT(saturated(x) == (int)x);
    EXPECT(-to_signed(-x) == (int)-x);
  }
  EXPECT(saturated(1e30f) && !saturated(-5) && !saturated(__builtin_nanf("")));
  EXPECT(bfloat_bits(1) == 0xBF80 && bfloat_bits(0) == 0);
  EXPECT(from_signed(1) == -1 && from_signed(0) == 0);
  return report();
}
