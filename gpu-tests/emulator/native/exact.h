// Exact instructions whose pseudocode is only an outline. See corrections.py.
#pragma once

#include "builtins.h"

// The first bits of 2/pi after the binary point, as the characters 0 and 1.
extern const char two_over_pi[];

namespace builtin {

template <Real T> T flush(T x) {
  return as<T>(Layout<T>::flushed(pattern_of(x)));
}

template <Real T> T ldexp(T x, int power) {
  int reach = 3 * Layout<T>::bias;
  return T(std::ldexp(f64(x), std::clamp(power, -reach, reach)));
}

template <Real T> T frexp_mantissa(T x) {
  int power;
  return T(std::frexp(f64(x), &power));
}

inline int frexp_exponent(f64 x) {
  return std::isfinite(x) && x != 0 ? std::ilogb(x) + 1 : 0;
}

template <Real T> T round_to_even(T x) {
  f64 away = std::round(f64(x));
  return T(std::abs(away - x) == 0.5 ? 2 * std::round(x / 2.0) : away);
}

template <Real T> T fract(T x) {
  T part = T(x - floor(x));
  return part == 1 ? as<T>(pattern_of(part) - 1) : part;
}

// minNum and maxNum of IEEE 754-2008, with -0 below +0.
template <Real T> T select_ieee(T x, T y, bool wants_greater) {
  if (isSignalNAN(x) || isSignalNAN(y))
    return cvtToQuietNAN(isSignalNAN(x) ? x : y);
  if (isNAN(x) || isNAN(y))
    return isNAN(x) ? y : x;
  bool is_greater = x == y ? sign(y) : x > y;
  return is_greater == wants_greater ? x : y;
}

inline f16 half_toward_zero(f32 x) {
  f16 nearby(x);
  return abs(nearby) > abs(x) ? as<f16>(nearby.pattern - 1) : nearby;
}

inline u16 nearest_bfloat(f32 x) {
  u32 bits = pattern_of(x);
  return (isNAN(x) ? bits | Layout<f32>::quiet
                   : bits + 0x7fff + (bits >> 16 & 1)) >>
         16;
}

// One byte of v_perm_b32.
inline u8 permuted_byte(u64 bytes, u8 selector) {
  if (selector >= 12)
    return selector == 12 ? 0 : 0xff;
  if (selector >= 8)
    return -(bytes >> (16 * (selector - 8) + 15) & 1);
  return bytes >> 8 * selector;
}

inline u32 apply_truth_table(u32 table, u32 x, u32 y, u32 z) {
  u32 result = 0;
  for (int row = 0; row < 8; row++)
    if (table >> row & 1)
      result |= (row & 4 ? x : ~x) & (row & 2 ? y : ~y) & (row & 1 ? z : ~z);
  return result;
}

// 53 bits of 2/pi, from where they begin to matter for the reduction of `x`.
inline f64 trig_preop(f64 x, u32 segment) {
  int first = segment % 32 * 53 + std::max(exponent(x) - 1077, 0);
  u64 bits = 0;
  for (int at = first; at < first + 53; at++)
    bits = bits << 1 | (at < 1201 && two_over_pi[at] == '1');
  return std::ldexp(f64(bits), (exponent(x) >= 1968 ? 128 : 0) - 53 - first);
}

// A division scales its operands away from the ends of the range
// (v_div_scale), refines a reciprocal, scales the quotient back (v_div_fmas)
// and handles the special cases (v_div_fixup).
template <class T> constexpr int division_scale = sizeof(T) == 4 ? 64 : 128;

// The powers of two by which v_div_scale multiplies.
struct Scaling {
  int numerator, denominator;
};

template <Real T> Scaling division_scaling(T denominator, T numerator) {
  constexpr int step = division_scale<T>;
  bool is_quotient_tiny = exponent(numerator / denominator) == 0;
  if (exponent(numerator) - exponent(denominator) >=
      (sizeof(T) == 4 ? 96 : 768))
    return {0, step};
  if (exponent(denominator) == 0)
    return {step, step};
  if (exponent(1 / denominator) == 0)
    return {is_quotient_tiny ? 0 : -step, -step};
  if (is_quotient_tiny)
    return {step, 0};
  if (exponent(numerator) <= Layout<T>::fraction + 1)
    return {step, step};
  return {0, 0};
}

template <Real T> T div_scale(T x, T denominator, T numerator) {
  if (denominator == 0 || numerator == 0)
    return std::numeric_limits<T>::quiet_NaN();
  Scaling by = division_scaling(denominator, numerator);
  return ldexp(x, x == denominator ? by.denominator : by.numerator);
}

template <Real T> bool is_quotient_scaled(T denominator, T numerator) {
  Scaling by = division_scaling(denominator, numerator);
  return by.numerator != by.denominator;
}

// Corrects the quotient and undoes its scaling, with one rounding.
template <Real T> T div_fmas(T residual, T reciprocal, T quotient) {
  constexpr int step = division_scale<T>;
  T sum = fma(residual, reciprocal, quotient);
  if (exponent(quotient) > Layout<T>::bias)
    return ldexp(sum, step);
  T dropped = sum - ldexp(ldexp(sum, -step), step);
  T error = fma(residual, reciprocal, quotient - sum);
  T tie = ldexp(std::numeric_limits<T>::denorm_min(), step - 1);
  if (abs(dropped) == tie && error != 0)
    sum += std::copysign(tie, error);
  return ldexp(sum, -step);
}

template <Real T> T div_fixup(T quotient, T denominator, T numerator) {
  using L = Layout<T>;
  for (T x : {denominator, numerator})
    if (x == 0 || !std::isfinite(f64(x)))
      return T(numerator / denominator);
  u64 size = std::min(pattern_of(abs(quotient)), L::infinity);
  if (exponent(numerator) - exponent(denominator) < -L::bias - L::fraction)
    size = 0;
  return as<T>(size | (sign(denominator) != sign(numerator) ? L::sign : 0));
}

} // namespace builtin
