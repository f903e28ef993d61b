// The inputs and the tally of the drivers in this folder.

#include <math.h>
#include <stdio.h>

static const double inputs[] = {
    0,    -0.0, 0.25, -0.5, 0.5,  1,        -1,        1.5, 2.5,
    -2.5, -3,   4,    1e-9, 7.75, INFINITY, -INFINITY, NAN, -123456.5};
#define EACH(x)                                                                \
  for (const double *x = inputs; x < inputs + sizeof inputs / sizeof *x; x++)

static int checked, wrong;

// The signs of zeros count, and any NaN is as good as another.
static void check(const char *name, double x, double got, double want,
                  double tolerance) {
  int is_close = got == want || fabs(got - want) <= tolerance * fabs(want);
  int right =
      isnan(want) ? isnan(got) : is_close && !signbit(got) == !signbit(want);
  checked++;
  wrong += !right;
  if (!right)
    printf("%s of %g is %g, not %g\n", name, x, got, want);
}

static int report(void) {
  printf("%d checked, %d wrong\n", checked, wrong);
  return wrong != 0;
}
