//! `amdgpu-fix-constant-lanes`: when AMDGPU packs two 16-bit numbers into a register, and the low
//! one is a constant -0, it may emit the code for +0 ([`Fault::PackedNegativeZero`]).
//!
//! The back end folds arithmetic on single lanes, so any constant may turn into that -0. Each one
//! in an even lane of a 16-bit vector, or of a wider one on its way there, goes behind a fence.
//!
//! ```llvm
//! %r = insertelement <2 x half> %v, half -0.0, i32 0
//! ; becomes
//! %zero = call half @llvm.arithmetic.fence.f16(half -0.0)
//! %r = insertelement <2 x half> %v, half %zero, i32 0
//! ```

use gpupasses_bridge::command_line::uses_global_isel;
use gpupasses_bridge::ir::{Instruction, Opcode, Type, Value};
use gpupasses_routines::numbers::Format;

use crate::analysis::graph::closure;
use crate::emit::opaque;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Target;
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
        if !may_pack(cx, &cx.target(function)) {
            continue;
        }
        let packed = function.instructions().filter(|each| is_packed(each.ty()));
        for mix in closure(packed, vector_sources).into_iter().filter(|&each| mixes_lanes(each)) {
            for (index, operand) in (0..).zip(mix.operands().collect::<Vec<_>>()) {
                let lanes = constant_lanes(operand);
                let is_at_risk = |lane: usize| may_become_low_zero(mix, operand, lane, lanes[lane]);
                if (0..lanes.len()).any(is_at_risk) {
                    let builder = cx.builder;
                    let fenced = builder.before(mix, || {
                        let lanes: Vec<_> = (lanes.iter().enumerate())
                            .map(
                                |(n, &x)| if is_at_risk(n) { opaque::fence(builder, x) } else { x },
                            )
                            .collect();
                        operand.ty().lanes().map_or(lanes[0], |_| builder.vector(&lanes))
                    });
                    mix.set_operand(index, fenced);
                    changed = true;
                }
            }
        }
    }
    changed
}

/// Pairs came with GFX9. Before GFX8, which is also the default, a 16-bit fence crashes the back end.
fn may_pack(cx: &Cx, target: &Target) -> bool {
    match target.generation() {
        0 => cx.placement.code_generator.is_none(),
        generation => generation >= 9,
    }
}

/// GlobalISel cannot translate a fence of `bfloat`.
fn is_packed(ty: Type) -> bool {
    lane_bits(ty) == Some(16) && !(format_of(ty) == Some(Format::BFloat) && uses_global_isel())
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

/// The lanes of the floating-point constant that `value` is or, in unoptimized code, folds to.
fn constant_lanes(value: Value) -> Vec<Value> {
    let folded = value.as_instruction().and_then(Instruction::simplified).unwrap_or(value);
    if format_of(value.ty()).is_none() || !folded.is_constant() {
        return Vec::new();
    }
    let Some(count) = folded.ty().lanes() else { return vec![folded] };
    (0..count).map(|lane| folded.const_part(lane)).collect::<Option<_>>().unwrap_or_default()
}

/// An odd lane is a high half, so it matters only as a -0 that a shuffle may move.
fn may_become_low_zero(mix: Instruction, operand: Value, lane: usize, constant: Value) -> bool {
    let is_odd = match operand.ty().lanes() {
        Some(_) => lane % 2 == 1,
        None => mix.operand(2).as_int().is_some_and(|index| index % 2 == 1),
    };
    constant.as_float().is_some_and(|x| !is_odd || x.to_bits() == (-0.0_f64).to_bits())
}
