#include "../../../Inputs/expect.h"

typedef uint64_t words __attribute__((vector_size(16)));

void unpack(int64_t *out, uint8_t a, uint32_t b, uint8_t c, words d);
uint64_t round_trip(uint64_t x, uint64_t *lane);

int main(void) {
  for (int turn = 0; turn < 1000; ++turn) {
    // The padding is random too, and must not affect the result.
    uint64_t x = random_bits(), y = random_bits(), lane;
    int64_t out[4];
    unpack(out, x, y, x >> 8, (words){x, y});
    EXPECT(out[0] == (int64_t)(x & 7) - (int64_t)(x & 8));
    EXPECT(out[1] == (y & 0xFFFFFF));
    EXPECT(out[2] == (x >> 13 & 1));
    EXPECT(out[3] == (x >> 1 | y << 63));
    EXPECT(round_trip(x, &lane) == x);
    EXPECT(lane == (x & 0xFFFFFF));
  }
  return report();
}
