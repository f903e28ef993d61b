// How the interpreter calls the functions that are generated from pseudocode.
#pragma once

#include "numbers.h"

constexpr int max_lanes = 64;
using LaneValues = u64[max_lanes];

// The variables of one lane, under the pseudocode's names. FLAG is SCC for a
// scalar instruction, and the lane's bit of a mask for a vector instruction.
struct Lane {
  u64 S0, S1, S2, D0, FLAG, EXEC, SIMM32, laneId;
};

// The operands and results of one operation, for a whole wave.
struct Lanes {
  LaneValues sources[3], results;
  u64 active, flags, exec, immediate;
};

using Compute = void(Lanes &);

void for_each_lane(u64 mask, auto visit) {
  for (; mask; mask &= mask - 1)
    visit(std::countr_zero(mask));
}

template <void instruction(Lane &)> void compute_lanes(Lanes &all) {
  u64 flags = 0;
  for_each_lane(all.active, [&](u64 id) {
    Lane lane{all.sources[0][id],  all.sources[1][id],
              all.sources[2][id],  all.results[id],
              all.flags >> id & 1, all.exec,
              all.immediate,       id};
    instruction(lane);
    all.results[id] = lane.D0;
    all.exec = lane.EXEC;
    flags |= (lane.FLAG & 1) << id;
  });
  all.flags = flags;
}

// For pseudocode that is written in terms of another instruction.
template <class T> T call(void instruction(Lane &), T x, T y, T z = T()) {
  Lane lane{pattern_of(x), pattern_of(y), pattern_of(z)};
  instruction(lane);
  return as<T>(lane.D0);
}
