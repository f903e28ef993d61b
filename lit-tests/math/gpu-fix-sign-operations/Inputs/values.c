// Each function of values.ll changes the sign bits in a word, and no others.

#include "../../../Inputs/expect.h"

void flip(uint64_t *), clear_pair(uint64_t *), set_as_integer(uint64_t *);
void copy_four(uint64_t *, const uint64_t *);

int main(void) {
  const uint64_t top = 1ull << 63, halves = 0x8000800080008000;
  for (int i = 0; i < 1000; i++) {
    // Every other word consists of NaNs, in each format.
    uint64_t x = random_bits() | (i % 2 ? 0x7ff07c017f807c01 : 0);
    uint64_t signs = random_bits(), got[] = {x, x, x, x};
    flip(&got[0]);
    clear_pair(&got[1]);
    copy_four(&got[2], &signs);
    set_as_integer(&got[3]);
    EXPECT(got[0] == (x ^ top));
    EXPECT(got[1] == (x & 0x7fffffff7fffffff));
    EXPECT(got[2] == ((x & ~halves) | (signs & halves)));
    EXPECT(got[3] == (x | top));
  }
  return report();
}
