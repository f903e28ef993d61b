// Compares each part of a complex quotient with the exact one, and with the one
// from the host compiler's runtime, on operands from the whole exponent range.

#include "../../../Inputs/expect.h"

#include <complex.h>
#include <float.h>
#include <math.h>

// It holds the product of two doubles exactly.
#if LDBL_MANT_DIG >= 113
typedef long double exact_t;
#else
typedef __float128 exact_t;
#endif

void divide_float(float *to, float a, float b, float c, float d);
void divide_double(double *to, double a, double b, double c, double d);

enum { SAMPLES = 200000, BOUND = 5 };

struct format {
  int digits, min_exponent, max_exponent;
  double worst;
  unsigned lost_by_host;
};

static double rounded(const struct format *format, exact_t x) {
  return format->digits == FLT_MANT_DIG ? (float)x : (double)x;
}

// An infinity counts as the power of two after the largest number.
static double ulps(const struct format *format, double got, exact_t exact) {
  double nearest = rounded(format, exact);
  if (got == nearest || isnan(got))
    return got == nearest ? 0 : INFINITY;
  exact_t beyond = 2 * (exact_t)ldexp(1, format->max_exponent - 1);
  exact_t error = (isinf(got) ? beyond * copysign(1, got) : got) - exact;
  int exponent = isinf(nearest) ? format->max_exponent : format->min_exponent;
  if (isnormal(nearest) && ilogb(nearest) >= exponent)
    exponent = ilogb(nearest) + 1;
  return fabs((double)(error / ldexp(1, exponent - format->digits)));
}

static void check(struct format *format, double a, double b, double c,
                  double d) {
  double got[2];
  double complex host;
  if (format->digits == FLT_MANT_DIG) {
    float parts[2];
    divide_float(parts, a, b, c, d);
    got[0] = parts[0], got[1] = parts[1];
    host = CMPLXF(a, b) / CMPLXF(c, d);
  } else {
    divide_double(got, a, b, c, d);
    host = CMPLX(a, b) / CMPLX(c, d);
  }
  exact_t norm = (exact_t)c * c + (exact_t)d * d;
  exact_t exact[] = {((exact_t)a * c + (exact_t)b * d) / norm,
                     ((exact_t)b * c - (exact_t)a * d) / norm};
  double hosts[] = {creal(host), cimag(host)};
  for (int part = 0; part < 2; ++part) {
    double error = ulps(format, got[part], exact[part]);
    format->worst = fmax(format->worst, error);
    EXPECT(error <= BOUND);
    EXPECT(!signbit(got[part]) == !signbit((double)exact[part]));
    if (ulps(format, hosts[part], exact[part]) <= BOUND)
      EXPECT(!isfinite(hosts[part]) ||
             ulps(format, got[part], hosts[part]) <= 4 * BOUND);
    else
      ++format->lost_by_host;
  }
}

// A number near either end of the range, near 1 or anywhere, and rarely zero.
static double random_part(const struct format *format) {
  int low = format->min_exponent - format->digits, high = format->max_exponent;
  int near = random_bits() % (2 * format->digits);
  int anywhere = low + random_bits() % (high - low);
  int exponents[] = {low + near, high - 1 - near, near - format->digits,
                     anywhere, anywhere};
  double size = 1 + 0.999 * ldexp(random_bits() >> 11, -53);
  size = random_bits() % 16 ? ldexp(size, exponents[random_bits() % 5]) : 0;
  return rounded(format, random_bits() % 2 ? size : -size);
}

static void sweep(struct format format) {
  for (int sample = 0; sample < SAMPLES; ++sample) {
    double a = random_part(&format), b = random_part(&format);
    double c = random_part(&format), d = random_part(&format);
    // Here the imaginary part cancels.
    if (sample % 4 == 0 && c != 0)
      b = rounded(&format, (exact_t)a * d / c);
    if (isfinite(b) && (c != 0 || d != 0))
      check(&format, a, b, c, d);
  }
  printf("%d digits: at worst %.2f ULP; the host lost %u parts\n",
         format.digits, format.worst, format.lost_by_host);
}

int main(void) {
  sweep((struct format){FLT_MANT_DIG, FLT_MIN_EXP, FLT_MAX_EXP});
  sweep((struct format){DBL_MANT_DIG, DBL_MIN_EXP, DBL_MAX_EXP});
  double quotient[2];
  divide_double(quotient, 0x1p500, 0x1p-800, 0x1p100, 0x1p-1050);
  EXPECT(quotient[0] == 0x1p400 && quotient[1] == -0x1p-750);
  return report();
}
