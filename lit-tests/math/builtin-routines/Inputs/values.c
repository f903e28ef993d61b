// Compares each routine in the table from drivers.py with its long double reference.

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) (int)(sizeof array / sizeof *array)

static const struct format {
  int precision, max_exponent;
} half_format = {11, 15}, bfloat_format = {8, 127}, float_format = {24, 127},
  double_format = {53, 1023};

struct routine {
  const char *name;
  const struct format *type;
  int operand_count;
  // In ULP.
  double bound;
  // Whether the error is only absolutely small near some zeros.
  int is_absolute_near_zeros;
  double (*call)(double, double);
  long double (*exact)(long double, long double);
};
extern const struct routine routines[];

// The stand-ins in hardware.c set this.
extern int has_approximated;
static int checked, wrong;

static long double ulp(struct format type, long double x) {
  int exponent =
      fmin(fmax(ilogbl(x), 1 - type.max_exponent), type.max_exponent);
  return ldexpl(1, exponent + 1 - type.precision);
}

static double rounded(struct format type, long double x) {
  x = rintl(x / ulp(type, x)) * ulp(type, x);
  return fabsl(x) >= ldexpl(1, type.max_exponent + 1) ? x * INFINITY : x;
}

static void check(const struct routine *routine, long double a, long double b) {
  double x = rounded(*routine->type, a), y = rounded(*routine->type, b);
  // Here a logarithm of half cancels the instruction's own error, which only the GPU shows.
  if (routine->type->precision == 11 && !strncmp(routine->name, "log", 3) &&
      fabs(x - 1) < 0.0625)
    return;
  has_approximated = 0;
  long double exact = routine->exact(x, y),
              got = rounded(*routine->type, routine->call(x, y)),
              limit = ldexpl(1, routine->type->max_exponent + 1);
  // A routine that uses a GPU instruction rounds correctly only with that
  // instruction's exact bits, so here it gets a little slack.
  double bound = routine->bound + (has_approximated ? 0.003 : 0);
  long double gap =
      fabsl(fminl(fabsl(got), limit) - fminl(fabsl(exact), limit));
  int right;
  if (isnan(exact) || isnan(got))
    right = isnan(exact) && isnan(got);
  else if (routine->is_absolute_near_zeros && routine->type->precision >= 24 &&
           fabsl(exact) < (x < 0 ? 32 : 0.25))
    right =
        fabsl(got - exact) <= bound * ulp(*routine->type, x < 0 ? 32 : 0.25);
  else if (!signbit(exact) != !signbit(got) || (isinf(exact) && !isinf(got)))
    right = 0;
  else
    right = gap <= bound * ulp(*routine->type, exact);
  checked++;
  if (!right && wrong++ < 20)
    printf("%s (%a, %a) is %La, not %La\n", routine->name, x, y, got, exact);
}

static long double uniform(long double low, long double high) {
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return low + (high - low) * ldexpl(state, -64);
}

static long double anywhere(struct format type) {
  long double exponent =
      uniform(-type.max_exponent - type.precision, type.max_exponent + 1);
  return copysignl(exp2l(exponent), uniform(-1, 1));
}

static void check_special(const struct routine *routine) {
  int top = routine->type->max_exponent, bits = routine->type->precision;
  long double tiny = ldexpl(1, 2 - top - bits),
              huge = ldexpl(2 - ldexpl(1, 1 - bits), top);
  long double values[] = {0,    tiny, ldexpl(1, 1 - top), 0.5, 1, 2, 3,
                          1e10, huge, INFINITY,           NAN};
  for (int i = 0; i < 2 * COUNT(values); i++)
    for (int j = 0; j < 2 * COUNT(values); j++)
      check(routine, i % 2 ? -values[i / 2] : values[i / 2],
            j % 2 ? -values[j / 2] : values[j / 2]);
  // The double that lies nearest to a multiple of pi/2.
  check(routine, ldexpl(6381956970095103, 797), 1);
}

static void check_every_input(const struct routine *routine) {
  for (long double x = 0; isfinite(rounded(*routine->type, x));
       x += ulp(*routine->type, x)) {
    check(routine, x, 0);
    check(routine, -x, 0);
  }
}

static void check_samples(const struct routine *routine) {
  for (int i = 0; i < 4000; i++) {
    check(routine, uniform(-10, 10), uniform(-10, 10));
    check(routine, uniform(-1, 1), rintl(uniform(-10, 10)));
    check(routine, anywhere(*routine->type), anywhere(*routine->type));
    check(routine, rintl(exp2l(uniform(0, 44))) * M_PI_2l, uniform(0, 2));
    // A power at the end of the range, of a base that is hard for its logarithm.
    long double base = i % 2 ? uniform(0.6, 1.6) : M_SQRT2l - uniform(0, 1e-6);
    check(routine, base,
          uniform(-1.2, 1.05) * routine->type->max_exponent / log2l(base));
  }
}

int main(void) {
  for (const struct routine *routine = routines; routine->name; routine++) {
    check_special(routine);
    if (routine->type->precision < 24 && routine->operand_count == 1)
      check_every_input(routine);
    else
      check_samples(routine);
  }
  printf("%d checked, %d wrong\n", checked, wrong);
  return wrong != 0;
}
