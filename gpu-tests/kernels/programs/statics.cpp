// Static locals, which many threads reach at once, and global constructors.
#include "program.h"

static int initializations, first_thread;
static volatile int seed = 3;

// Slow, so that other threads arrive meanwhile.
[[gnu::noinline]] static long slowly(long start) {
  __atomic_fetch_add(&initializations, 1, __ATOMIC_RELAXED);
  for (int step = 0; step < 3000; step++)
    start = (start * seed + step) % 1000003;
  return start;
}

static long inner() {
  static long value = slowly(2);
  return value;
}

struct Ordered {
  long value;
  explicit Ordered(long digit) : value(seed = seed * 10 + digit) {}
};

[[gnu::init_priority(300)]] Ordered second(2);
[[gnu::init_priority(200)]] Ordered first(1);

void check(int thread, long *results) {
  // Only the thread that initializes sees its local change.
  int is_first = 0;
  static long outer = (is_first = 1, first_thread = thread, slowly(inner()));
  *results++ = outer;
  *results++ = is_first == (first_thread == thread);
  if (thread % 3 == 1)
    *results++ = inner();
  *results++ = __atomic_load_n(&initializations, __ATOMIC_RELAXED);
  *results++ = first.value + 1000 * second.value;
}
