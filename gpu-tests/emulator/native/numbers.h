// The number types of AMD's pseudocode, and their bit patterns.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using u128 = unsigned __int128;
using i8 = int8_t;
using i16 = int16_t;
using i32 = int32_t;
using i64 = int64_t;
using i128 = __int128;
using f32 = float;
using f64 = double;

constexpr u64 low_bits(unsigned count) {
  return count >= 64 ? ~u64(0) : (u64(1) << count) - 1;
}

constexpr i64 sign_extend(u64 x, unsigned bits) {
  unsigned unused = 64 - std::min(bits, 64u);
  return bits == 0 ? 0 : i64(x << unused) >> unused;
}

inline f64 power_of_two(int exponent) {
  return std::bit_cast<f64>(u64(exponent + 1023) << 52);
}

// Arithmetic on halves is done in double, which is wide enough for the result
// to be rounded only once.
struct f16 {
  u16 pattern;

  f16() = default;

  // Rounds in the host's current direction.
  explicit f16(f64 x) {
    u64 wide = std::bit_cast<u64>(x);
    pattern = wide >> 48 & 0x8000;
    if (std::isnan(x)) {
      pattern |= 0x7e00 | (wide >> 42 & 0x3ff);
      return;
    }
    int exponent = std::clamp(int(wide >> 52 & 0x7ff) - 1023, -14, 16);
    f64 shifter = std::copysign(power_of_two(exponent + 42), x);
    f64 size = std::abs(x + shifter - shifter);
    if (size < 65536)
      pattern |=
          (exponent + 14) * 1024 + int(size * power_of_two(10 - exponent));
    else
      pattern |=
          std::isinf(x * std::numeric_limits<f64>::max()) ? 0x7c00 : 0x7bff;
  }

  // A signalling NaN stays one.
  operator f64() const {
    u64 sign = u64(pattern >> 15) << 63, field = pattern >> 10 & 31;
    u64 fraction = pattern & 0x3ff;
    if (field == 0)
      return std::bit_cast<f64>(sign |
                                std::bit_cast<u64>(int(fraction) * 0x1p-24));
    field = field == 31 ? 0x7ff : field - 15 + 1023;
    return std::bit_cast<f64>(sign | field << 52 | fraction << 42);
  }
};

template <class T>
concept Real = std::is_floating_point_v<T> || std::is_same_v<T, f16>;

template <Real T> struct Layout {
  static constexpr int width = 8 * sizeof(T);
  static constexpr int fraction = width == 16 ? 10 : width == 32 ? 23 : 52;
  static constexpr int bias = (1 << (width - fraction - 2)) - 1;
  static constexpr u64 sign = u64(1) << (width - 1);
  static constexpr u64 infinity = sign - (u64(1) << fraction);
  static constexpr u64 quiet = u64(1) << (fraction - 1);
  using Pattern = std::conditional_t<width == 16, u16,
                                     std::conditional_t<width == 32, u32, u64>>;

  static bool is_nan(u64 x) { return (x & (sign - 1)) > infinity; }
  static u64 flushed(u64 x) { return x & infinity ? x : x & sign; }
};

template <class T> auto pattern_of(T x) {
  if constexpr (Real<T>)
    return u64(std::bit_cast<typename Layout<T>::Pattern>(x));
  else if constexpr (sizeof(T) > 8)
    return u128(x);
  else
    return u64(x);
}

// Reads the low bits of `x` as a T.
template <class T> T as(auto x) {
  if constexpr (Real<T>)
    return std::bit_cast<T>(typename Layout<T>::Pattern(pattern_of(x)));
  else
    return T(pattern_of(x));
}
