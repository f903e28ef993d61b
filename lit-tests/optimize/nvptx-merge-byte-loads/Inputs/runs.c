// At each alignment, a run must read each of its bytes once, and no other.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { Size = 128 };

extern const int row_count;
extern const struct Row {
  void (*run)(void *to, const void *from);
  int64_t size;
} rows[];

static _Alignas(16) uint8_t memory[Size];
static int reads[Size], words, misaligned;

uint8_t read_i8(const uint8_t *address) {
  ++reads[address - memory];
  return *address;
}

uint32_t read_i32(const uint8_t *address) {
  uint32_t word = 0;
  ++words;
  misaligned += (address - memory) % 4 != 0;
  for (int i = 0; i < 4; ++i)
    word |= (uint32_t)read_i8(address + i) << 8 * i;
  return word;
}

int main(void) {
  int checked = 0, wrong = 0;
  for (int i = 0; i < Size; ++i)
    memory[i] = 0x81 + i;
  for (const struct Row *row = rows; row < rows + row_count; ++row)
    for (int start = 8; start < 16; ++start, ++checked) {
      uint8_t copy[Size];
      memset(reads, 0, sizeof reads);
      words = misaligned = 0;
      row->run(copy, memory + start);
      wrong +=
          memcmp(copy, memory + start, row->size) || misaligned || words < 3;
      for (int i = 0; i < Size; ++i)
        wrong += reads[i] != (i >= start && i < start + row->size);
    }
  printf("%d checked, %d wrong\n", checked, wrong);
}
