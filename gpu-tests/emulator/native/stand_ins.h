// Stand-ins for the approximating instructions, whose bits AMD does not
// publish. Each stays within the documented error, and is deliberately no
// better, so that code which needs more than is promised fails.
//
// The functions are summed as series because the hosts' C libraries differ.
#pragma once

#include "exact.h"

#include <numbers>

namespace builtin {

// Halves are documented to 0.51 ULP.
inline f16 approximate_f16(f64 exact) { return f16(exact); }

// The reciprocal of a significand of all ones. LLVM's correctly rounded
// division needs exactly this result for it, so the hardware is taken to give
// that.
template <Real T> bool follows_power_of_two(T x) {
  int exponent;
  return std::abs(std::frexp(x, &exponent)) == std::nextafter(T(0.5), T(1));
}

// Floats are documented to 1 ULP: this is either neighbour, by a hash.
inline f32 approximate_f32(f64 exact) {
  f32 nearest = exact;
  bool is_lucky = pattern_of(exact) * 0x9e3779b97f4a7c15 >> 63;
  if (is_lucky || nearest == exact || !std::isnormal(nearest) ||
      follows_power_of_two(nearest))
    return nearest;
  return std::nextafter(nearest, exact > nearest ? INFINITY : -INFINITY);
}

// Doubles are documented to 2^29 ULP.
inline f64 approximate_f64(f64 exact) {
  if (!std::isnormal(exact) || follows_power_of_two(exact))
    return exact;
  return as<f64>(pattern_of(exact) & ~low_bits(29));
}

inline f64 reciprocal(f64 x) { return 1 / x; }
inline f64 square_root(f64 x) { return std::sqrt(x); }
inline f64 reciprocal_root(f64 x) { return 1 / std::sqrt(x); }

inline f64 exponential(f64 x) {
  if (isNAN(x))
    return x;
  x = std::clamp(x, -200.0, 200.0);
  f64 whole = std::round(x), rest = (x - whole) * std::numbers::ln2, sum = 1;
  for (int term = 12; term > 0; term--)
    sum = 1 + sum * (rest / term);
  return sum * power_of_two(whole);
}

inline f64 logarithm(f64 x) {
  if (!(x > 0) || std::isinf(x))
    return x == 0 ? -INFINITY : std::sqrt(x);
  int whole = std::ilogb(x * std::numbers::sqrt2);
  f64 near_one = x * power_of_two(-whole);
  f64 ratio = (near_one - 1) / (near_one + 1), sum = 0;
  for (int power = 19; power > 0; power -= 2)
    sum = 1.0 / power + sum * ratio * ratio;
  return whole + 2 * std::numbers::log2e * ratio * sum;
}

// The operand is in whole turns.
inline f64 sine(f64 turns) {
  if (turns == 0)
    return turns;
  f64 rest = turns - std::round(turns);
  if (abs(rest) > 0.25)
    rest = std::copysign(0.5, rest) - rest;
  f64 angle = 2 * std::numbers::pi * rest, sum = 1;
  for (int power = 21; power > 1; power -= 2)
    sum = 1 - sum * (angle * angle / (power * (power - 1)));
  return angle * sum;
}

inline f64 cosine(f64 turns) {
  return abs(turns) < 0x1p-30 ? 1 : sine(0.25 - abs(turns - std::round(turns)));
}

} // namespace builtin
