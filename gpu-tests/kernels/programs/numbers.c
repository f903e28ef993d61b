// The conversions of stdlib.h with errno, and qsort and bsearch.
#include "program.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const starts[] = {"", "", " \t\n", "-", "+", " -", "+-"};
static const char *const prefixes[] = {"", "", "", "0", "0x", "0X"};
static const char *const digits[] = {"",
                                     "0",
                                     "17",
                                     "089",
                                     "fF",
                                     "zZ!",
                                     "101 1",
                                     "2147483648",
                                     "9223372036854775807",
                                     "9223372036854775808",
                                     "9223372036854775809",
                                     "18446744073709551615",
                                     "18446744073709551616",
                                     "ffffffffffffffff",
                                     "10000000000000000",
                                     "99999999999999999999999x"};
static const int bases[] = {0, 0, 0, 2, 8, 10, 10, 16, 16, 36};

#define ANY(array) array[draw(&state, sizeof array / sizeof *array)]

typedef struct {
  unsigned char key, payload[2];
} Item;

static int compare(const void *left, const void *right) {
  return ((const Item *)left)->key - ((const Item *)right)->key;
}

// C23's form, which newer headers choose.
#if defined __NVPTX__ || defined __AMDGPU__
long __isoc23_strtol(const char *, char **, int);
#define BINARY(text) __isoc23_strtol(text, 0, 0)
#else
#define BINARY(text) strtol(text + 2, 0, 2)
#endif

void check(int thread, long *results) {
  unsigned long state = thread;
  for (int round = 0; round < 4; round++) {
    char text[48], *end;
    strcpy(text, ANY(starts));
    strcat(text, ANY(prefixes));
    strcat(text, ANY(digits));
    int base = ANY(bases);
    // Neighbouring threads get different errors, and must not see each other's.
#define CONVERT(function)                                                      \
  (errno = 0, *results++ = function(text, &end, base),                         \
   *results++ = 1000 * errno + (end - text))
    CONVERT(strtol), CONVERT(strtoull), CONVERT(strtoimax);
    *results++ = strtoul(text, 0, base);
    if (strlen(text) < 10)
      *results++ = atoi(text) + 3 * atol(text) + 5 * atoll(text);
  }
  errno = 0;
  *results++ = strtol("12", 0, thread % 2 ? 1 : 37);
  *results++ = errno;
  *results++ = BINARY("0b1102");

  Item items[24];
  size_t count = thread % 25;
  for (size_t index = 0; index < count; index++) {
    unsigned char key = draw(&state, 30);
    items[index] = (Item){key, {key + 1, key * 3}};
  }
  qsort(items, count, sizeof *items, compare);
  *results++ = digest(items, count * sizeof *items);
  // Through a pointer, since glibc's header has a definition to inline.
  void *(*volatile search)(const void *, const void *, size_t, size_t,
                           int (*)(const void *, const void *)) = bsearch;
  for (Item key = {0}; key.key < 31; key.key++) {
    const Item *found = search(&key, items, count, sizeof *items, compare);
    *results = *results * 2 + (found && found->key == key.key);
  }
}
