// The operators and functions that AMD's pseudocode uses without defining them.
#pragma once

#include "numbers.h"

// `x[high : low]`, which reverses the bits if `high` is the lesser.
u64 slice(auto x, int high, int low) {
  if (high >= low)
    return u64(pattern_of(x) >> low) & low_bits(high - low + 1);
  u64 reversed = 0;
  for (int bit = high; bit <= low; bit++)
    reversed = reversed << 1 | (pattern_of(x) >> bit & 1);
  return reversed;
}

void set_slice(u64 &whole, int high, int low, auto x) {
  u64 mask = low_bits(high - low + 1) << low;
  whole = (whole & ~mask) | (u64(pattern_of(x)) << low & mask);
}

// `{high, low}`
u64 concatenate(auto high, auto low) {
  constexpr int width = 8 * sizeof low;
  return pattern_of(high) << width | (pattern_of(low) & low_bits(width));
}

// Unlike C++'s, this is defined for every count.
auto shift_left(auto x, u64 count) {
  return count < 8 * sizeof +x ? x << count : 0;
}

// `32'F(x)` and the like. Between integers and reals it keeps the bits.
template <class To, class From> To cast(From x) {
  if constexpr (Real<To> != Real<From>)
    return as<To>(x);
  // The pseudocode widens a float in order to ask whether it signals.
  if constexpr (std::is_same_v<From, f32> && std::is_same_v<To, f64>)
    if (u64 bits = pattern_of(x); std::isnan(x))
      return as<f64>(bits >> 31 << 63 | Layout<f64>::infinity |
                     (bits & low_bits(23)) << 29);
  return To(x);
}

// `f32_to_i32(x)` and the like. An integer result saturates, and is 0 for a
// NaN.
template <class To, class From> To convert(From x) {
  if constexpr (Real<To>) {
    return To(x);
  } else {
    using Limits = std::numeric_limits<To>;
    return x != x ? 0 : To(std::clamp<f64>(x, Limits::min(), Limits::max()));
  }
}

namespace builtin {

template <Real T> bool sign(T x) { return pattern_of(x) & Layout<T>::sign; }
template <Real T> T abs(T x) { return as<T>(pattern_of(x) & ~Layout<T>::sign); }
template <Real T> T trunc(T x) { return T(std::trunc(+x)); }
template <Real T> T floor(T x) { return T(std::floor(+x)); }
template <Real T> T fma(T x, T y, T z) { return T(std::fma(+x, +y, +z)); }

// The biased exponent field.
template <Real T> int exponent(T x) {
  return pattern_of(abs(x)) >> Layout<T>::fraction;
}

template <Real T> bool isNAN(T x) { return Layout<T>::is_nan(pattern_of(x)); }

template <Real T> bool isQuietNAN(T x) {
  return isNAN(x) && pattern_of(x) & Layout<T>::quiet;
}

template <Real T> bool isSignalNAN(T x) { return isNAN(x) && !isQuietNAN(x); }

template <Real T> T cvtToQuietNAN(T x) {
  return as<T>(pattern_of(x) | Layout<T>::quiet);
}

inline i64 signext(i64 x) { return x; }
inline i64 signext_from_bit(u64 x, u32 bits) { return sign_extend(x, bits); }

} // namespace builtin
