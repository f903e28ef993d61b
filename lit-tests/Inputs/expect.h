// What the drivers of value tests share: seeded numbers, and a count of results.
#include <stdint.h>
#include <stdio.h>

static unsigned checked, wrong;

#define EXPECT(condition)                                                      \
  (++checked, (condition) ? 0 : (++wrong, printf("wrong: %s\n", #condition)))

static inline uint64_t random_bits(void) {
  static uint64_t state = 88172645463325252;
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

static inline int report(void) {
  printf("%u checked, %u wrong\n", checked, wrong);
  return wrong != 0;
}
