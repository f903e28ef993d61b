// Runs a dispatch: one workgroup after another, and its waves in turns.
#include "alu.h"
#include "memory.h"

namespace {

// Registers and memory start with this byte, so that reading them early shows.
constexpr u8 poison = 0xcd;
// A wave that waits for another in a loop must let it run.
constexpr int steps_in_a_turn = 4096;

class Interpreter {
public:
  explicit Interpreter(Dispatch &dispatch)
      : dispatch(dispatch), memory(dispatch),
        waves((dispatch.group_size + dispatch.wave_size - 1) /
              dispatch.wave_size) {
    for (Wave &wave : waves) {
      wave.size = dispatch.wave_size;
      wave.scratch.assign(u64(wave.size) * dispatch.private_size, poison);
      std::memset(wave.vectors, poison, sizeof wave.vectors);
    }
  }

  void run_group(u32 group) {
    memory.local.assign(dispatch.local_size, poison);
    for (u32 n = 0; n < waves.size(); n++)
      start(waves[n], group, n * dispatch.wave_size);
    do {
      for (Wave &wave : waves)
        for (int n = 0; n < steps_in_a_turn && wave.state == Wave::Running; n++)
          step(wave);
    } while (any_wave_is(Wave::Running) || pass_barrier());
  }

private:
  Dispatch &dispatch;
  Memory memory;
  std::vector<Wave> waves;
  Lanes lanes[2]{};

  bool any_wave_is(auto state) const {
    return std::ranges::any_of(
        waves, [&](const Wave &wave) { return wave.state == state; });
  }

  // Returns whether any wave was waiting.
  bool pass_barrier() {
    for (Wave &wave : waves)
      if (wave.state == Wave::AtBarrier)
        wave.state = Wave::Running;
    return any_wave_is(Wave::Running);
  }

  void start(Wave &wave, u32 group, u32 first_item) const {
    wave.state = Wave::Running;
    wave.pc = dispatch.entry;
    wave.steps = 0;
    std::ranges::copy(dispatch.registers, wave.scalars);
    wave.scalars[dispatch.group_id_register] = group;
    wave.set_pair(exec_register,
                  low_bits(std::min(dispatch.wave_size,
                                    dispatch.group_size - first_item)));
    for (u32 axis = 0; axis < dispatch.id_registers; axis++)
      for (int lane = 0; lane < wave.size; lane++)
        wave.vectors[axis][lane] = axis == 0 ? first_item + lane : 0;
  }

  const Instruction &fetch(u64 address) {
    u64 offset = address - dispatch.image;
    if (offset % 4 || offset >= dispatch.regions[dispatch.image >> 32].size)
      throw BadAddress{address};
    dispatch.stopped_at = offset;
    const Instruction *&known = dispatch.decoded[offset / 4];
    if (!known && !(known = dispatch.decode(offset)))
      throw Stop::Undecoded;
    return *known;
  }

  // The second source is the lane. Without one, it is the first active lane.
  static int chosen_lane(const Wave &wave, const Operation &operation) {
    if (operation.sources[1].file == File::None)
      return std::countr_zero(wave.active()) % wave.size;
    return wave.uniform(operation.sources[1]) % wave.size;
  }

  // Each lane reads from the lane whose byte address it holds.
  void permute(Wave &wave, const Operation &operation) {
    auto &[addresses, values, unused] = lanes[0].sources;
    wave.read(operation.sources[0], addresses, wave.size);
    wave.read(operation.sources[1], values, wave.size);
    int reach = operation.reach;
    for (int lane = 0; lane < wave.size; lane++) {
      int from = lane / reach * reach +
                 (addresses[lane] + operation.immediate) / 4 % reach;
      lanes[0].results[lane] = wave.active() >> from & 1 ? values[from] : 0;
    }
    wave.write(operation.destination, lanes[0].results, wave.active());
  }

  // The sources are the condition and, unless the jump is relative, the target.
  static void jump(Wave &wave, const Operation &operation, bool if_set) {
    const auto &[condition, target, unused] = operation.sources;
    u64 next = wave.pc;
    if (bool(wave.uniform(condition)) == if_set)
      wave.pc = target.file == File::None ? next + operation.immediate
                                          : wave.uniform(target);
    wave.write_uniform(operation.destination, next);
  }

  void step(Wave &wave) {
    const Instruction &instruction = fetch(wave.pc);
    const Operation &operation = instruction.operations[0];
    if (++wave.steps > dispatch.step_limit)
      throw Stop::Endless;
    wave.pc += instruction.size;
    switch (instruction.kind) {
    case Kind::Nothing:
      return;
    case Kind::Scalar:
      return run_scalar(wave, operation, lanes[0]);
    case Kind::Vector:
      return run_vector(wave, instruction, lanes);
    case Kind::Load:
    case Kind::Store:
    case Kind::Atomic:
      return memory.run(wave, instruction);
    case Kind::ReadLane:
      return wave.write_uniform(operation.destination,
                                wave.vectors[operation.sources[0].value]
                                            [chosen_lane(wave, operation)]);
    case Kind::WriteLane:
      wave.vectors[operation.destination.value][chosen_lane(wave, operation)] =
          wave.uniform(operation.sources[0]);
      return;
    case Kind::Permute:
      return permute(wave, operation);
    case Kind::JumpIfSet:
    case Kind::JumpIfClear:
      return jump(wave, operation, instruction.kind == Kind::JumpIfSet);
    case Kind::Barrier:
      wave.state = Wave::AtBarrier;
      return;
    case Kind::End:
      wave.state = Wave::Ended;
      return;
    }
  }
};

} // namespace

extern "C" Stop run_dispatch(Dispatch &dispatch) {
  try {
    Interpreter interpreter(dispatch);
    for (u32 group = 0; group < dispatch.groups; group++)
      interpreter.run_group(group);
    return Stop::Finished;
  } catch (BadAddress fault) {
    dispatch.bad_address = fault.address;
    return Stop::BadAddress;
  } catch (Stop reason) {
    return reason;
  }
}
