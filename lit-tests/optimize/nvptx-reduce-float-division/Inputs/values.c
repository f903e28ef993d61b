// Divides each of some special and random numbers by each.

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 400 };

static int differ(double a, double b) {
  return isnan(a) ? !isnan(b) : a != b || !signbit(a) != !signbit(b);
}

#define CHECK(Real, PREFIX)                                                    \
  {                                                                            \
    void divide_##Real(Real *, Real *, const Real *, Real, long);              \
    Real by_d[COUNT], by_constant[COUNT];                                      \
    Real x[COUNT] = {0,                                                        \
                     -0.0,                                                     \
                     1,                                                        \
                     INFINITY,                                                 \
                     NAN,                                                      \
                     PREFIX##_MAX,                                             \
                     PREFIX##_MIN,                                             \
                     PREFIX##_TRUE_MIN};                                       \
    for (unsigned char *byte = (void *)(x + 8);                                \
         byte < (unsigned char *)(x + COUNT); byte++)                          \
      *byte = rand();                                                          \
    int wrong = 0;                                                             \
    for (int d = 0; d < COUNT; d++) {                                          \
      divide_##Real(by_d, by_constant, x, x[d], COUNT);                        \
      for (int n = 0; n < COUNT; n++)                                          \
        wrong += differ(by_d[n], x[n] / x[d]) +                                \
                 differ(by_constant[n], x[n] / (Real) - 0.4375);               \
    }                                                                          \
    printf(#Real ": %d wrong\n", wrong);                                       \
  }

int main(void) {
  CHECK(float, FLT)
  CHECK(double, DBL)
  return 0;
}
