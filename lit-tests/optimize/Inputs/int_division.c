// Divides the numbers around each power of two, and random ones, by each other.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 64 * 5 };
static uint64_t numbers[COUNT];
static int wrong;

// The operands have the type `Operand`, and are divided as `Type`. A divisor of 0 gets an empty loop.
#define CHECK(function, Operand, Type, operator)                               \
  for (int index = 0; index < COUNT; index++) {                                \
    void function(uint64_t *, uint64_t, uint64_t);                             \
    Type d = (Operand)numbers[index],                                          \
         least = (uint64_t)1 << (8 * sizeof d - 1);                            \
    uint64_t dividends[COUNT], results[COUNT];                                 \
    int count = 0;                                                             \
    for (int n = 0; n < COUNT && d != 0; n++)                                  \
      if (d > 0 || d != -1 || (Type)(Operand)numbers[n] != least) {            \
        dividends[count] = results[count] = numbers[n];                        \
        count++;                                                               \
      }                                                                        \
    function(results, numbers[index], count);                                  \
    for (int n = 0; n < count; n++)                                            \
      wrong +=                                                                 \
          results[n] != (uint64_t)((Type)(Operand)dividends[n] operator d);    \
  }

#define CHECK_ALL(kind, Operand, Type)                                         \
  CHECK(udiv_##kind, u##Operand, u##Type, /)                                   \
  CHECK(urem_##kind, u##Operand, u##Type, %)                                   \
  CHECK(sdiv_##kind, Operand, Type, /)                                         \
  CHECK(srem_##kind, Operand, Type, %)

int main(void) {
  uint64_t *next = numbers;
  for (int bit = 0; bit < 64; bit++) {
    uint64_t power = (uint64_t)1 << bit;
    *next++ = power - 1;
    *next++ = power;
    *next++ = power + 1;
    *next++ = -power;
    *next++ = (uint64_t)rand() * 0x9e3779b97f4a7c15 >> bit;
  }
  CHECK_ALL(wide, int64_t, int64_t)
  CHECK_ALL(short, int32_t, int32_t)
  CHECK_ALL(extended, int32_t, int64_t)
  printf("%d wrong\n", wrong);
  return 0;
}
