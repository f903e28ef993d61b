// The host's half of each program. Usage: host THREADS RESULTS_FILE
#include "program.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
  // So that the two streams keep their order when they are merged.
  setbuf(stdout, NULL);
  FILE *file = fopen(arguments[2], "wb");
  for (int thread = 0; thread < atoi(arguments[1]); thread++) {
    long results[RESULTS] = {0};
    check(thread, results);
    fwrite(results, sizeof results, 1, file);
  }
  return fclose(file);
}
