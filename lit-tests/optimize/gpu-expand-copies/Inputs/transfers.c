// Compares each function with the C library's, on the whole buffer.
#include <stdio.h>
#include <string.h>

enum Function { Copy, Move, Fill };
enum { Offsets = 36, Sizes = 150, Half = 704 };

extern const int row_count;
extern const struct Row {
  void (*run)(void *to, const void *from, unsigned size, unsigned char byte);
  int function, size, to_alignment, from_alignment;
} rows[];

static _Alignas(16) unsigned char first[2 * Half], ours[2 * Half],
    theirs[2 * Half];

static int agrees(const struct Row *row, int to, int from, int size) {
  memcpy(ours, first, sizeof first);
  memcpy(theirs, first, sizeof first);
  if (row->function == Copy)
    from += Half;
  row->run(ours + to, ours + from, size, 7 * from);
  if (row->function == Fill)
    memset(theirs + to, 7 * from, size);
  else
    memmove(theirs + to, theirs + from, size);
  return !memcmp(ours, theirs, sizeof first);
}

int main(void) {
  int checked = 0, wrong = 0;
  for (int i = 0; i < 2 * Half; ++i)
    first[i] = i % 251;
  for (const struct Row *row = rows; row < rows + row_count; ++row)
    for (int to = 0; to < Offsets; to += row->to_alignment)
      for (int from = 0; from < Offsets; from += row->from_alignment)
        for (int size = row->size; size <= (row->size ? row->size : Sizes);
             ++size, ++checked)
          wrong += !agrees(row, to, from, size);
  printf("%d checked, %d wrong\n", checked, wrong);
}
