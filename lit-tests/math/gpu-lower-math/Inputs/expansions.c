// Compares the lowerings in expansions.ll with the C library.

#define _GNU_SOURCE
#include "check.h"

long lowered_lround(double);
int lowered_lrintf_lane(float);
double lowered_minimum(double, double), lowered_maximum(double, double);

int main(void) {
  EACH(x) {
    if (isfinite(*x)) {
      check("lround", *x, lowered_lround(*x), lround(*x), 0);
      check("lrintf", *x, lowered_lrintf_lane(*x), lrintf(*x), 0);
    }
    EACH(y) {
      check("minimum", *x, lowered_minimum(*x, *y), fminimum(*x, *y), 0);
      check("maximum", *x, lowered_maximum(*x, *y), fmaximum(*x, *y), 0);
    }
  }
  return report();
}
