//! Arithmetic that a back end splits into so many pieces that it would run for minutes. Unlike what
//! `gpu-check-sizes` refuses, no pass expands it, so the optimizer first gets a chance to shrink it.

use gpupasses_bridge::ir::{Instruction, Opcode, TypeKind};

const MAX_LANES: u32 = 32_768;
/// Widening a vector to a power of two takes quadratic time.
const MAX_UNEVEN_LANES: u32 = 8192;
const MAX_BITS: u32 = 32 * MAX_LANES;

pub fn problem(instruction: Instruction) -> Option<String> {
    let ty = instruction.ty();
    let limit = match ty.kind() {
        TypeKind::Vector { lanes } if lanes > MAX_LANES => format!("{MAX_LANES} lanes"),
        TypeKind::Vector { lanes } if lanes > MAX_UNEVEN_LANES && !lanes.is_power_of_two() => {
            format!("{MAX_UNEVEN_LANES} lanes for a length that is no power of two")
        }
        TypeKind::Int(bits) if bits > MAX_BITS => format!("{MAX_BITS} bits"),
        _ => return None,
    };
    // A load that is only stored again becomes a loop.
    let is_free = matches!(instruction.opcode()?, Opcode::Load | Opcode::BitCast);
    (!is_free && !instruction.is_dead()).then(|| {
        let name = instruction.operation_name();
        format!("{name} on {ty} is beyond the limit of {limit}, and would compile for minutes; loop over shorter pieces")
    })
}
