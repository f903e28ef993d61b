#include "../../../Inputs/expect.h"

double second_of_two(char x, double y);
void through_memory(uint16_t *p, uint16_t x);
unsigned __int128 too_wide(unsigned __int128 x);

int main(void) {
  for (int turn = 0; turn < 1000; ++turn) {
    uint64_t x = random_bits();
    uint16_t stored = 0;
    EXPECT(second_of_two(x, x / 3.0) == x / 3.0);
    through_memory(&stored, x);
    EXPECT(stored == (uint16_t)x);
    EXPECT(too_wide((unsigned __int128)x * x) == (unsigned __int128)x * x);
  }
  return report();
}
