//! `gpu-price-loops`: LLVM's cost model counts a math intrinsic as one instruction, and fully
//! unrolls loops over it long before it is lowered to a hundred. This pass postpones the unrolling
//! of loops that would be too large after lowering. `gpu-clean-up` allows it again.
//!
//! ```llvm
//! br i1 %more, label %loop, label %exit                  ; 32 iterations of llvm.sin
//! ; becomes
//! br i1 %more, label %loop, label %exit, !llvm.loop !0   ; !{"llvm.loop.unroll.disable"}
//! ```

use std::collections::HashMap;

use gpupasses_bridge::ir::{Instruction, Opcode, Value};
use gpupasses_routines::math::{Function, Libraries};

use super::unroll_metadata;
use crate::analysis::graph::closure;
use crate::analysis::math_operation::Operation;
use crate::framework::context::Cx;
use crate::framework::options::VENDOR;
use crate::framework::registry::register;
use crate::libraries::is_library_code;
use crate::lowering::math::Lowering;
use crate::target::math::Support;

register! {
    name: c"gpu-price-loops",
    summary: "Keep loops over costly math from being unrolled as if it were one instruction",
    parameters: &[VENDOR],
    scope: Function,
    required: false,
    run,
}

/// LLVM's own limit on the size of a fully unrolled loop at -O3.
const UNROLL_LIMIT: u64 = 300;
/// A loop this short usually indexes a small vector, which stays in registers only if it is unrolled.
const ALWAYS_UNROLLED: u64 = 4;

/// Typical sizes of one lane, in instructions.
const LIBRARY_CALL: u64 = 100;
const BUILTIN_ROUTINE: u64 = 25;
const APPROXIMATION: u64 = 4;

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    // A function of one block has no loop, since nothing branches to the entry.
    for function in cx.functions().into_iter().filter(|function| function.blocks().nth(1).is_some())
    {
        let mut prices = HashMap::<_, u64>::new();
        for (block, price) in
            function.instructions().filter_map(|math| Some((math.block(), price(cx, math)?)))
        {
            *prices.entry(block).or_default() += price;
        }
        if prices.is_empty() {
            changed |= unroll_metadata::allow_all(function);
            continue;
        }
        // Each run decides again, because inlining makes trip counts and operands known.
        for the_loop in cx.host.loops(function).iter() {
            let price: u64 = the_loop.blocks().iter().filter_map(|block| prices.get(block)).sum();
            let trips = u64::from(the_loop.max_trip_count().unwrap_or(u32::MAX));
            let is_too_large =
                trips > ALWAYS_UNROLLED && price.saturating_mul(trips) > UNROLL_LIMIT;
            changed |= unroll_metadata::set_postponed(the_loop, is_too_large);
        }
    }
    changed
}

/// How many instructions lowering will add in place of `instruction`.
fn price<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<u64> {
    let operation = Operation::of(instruction)?;
    let has_variable_exponent =
        operation.function == Function::Powi && !instruction.operand(1).is_constant();
    if operation.function.row().libraries == Libraries::Neither && !has_variable_exponent {
        return None;
    }
    let target = cx.target(instruction.function());
    let lowering = Lowering::new(cx, &target, operation);
    let is_not_lowered = lowering.is_native()
        || (operation.support(&target) != Support::Missing && is_library_code(instruction));
    if is_not_lowered || folds_when_unrolled(operation.operands(instruction)) {
        return None;
    }
    let lane = match lowering.library_symbol() {
        _ if operation.is_approximate() && operation.format.bits() < 64 => APPROXIMATION,
        Some(_) => LIBRARY_CALL,
        None => BUILTIN_ROUTINE,
    };
    Some(lane * u64::from(operation.ty.lanes().unwrap_or(1)))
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
