// The state of one wave, and access to its registers.
#pragma once

#include "interface.h"

#include <vector>

struct Wave {
  int size;
  u64 pc, steps;
  enum { Running, AtBarrier, Ended } state;
  u32 scalars[256];
  // The accumulation registers follow the ordinary ones.
  u32 vectors[512][max_lanes];
  // Each lane's private memory in turn.
  std::vector<u8> scratch;

  u64 pair(int first) const {
    return scalars[first] | u64(scalars[first + 1]) << 32;
  }

  void set_pair(int first, u64 value) {
    scalars[first] = value;
    scalars[first + 1] = value >> 32;
  }

  u64 active() const { return pair(exec_register) & low_bits(size); }

  // A constant or scalar operand, without its modifiers.
  u64 uniform(const Operand &from) const {
    if (from.file != File::Scalar)
      return from.value;
    return from.words > 1 ? pair(from.value) : scalars[from.value];
  }

  void read(const Operand &from, LaneValues &values, int lanes) const {
    if (from.file != File::Vector) {
      std::fill_n(values, lanes, uniform(from));
    } else {
      std::copy_n(vectors[from.value], lanes, values);
      if (from.words > 1)
        for (int lane = 0; lane < lanes; lane++)
          values[lane] |= u64(vectors[from.value + 1][lane]) << 32;
    }
    if (from.bits)
      for (int lane = 0; lane < lanes; lane++) {
        u64 part = values[lane] >> from.shift & low_bits(from.bits);
        values[lane] = from.is_signed ? sign_extend(part, from.bits) : part;
      }
  }

  // What a register holds after `value` is written to the operand's part of it.
  static u32 merged(const Operand &to, u32 old, u32 value) {
    if (!to.bits)
      return value;
    u32 mask = low_bits(to.bits) << to.shift;
    return (value << to.shift & mask) | (to.preserves ? old & ~mask : 0);
  }

  void write_uniform(const Operand &to, u64 value) {
    if (to.file == File::Scalar && to.words > 1)
      set_pair(to.value, value);
    else if (to.file == File::Scalar)
      scalars[to.value] = merged(to, scalars[to.value], value);
  }

  void write(const Operand &to, const LaneValues &values, u64 mask) {
    if (to.file != File::Vector)
      return;
    for (int word = 0; word < to.words; word++) {
      u32 *row = vectors[to.value + word];
      if (!to.bits && mask == low_bits(size))
        for (int lane = 0, lanes = size; lane < lanes; lane++)
          row[lane] = values[lane] >> 32 * word;
      else
        for_each_lane(mask, [&](int lane) {
          row[lane] = merged(to, row[lane], values[lane] >> 32 * word);
        });
    }
  }
};
