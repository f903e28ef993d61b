// Compares the lowerings in amdgpu-expansions.ll with the C library.

#include "check.h"

float lowered_fast_pow(float, float);
double lowered_modf(double, double *);

int main(void) {
  EACH(x) {
    double got, want;
    check("modf", *x, lowered_modf(*x, &got), modf(*x, &want), 0);
    check("modf's integer", *x, got, want, 0);
    EACH(y) { check("pow", *x, lowered_fast_pow(*x, *y), powf(*x, *y), 1e-4); }
  }
  return report();
}
