// Runs scalar and vector ALU instructions: their modifiers, and the wave's
// denormal and rounding modes, around the function that computes.
#pragma once

#include "wave.h"

#include <cfenv>

// Calls `visit` with a zero of the type, if the format is a floating-point one.
void with_real(Format format, auto visit) {
  switch (format) {
  case Format::F16:
    return visit(f16());
  case Format::F32:
    return visit(f32());
  case Format::F64:
    return visit(f64());
  case Format::Bits:
    return;
  }
}

// Each field of MODE has two bits for floats, then two for halves and doubles.
inline u32 mode_field(const Wave &wave, int first, bool is_float) {
  return wave.scalars[mode_register] >> (is_float ? first : first + 2) & 3;
}

enum Direction { input = 1, output = 2 };

inline void flush_denormals(const Wave &wave, const Operand &operand,
                            Direction direction, LaneValues &values,
                            int lanes) {
  bool is_allowed =
      mode_field(wave, 4, operand.format == Format::F32) & direction;
  if (operand.denormals == Denormals::ByMode
          ? is_allowed
          : operand.denormals == Denormals::Kept)
    return;
  with_real(operand.format, [&]<class T>(T) {
    for (int lane = 0; lane < lanes; lane++)
      values[lane] = Layout<T>::flushed(values[lane]);
  });
}

inline void read_source(const Wave &wave, const Operand &from,
                        LaneValues &values, int lanes) {
  wave.read(from, values, lanes);
  flush_denormals(wave, from, input, values, lanes);
  if (u64 kept = ~from.cleared, flipped = from.flipped; ~kept | flipped)
    for (int lane = 0; lane < lanes; lane++)
      values[lane] = (values[lane] & kept) ^ flipped;
  if (from.widens)
    for (int lane = 0; lane < lanes; lane++)
      values[lane] = pattern_of(f32(as<f16>(values[lane])));
}

inline int host_rounding(const Wave &wave, const Operation &operation) {
  constexpr int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD,
                                FE_TOWARDZERO};
  Format result = operation.destination.format;
  if (result == Format::Bits)
    return FE_TONEAREST;
  // LLVM takes a conversion from double to follow the mode of doubles.
  bool is_float =
      result == Format::F32 && operation.sources[0].format != Format::F64;
  return directions[mode_field(wave, 0, is_float)];
}

// Hosts differ in which NaN they return. Ours is the first among the operands,
// made quiet, or else the negative one that the manuals show.
template <Real T>
u64 chosen_nan(const Operation &operation, const Lanes &all, int lane) {
  using L = Layout<T>;
  Format result = operation.destination.format;
  bool is_conversion = operation.sources[1].file == File::None &&
                       operation.sources[0].format != result;
  if (is_conversion)
    return all.results[lane];
  for (int n = 0; n < 3; n++)
    if (operation.sources[n].format == result && !operation.sources[n].widens &&
        L::is_nan(all.sources[n][lane]))
      return all.sources[n][lane] | L::quiet;
  return L::sign | L::infinity | L::quiet;
}

inline void compute(const Wave &wave, const Operation &operation, Lanes &all,
                    int lanes) {
  for (int n = 0; n < 3 && operation.sources[n].file != File::None; n++)
    read_source(wave, operation.sources[n], all.sources[n], lanes);
  all.flags = wave.uniform(operation.flags_in);
  all.immediate = operation.immediate;

  int rounding = host_rounding(wave, operation);
  if (rounding != FE_TONEAREST)
    std::fesetround(rounding);
  operation.compute(all);
  if (rounding != FE_TONEAREST)
    std::fesetround(FE_TONEAREST);

  with_real(operation.destination.format, [&]<class T>(T) {
    for (int lane = 0; lane < lanes; lane++)
      if (Layout<T>::is_nan(all.results[lane]))
        all.results[lane] = chosen_nan<T>(operation, all, lane);
    if (operation.clamps)
      for (int lane = 0; lane < lanes; lane++) {
        f64 x = as<T>(all.results[lane]);
        all.results[lane] = pattern_of(T(x > 0 ? std::min(x, 1.0) : 0));
      }
  });
  flush_denormals(wave, operation.destination, output, all.results, lanes);
}

inline void run_scalar(Wave &wave, const Operation &operation, Lanes &all) {
  all.active = 1;
  all.exec = wave.pair(exec_register);
  all.results[0] = wave.uniform(operation.destination);
  compute(wave, operation, all, 1);
  wave.set_pair(exec_register, all.exec);
  wave.write_uniform(operation.destination, all.results[0]);
  wave.write_uniform(operation.flags_out, all.flags);
}

// Both operations of an instruction read before either writes.
inline void run_vector(Wave &wave, const Instruction &instruction,
                       Lanes (&both)[2]) {
  for (int n = 0; n < instruction.count; n++) {
    both[n].active = wave.active();
    compute(wave, instruction.operations[n], both[n], wave.size);
  }
  for (int n = 0; n < instruction.count; n++) {
    const Operation &operation = instruction.operations[n];
    wave.write(operation.destination, both[n].results, both[n].active);
    wave.write_uniform(operation.flags_out, both[n].flags);
  }
}
