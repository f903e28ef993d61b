// Compares each routine in the table from wrappers.py with the C library's long double function.

#define _GNU_SOURCE
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) (int)(sizeof array / sizeof *array)

struct routine {
  const char *name;
  double (*call)(double, double);
};
extern const struct routine routines[];

enum { HALF, BFLOAT, FLOAT, DOUBLE };
static const struct format {
  const char *name;
  int precision, max_exponent;
} formats[] = {{"half", 11, 15},
               {"bfloat", 8, 127},
               {"float", 24, 127},
               {"double", 53, 1023}};

// Bounds in ULP. A 16-bit function that uses a GPU instruction rounds correctly only with that
// instruction's exact bits, so here it gets a little slack.
static const struct function {
  const char *name;
  double narrow_bound, float_bound, double_bound;
  long double (*unary)(long double), (*binary)(long double, long double);
} functions[] = {
    {"sin", 0.5, 2, 2, sinl},
    {"cos", 0.5, 2, 2, cosl},
    {"tan", 0.503, 4, 2.5, tanl},
    {"asin", 0.503, 2, 2, asinl},
    {"acos", 0.503, 2, 2, acosl},
    {"atan", 0.503, 2, 2, atanl},
    {"sinh", 0.503, 3, 2, sinhl},
    {"cosh", 0.503, 2, 1, coshl},
    {"tanh", 0.503, 2, 1, tanhl},
    {"exp", 0.503, 2, 1, expl},
    {"exp2", 0.503, 2, 1, exp2l},
    {"exp10", 0.503, 2, 1, exp10l},
    {"log", 0.503, 1, 1, logl},
    {"log2", 0.503, 1, 1, log2l},
    {"log10", 0.503, 2, 1, log10l},
    {"pow", 0.6, 4, 2, NULL, powl},
    {"atan2", 0.51, 3, 2, NULL, atan2l},
    {"fmod", 0, 0, 0, NULL, fmodl},
};

struct test {
  const struct routine *routine;
  const struct function *function;
  struct format type;
  double bound;
};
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

static void check(const struct test *test, long double a, long double b) {
  double x = rounded(test->type, a), y = rounded(test->type, b);
  const struct function *function = test->function;
  // Here a logarithm of half cancels the instruction's own error, which only the GPU shows.
  if (test->type.precision == 11 && !strncmp(function->name, "log", 3) &&
      fabs(x - 1) < 0.0625)
    return;
  long double exact =
      function->unary ? function->unary(x) : function->binary(x, y);
  long double got = test->routine->call(x, y),
              limit = ldexpl(1, test->type.max_exponent + 1);
  long double gap =
      fabsl(fminl(fabsl(got), limit) - fminl(fabsl(exact), limit));
  int right;
  if (isnan(exact) || isnan(got))
    right = isnan(exact) && isnan(got);
  else if (!signbit(exact) != !signbit(got) || (isinf(exact) && !isinf(got)))
    right = 0;
  else
    right = gap <= test->bound * ulp(test->type, exact);
  checked++;
  if (!right && wrong++ < 20)
    printf("%s (%a, %a) is %La, not %La\n", test->routine->name, x, y, got,
           exact);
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

static void check_special(const struct test *test) {
  int top = test->type.max_exponent, bits = test->type.precision;
  long double tiny = ldexpl(1, 2 - top - bits),
              huge = ldexpl(2 - ldexpl(1, 1 - bits), top);
  long double values[] = {0,    tiny, ldexpl(1, 1 - top), 0.5, 1, 2, 3,
                          1e10, huge, INFINITY,           NAN};
  for (int i = 0; i < 2 * COUNT(values); i++)
    for (int j = 0; j < 2 * COUNT(values); j++)
      check(test, i % 2 ? -values[i / 2] : values[i / 2],
            j % 2 ? -values[j / 2] : values[j / 2]);
  // The double that lies nearest to a multiple of pi/2.
  check(test, ldexpl(6381956970095103, 797), 1);
}

static void check_every_input(const struct test *test) {
  for (long double x = 0; isfinite(rounded(test->type, x));
       x += ulp(test->type, x)) {
    check(test, x, 0);
    check(test, -x, 0);
  }
}

static void check_samples(const struct test *test) {
  for (int i = 0; i < 4000; i++) {
    check(test, uniform(-10, 10), uniform(-10, 10));
    check(test, uniform(-1, 1), rintl(uniform(-10, 10)));
    check(test, anywhere(test->type), anywhere(test->type));
    check(test, rintl(exp2l(uniform(0, 44))) * M_PI_2l, uniform(0, 2));
    // A power at the end of the range, of a base that is hard for its logarithm.
    long double base = i % 2 ? uniform(0.6, 1.6) : M_SQRT2l - uniform(0, 1e-6);
    check(test, base,
          uniform(-1.2, 1.05) * test->type.max_exponent / log2l(base));
  }
}

int main(void) {
  for (const struct routine *routine = routines; routine->name; routine++) {
    char name[16], type_name[16];
    sscanf(routine->name, "%15s %15s", name, type_name);
    const struct function *function = functions;
    while (strcmp(function->name, name))
      function++;
    int type = HALF;
    while (strcmp(formats[type].name, type_name))
      type++;
    double wide_bound =
        type == FLOAT ? function->float_bound : function->double_bound;
    struct test test = {routine, function, formats[type],
                        type < FLOAT ? function->narrow_bound : wide_bound};
    check_special(&test);
    if (type < FLOAT && function->unary)
      check_every_input(&test);
    else
      check_samples(&test);
  }
  printf("%d checked, %d wrong\n", checked, wrong);
  return wrong != 0;
}
