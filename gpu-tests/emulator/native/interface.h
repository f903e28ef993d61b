// What Python hands to the interpreter. interface.py has the same definitions,
// and explains their fields.
#pragma once

#include "lanes.h"

enum class File : u8 { None, Constant, Scalar, Vector };
enum class Format : u8 { Bits, F16, F32, F64 };
enum class Denormals : u8 { ByMode, Flushed, Kept };
enum class Space : u8 { Flat, Local, Private, Buffer, Scalar };
enum class Kind : u8 {
  Nothing,
  Scalar,
  Vector,
  Load,
  Store,
  Atomic,
  ReadLane,
  WriteLane,
  Permute,
  JumpIfSet,
  JumpIfClear,
  Barrier,
  End,
};
enum class Stop : u32 { Finished, Undecoded, BadAddress, Endless };

enum Register { exec_register = 126, mode_register = 254 };
enum Aperture { local_aperture = 1, private_aperture = 2 };
constexpr u32 scratch_descriptor = 0x5c4a7c40;

struct Operand {
  u64 value, cleared, flipped;
  File file;
  Format format;
  Denormals denormals;
  u8 words, shift, bits;
  bool is_signed, preserves, widens;
};

struct Operation {
  Compute *compute;
  i64 immediate;
  Operand destination, sources[3], data[2], flags_in, flags_out;
  Space space;
  u8 bytes, reach;
  bool clamps;
};

struct Instruction {
  Kind kind;
  u8 size, count;
  Operation operations[2];
};

struct Region {
  u8 *bytes;
  u64 size;
};

struct Dispatch {
  const Instruction *(*decode)(u64 address);
  const Instruction **decoded;
  const Region *regions;
  u64 region_count, image, entry, step_limit;
  u32 registers[256];
  u32 wave_size, groups, group_size, group_id_register, id_registers;
  u32 local_size, private_size;
  u64 stopped_at, bad_address;
};
