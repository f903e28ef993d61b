#include "../../../Inputs/expect.h"

uint32_t on_slot(uint32_t x, uint32_t y);

static _Bool answer;
_Bool is_on_stack(void *pointer) { return answer; }

static uint32_t reference(uint32_t x, uint32_t y) {
  uint32_t nand = ~(x & y);
  uint32_t least = (int32_t)nand < (int32_t)x ? nand : x;
  uint32_t wrapped = least >= y ? 0 : least + 1;
  return wrapped == (least | 1) + 1 ? nand - 1 : wrapped;
}

int main(void) {
  for (int turn = 0; turn < 2000; ++turn) {
    uint32_t x = random_bits(), y = random_bits();
    answer = turn % 2;
    EXPECT(on_slot(x, y) == reference(x, y));
  }
  return report();
}
