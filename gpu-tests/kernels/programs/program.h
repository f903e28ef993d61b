// What each program defines. It runs on a GPU and on the host, which must
// agree.
#pragma once

#ifdef __cplusplus
#define EXPORT extern "C"
#else
#define EXPORT
#endif

enum { RESULTS = 64 };

EXPORT void check(int thread, long *results);

// A number below `limit`, and the next state.
static inline unsigned draw(unsigned long *state, unsigned limit) {
  *state = *state * 6364136223846793005 + 1442695040888963407;
  return (unsigned)(*state >> 33) % limit;
}

static inline long digest(const void *start, unsigned long size) {
  unsigned long sum = size;
  for (unsigned long index = 0; index < size; index++)
    sum = sum * 257 + ((const unsigned char *)start)[index];
  return sum;
}
