#include "../../../Inputs/expect.h"

void mix(unsigned *, int rows, int columns, int mode);

static unsigned reference(int rows, int columns, int mode) {
  unsigned x = 1;
  int last_row = 0;
  for (int row = 0; row < rows && x <= 1000; last_row = row++)
    for (int column = 0; column < columns && x <= 1000; column++)
      x = (mode > 1 ? 3 * x : x) + (mode & 1 ? column : 0);
  for (int i = 0; i < columns; i++)
    x = last_row & 1 ? 2 * x : x ^ i;
  return x;
}

int main(void) {
  for (int mode = 0; mode < 4; mode++)
    for (int rows = 1; rows < 6; rows++)
      for (int columns = 1; columns < 6; columns++) {
        unsigned result;
        mix(&result, rows, columns, mode);
        EXPECT(result == reference(rows, columns, mode));
      }
  return report();
}
