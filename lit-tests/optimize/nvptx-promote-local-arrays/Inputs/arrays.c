// Tries every pair of indices.
#include <stdio.h>
#include <string.h>

extern const int row_count;
extern const struct Row {
  void (*run)(void *bytes, int i, int j);
  int size, length;
} rows[];

int main(void) {
  int checked = 0, wrong = 0;
  for (const struct Row *row = rows; row < rows + row_count; ++row)
    for (int i = 0; i < row->length; ++i)
      for (int j = 0; j < row->length; ++j, ++checked) {
        unsigned char ours[64], theirs[64];
        for (int k = 0; k < 64; ++k)
          ours[k] = theirs[k] = 0x81 + k;
        row->run(ours, i, j);
        memmove(theirs + i * row->size, theirs + j * row->size, row->size);
        memmove(theirs, theirs + (row->length - 1) * row->size, row->size);
        wrong += memcmp(ours, theirs, sizeof ours) != 0;
      }
  printf("%d checked, %d wrong\n", checked, wrong);
}
