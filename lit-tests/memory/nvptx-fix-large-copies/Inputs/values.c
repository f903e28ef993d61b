#include "../../../Inputs/expect.h"

#include <string.h>

void may_overlap(int *to, int *from), source_changes(int *to, int *from);

int main(void) {
  for (int shift = -40; shift <= 40; ++shift)
    for (int changes = 0; changes <= 1; ++changes) {
      int got[120], wanted[120];
      for (int i = 0; i < 120; ++i)
        got[i] = wanted[i] = i;
      (changes ? source_changes : may_overlap)(got + 40 + shift, got + 40);
      if (changes)
        wanted[40] = -1;
      for (int i = 40; i < 80; ++i)
        wanted[i + shift] = i;
      EXPECT(memcmp(got, wanted, sizeof got) == 0);
    }
  return report();
}
