// The reference of a catalogue function is the host C library's `long double`
// function of that name. These are the ones that a C library may lack.

#define _GNU_SOURCE
#include <complex.h>
#include <math.h>

// sin(πx) for |x| <= 1, with the zeros at ±1 exact.
static inline long double sine_of_half_turns(long double x) {
  return copysignl(sinl(M_PIl * fminl(fabsl(x), 1 - fabsl(x))), x);
}

static inline long double reference_sinpi(long double x) {
  long double sine = sine_of_half_turns(remainderl(x, 2));
  return sine == 0 ? copysignl(0, x) : sine;
}

static inline long double reference_cospi(long double x) {
  return sine_of_half_turns(0.5 - fabsl(remainderl(x, 2)));
}

// `choose`, but giving `zero` for two zeros of different signs.
static inline long double
ordering_zeros(long double (*choose)(long double, long double),
               long double zero, long double x, long double y) {
  return x == 0 && y == 0 && !signbit(x) != !signbit(y) ? zero : choose(x, y);
}

#define sinpil(x) reference_sinpi(x)
#define cospil(x) reference_cospi(x)
#define sincospil(x, sine, cosine) (*(sine) = sinpil(x), *(cosine) = cospil(x))
#define rsqrtl(x) (1 / sqrtl(x))
#define powil(x, n) powl(x, n)
#define fmuladdl(x, y, z) fmal(x, y, z)
#define canonicalizel(x) (x)
#define fminimum_numl(x, y) ordering_zeros(fminl, -0.0, x, y)
#define fmaximum_numl(x, y) ordering_zeros(fmaxl, 0.0, x, y)
#define fminimuml(x, y) (isunordered(x, y) ? NAN : fminimum_numl(x, y))
#define fmaximuml(x, y) (isunordered(x, y) ? NAN : fmaximum_numl(x, y))
#define __mull(z, w) ((z) * (w))
#define __divl(z, w) ((z) / (w))
