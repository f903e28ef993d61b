#include "../../../Inputs/expect.h"

int leading_positives(const int *, int), sum_until_zero(const int *);

int main(void) {
  for (int zero = 0; zero < 8; zero++) {
    int data[8], sum = 0;
    for (int i = 0; i < 8; i++)
      data[i] = i == zero ? 0 : 1 + random_bits() % 99;
    for (int i = 0; i < zero; i++)
      sum += data[i];
    EXPECT(sum_until_zero(data) == (sum ^ zero));
    for (int n = 1; n <= 8; n++)
      EXPECT(leading_positives(data, n) == (zero < n ? zero : n));
  }
  return report();
}
