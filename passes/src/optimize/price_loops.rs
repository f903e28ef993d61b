//! `gpu-price-loops`: LLVM's cost model counts a math intrinsic as one instruction, and fully
//! unrolls loops over it long before it is lowered to a hundred. This pass postpones the unrolling
//! of such loops. `gpu-clean-up` allows it again, when each routine has its real size.
//!
//! ```llvm
//! br i1 %more, label %loop, label %exit                  ; 32 iterations of llvm.sin
//! ; becomes
//! br i1 %more, label %loop, label %exit, !llvm.loop !0   ; !{"llvm.loop.unroll.disable"}
//! ```

use std::collections::HashSet;

use gpupasses_bridge::analysis::Loop;
use gpupasses_bridge::ir::{Instruction, Opcode, Value};
use gpupasses_routines::math::{Function, Libraries};

use super::unroll_metadata;
use crate::analysis::graph::closure;
use crate::analysis::math_operation::Operation;
use crate::framework::context::Cx;
use crate::framework::options::{PORTABLE, VENDOR};
use crate::framework::registry::register;
use crate::libraries::is_library_code;
use crate::lowering::math::Lowering;
use crate::target::math::Support;

register! {
    name: c"gpu-price-loops",
    summary: "Keep loops over costly math from being unrolled as if it were one instruction",
    parameters: &[VENDOR, PORTABLE],
    scope: Function,
    required: false,
    run,
}

/// A loop this short over a vector or a local array keeps that in registers only if it is unrolled.
const SHORT_LOOP: u32 = 4;

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    // A function of one block has no loop, since nothing branches to the entry.
    for function in cx.functions().into_iter().filter(|function| function.blocks().nth(1).is_some())
    {
        let costly: HashSet<_> = (function.instructions())
            .filter(|&instruction| grows_when_lowered(cx, instruction))
            .map(|instruction| instruction.block())
            .collect();
        if costly.is_empty() {
            changed |= unroll_metadata::allow_all(function);
            continue;
        }
        // Each run decides again, because inlining makes trip counts and operands known.
        for the_loop in cx.host.loops(function).iter() {
            let postpones = the_loop.blocks().iter().any(|block| costly.contains(block))
                && !needs_early_unrolling(the_loop);
            let is_changed = unroll_metadata::set_postponed(the_loop, postpones);
            if is_changed && postpones {
                let site = the_loop.header().terminator();
                cx.remark(site, || "postponed unrolling until math is lowered".to_owned());
            }
            changed |= is_changed;
        }
    }
    changed
}

fn needs_early_unrolling(the_loop: Loop) -> bool {
    let indexes_registers = |instruction: Instruction| match instruction.access() {
        Some(access) => access.pointer.pointed_object().is_some_and(|slot| slot.is(Opcode::Alloca)),
        None => instruction.is(Opcode::ExtractElement) || instruction.is(Opcode::InsertElement),
    };
    the_loop.max_trip_count().is_some_and(|trips| {
        let mut instructions = the_loop.blocks().iter().flat_map(|block| block.instructions());
        trips == 1 || (trips <= SHORT_LOOP && instructions.any(indexes_registers))
    })
}

/// Whether lowering will put a routine in place of `instruction`, and not just a few instructions.
fn grows_when_lowered<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> bool {
    let Some(operation) = Operation::of(instruction) else { return false };
    let has_variable_exponent =
        operation.function == Function::Powi && !instruction.operand(1).is_constant();
    if operation.function.row().libraries == Libraries::Neither && !has_variable_exponent {
        return false;
    }
    let target = cx.target(instruction.function());
    let lowering = Lowering::new(cx, &target, operation);
    let is_not_lowered = lowering.is_native()
        || (operation.support(&target) != Support::Missing && is_library_code(instruction));
    let is_short = operation.is_approximate() && operation.format.bits() < 64;
    !is_not_lowered && !is_short && !folds_when_unrolled(operation.operands(instruction))
}

/// Whether `operands` come from constants and loop counters by a few steps of arithmetic.
fn folds_when_unrolled(operands: Vec<Value>) -> bool {
    const MAX_VALUES: usize = 24;
    let mut visited = 0;
    let is_arithmetic = |value: Value| {
        value.as_instruction().is_some() && !value.is(Opcode::Load) && value.as_call().is_none()
    };
    let sources = closure(operands, |value| {
        visited += 1;
        let follows_operands = visited <= MAX_VALUES && is_arithmetic(value);
        value.operands().filter(move |_| follows_operands)
    });
    sources.len() <= MAX_VALUES
        && sources.into_iter().all(|value| value.is_constant() || is_arithmetic(value))
}
