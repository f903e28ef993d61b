// A line from every thread. None may be torn apart.
#include "program.h"

#include <stdio.h>

void check(int thread, long *results) {
  if (thread % 2)
    printf("thread %d is %s\n", thread, thread % 4 == 1 ? "odd" : "odder");
  else
    printf("thread %zu is %.*s\n", (size_t)thread, thread % 5, "even");
}
