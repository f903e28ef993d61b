#include "../../../Inputs/expect.h"

float guarded_root(float, float);
double either_quotient(double, double);

int main(void) {
  for (int i = 1; i < 20; i++) {
    EXPECT(guarded_root(i * i, 0.5f) == i + 0.5f);
    EXPECT(guarded_root(-i, 0.5f) == 0.5f);
    EXPECT(either_quotient(i, 7) == (i < 7 ? 1.0 / i : (i - 7) / 7.0));
  }
  return report();
}
