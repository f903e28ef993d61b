#include <string.h>

#include "../../../Inputs/expect.h"

void copy(const uint8_t *from, uint8_t *to);

int main(void) {
  for (int turn = 0; turn < 1000; ++turn) {
    uint8_t from[14], to[14];
    for (int i = 0; i < 14; ++i)
      from[i] = random_bits();
    copy(from, to);
    EXPECT(to[0] == from[1] && to[1] == from[0] &&
           memcmp(to + 2, from + 2, 12) == 0);
  }
  return report();
}
