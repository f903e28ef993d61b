// Loads, stores and atomics. Every access is checked against its region.
#pragma once

#include "wave.h"

#include <cstring>
#include <span>

struct BadAddress {
  u64 address;
};

class Memory {
public:
  explicit Memory(const Dispatch &dispatch) : dispatch(dispatch) {}

  std::vector<u8> local;

  void run(Wave &wave, const Instruction &instruction) {
    // The first of two loads may overwrite the address register.
    LaneValues addresses[2];
    for (int n = 0; n < instruction.count; n++)
      find_addresses(wave, instruction.operations[n], addresses[n]);
    for (int n = 0; n < instruction.count; n++) {
      const Operation &operation = instruction.operations[n];
      u64 mask = operation.space == Space::Scalar ? 1 : wave.active();
      for_each_lane(mask, [&](int lane) {
        auto bytes = locate(wave, lane, addresses[n][lane], operation.bytes,
                            instruction.kind);
        if (instruction.kind == Kind::Load)
          load(wave, lane, operation, bytes);
        else if (instruction.kind == Kind::Store)
          store(wave, lane, operation.data[0], bytes);
        else
          update(wave, lane, operation, bytes);
      });
    }
  }

private:
  const Dispatch &dispatch;
  Lanes atomic{};

  // As flat addresses, whose high word is the number of a region.
  static void find_addresses(const Wave &wave, const Operation &operation,
                             LaneValues &addresses) {
    Space space = operation.space;
    u64 offset = wave.uniform(operation.sources[1]);
    if (space == Space::Buffer) {
      const Operand &descriptor = operation.sources[2];
      if (wave.scalars[descriptor.value + 3] != scratch_descriptor)
        throw BadAddress{wave.uniform(descriptor)};
      // The scalar offset counts the bytes of all lanes together.
      offset = (offset + wave.uniform(descriptor)) / wave.size;
    }
    wave.read(operation.sources[0], addresses, wave.size);
    for (u64 &address : std::span(addresses, wave.size)) {
      address += offset + operation.immediate;
      if (space == Space::Scalar)
        address &= -u64(std::min<int>(operation.bytes, 4));
      else if (space != Space::Flat)
        address = u32(address) |
                  u64(space == Space::Local ? local_aperture : private_aperture)
                      << 32;
    }
  }

  std::span<u8> region(Wave &wave, int lane, u64 number) {
    if (number == local_aperture)
      return local;
    if (number == private_aperture)
      return std::span(wave.scratch)
          .subspan(lane * dispatch.private_size, dispatch.private_size);
    if (number >= dispatch.region_count)
      return {};
    return {dispatch.regions[number].bytes, dispatch.regions[number].size};
  }

  std::span<u8> locate(Wave &wave, int lane, u64 address, u64 size, Kind kind) {
    std::span<u8> whole = region(wave, lane, address >> 32);
    u64 offset = u32(address);
    // LLVM widens a load up to its alignment, and ignores the added bytes.
    bool may_be_widened = kind == Kind::Load && offset % size == 0;
    if (offset + (may_be_widened ? 1 : size) > whole.size())
      throw BadAddress{address};
    return whole.subspan(offset, std::min(size, whole.size() - offset));
  }

  static void load(Wave &wave, int lane, const Operation &operation,
                   std::span<u8> bytes) {
    const Operand &to = operation.destination;
    u32 words[16] = {};
    std::memcpy(words, bytes.data(), bytes.size());
    if (to.is_signed)
      words[0] = sign_extend(words[0], 8 * operation.bytes);
    for (int n = 0; n < to.words; n++) {
      u32 &word = to.file == File::Scalar ? wave.scalars[to.value + n]
                                          : wave.vectors[to.value + n][lane];
      word = Wave::merged(to, word, words[n]);
    }
  }

  static void store(const Wave &wave, int lane, const Operand &from,
                    std::span<u8> bytes) {
    u32 words[4];
    for (int n = 0; n < from.words; n++)
      words[n] = wave.vectors[from.value + n][lane] >> from.shift;
    std::memcpy(bytes.data(), words, bytes.size());
  }

  void update(Wave &wave, int lane, const Operation &operation,
              std::span<u8> bytes) {
    for (int n = 0; n < 2 && operation.data[n].file != File::None; n++)
      store(wave, lane, operation.data[n],
            {reinterpret_cast<u8 *>(atomic.sources[n]), bytes.size()});
    std::memcpy(atomic.results, bytes.data(), bytes.size());
    atomic.active = 1;
    operation.compute(atomic);
    load(wave, lane, operation, bytes);
    std::memcpy(bytes.data(), atomic.results, bytes.size());
  }
};
