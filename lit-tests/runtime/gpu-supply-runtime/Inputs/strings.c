// Compares the functions of strings.ll with the C library's.

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define OURS(name) extern __typeof__(name) our_##name
OURS(memcmp);
OURS(bcmp);
OURS(memchr);
OURS(memcpy);
OURS(memmove);
OURS(memset);
OURS(strlen);
OURS(strnlen);
OURS(strcmp);
OURS(strncmp);
OURS(strchr);
OURS(strrchr);
OURS(strcpy);
OURS(strncpy);
OURS(strcat);
OURS(strncat);
OURS(abs);
OURS(labs);
OURS(llabs);
OURS(imaxabs);

enum { SIZE = 12 };
static int checked, wrong;

static void check(const char *name, int right) {
  checked++;
  wrong += !right;
  if (!right)
    printf("%s differs\n", name);
}

static int sign(int n) { return (n > 0) - (n < 0); }

#define SAME(name, ...)                                                        \
  check(#name, our_##name(__VA_ARGS__) == name(__VA_ARGS__))
#define SAME_SIGN(name, ...)                                                   \
  check(#name, sign(our_##name(__VA_ARGS__)) == sign(name(__VA_ARGS__)))
// Runs both on a buffer called `text`, which starts as a copy of `a`.
#define SAME_EFFECT(name, to, ...)                                             \
  do {                                                                         \
    char text[3 * SIZE], expected[sizeof text];                                \
    strcpy(memset(text, '.', sizeof text), a);                                 \
    name(to, __VA_ARGS__);                                                     \
    memcpy(expected, text, sizeof text);                                       \
    strcpy(memset(text, '.', sizeof text), a);                                 \
    int returns_target = our_##name(to, __VA_ARGS__) == to;                    \
    check(#name, returns_target && !memcmp(text, expected, sizeof text));      \
  } while (0)

// SIZE bytes after which any access faults.
static char *before_a_wall(void) {
  long page = sysconf(_SC_PAGESIZE);
  char *start = mmap(0, 2 * page, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(start + page, page, PROT_NONE);
  return start + page - SIZE;
}

static char letter(void) { return "aaaaaaab\xff"[lrand48() % 10]; }

int main(void) {
  char *a = before_a_wall(), *b = before_a_wall();
  srand48(1);
  for (int round = 0; round < 20000; round++) {
    for (int i = 0; i < SIZE; i++)
      a[i] = letter(), b[i] = letter();
    size_t n = lrand48() % (SIZE + 1);
    int c = letter() + 256 * (round % 2);
    const char *x = a + SIZE - n, *y = b + SIZE - n;
    SAME_SIGN(memcmp, x, y, n);
    SAME_SIGN(strncmp, x, y, n);
    check("bcmp", !our_bcmp(x, y, n) == !bcmp(x, y, n));
    SAME(memchr, x, c, n);
    SAME(strnlen, x, n);

    a[SIZE - 1] = 0;
    SAME_EFFECT(memcpy, text, y, n);
    SAME_EFFECT(memmove, text + 3, text + round % 7, n);
    SAME_EFFECT(memset, text, c, n);
    SAME_EFFECT(strncpy, text, y, n);
    SAME_EFFECT(strncat, text, y, n);

    b[SIZE - 1] = 0;
    SAME(strlen, a);
    SAME_SIGN(strcmp, a, b);
    SAME(strchr, a, c);
    SAME(strrchr, a, c);
    SAME_EFFECT(strcpy, text, b);
    SAME_EFFECT(strcat, text, b);

    long number = round < 3 ? (long[]){0, LONG_MAX, -LONG_MAX}[round]
                            : mrand48() * lrand48();
    SAME(abs, number);
    SAME(labs, number);
    SAME(llabs, number);
    SAME(imaxabs, number);
  }
  printf("%d checked, %d wrong\n", checked, wrong);
  return wrong != 0;
}
