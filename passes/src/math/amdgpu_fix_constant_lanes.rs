//! `amdgpu-fix-constant-lanes`: when AMDGPU packs two 16-bit numbers into a register, and the low
//! one is a constant -0, it may emit the code for +0 ([`Fault::PackedNegativeZero`]).
//!
//! The back end folds arithmetic on single lanes, so any constant may turn into that -0. Each one
//! that is mixed into a 16-bit vector, or into a wider one on its way there, goes behind a fence.
//!
//! ```llvm
//! %r = insertelement <2 x half> %v, half -0.0, i32 0
//! ; becomes
//! %zero = call half @llvm.arithmetic.fence.f16(half -0.0)
//! %r = insertelement <2 x half> %v, half %zero, i32 0
//! ```

use gpupasses_bridge::ir::{Instruction, Opcode, Type, Value};

use crate::analysis::graph::closure;
use crate::emit::opaque;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;
use crate::target::formats::format_of;

register! {
    name: c"amdgpu-fix-constant-lanes",
    summary: "Keep the sign of a constant -0 in a vector of half or bfloat",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for function in cx.functions().into_iter().filter(|_| cx.gpu.has(Fault::PackedNegativeZero)) {
        let packed = function.instructions().filter(|each| lane_bits(each.ty()) == Some(16));
        for mix in closure(packed, vector_sources).into_iter().filter(|&each| mixes_lanes(each)) {
            for (index, operand) in (0..).zip(mix.operands().collect::<Vec<_>>()) {
                if let Some(constant) = defined_constant(operand) {
                    mix.set_operand(
                        index,
                        cx.builder.before(mix, || opaque::fence_lanes(cx.builder, constant)),
                    );
                    changed = true;
                }
            }
        }
    }
    changed
}

/// For a vector of floating-point numbers.
fn lane_bits(ty: Type) -> Option<u32> {
    ty.lanes().and(format_of(ty)).map(|format| format.bits())
}

fn vector_sources(instruction: Instruction) -> Vec<Instruction> {
    let vectors = instruction.operands().filter(|operand| lane_bits(operand.ty()).is_some());
    vectors.filter_map(Value::as_instruction).collect()
}

fn mixes_lanes(instruction: Instruction) -> bool {
    match instruction.opcode() {
        Some(Opcode::InsertElement | Opcode::ShuffleVector) => true,
        Some(Opcode::Select) => instruction.operand(0).is_constant(),
        _ => false,
    }
}

/// The floating-point constant that `value` is or, in unoptimized code, folds to.
fn defined_constant(value: Value) -> Option<Value> {
    format_of(value.ty())?;
    let folded = value.as_instruction().and_then(Instruction::simplified).unwrap_or(value);
    if !folded.is_constant() {
        return None;
    }
    let is_number = |part: Value| part.as_float().is_some();
    let has_number = match folded.ty().lanes() {
        Some(lanes) => (0..lanes).any(|lane| folded.const_part(lane).is_some_and(is_number)),
        None => is_number(folded),
    };
    has_number.then_some(folded)
}
