//! `nvptx-reduce-float-division`: `ptxas` refines a reciprocal at each division, even if the
//! divisor is a constant or a loop invariant. This pass computes it once. The quotient is still
//! correctly rounded; `gpupasses_routines::float_division` has the proof.
//!
//! ```llvm
//! %q = fdiv double %n, %d          ; in a loop
//! ; becomes, before the loop
//! %y = fdiv double 1.0, %d
//! ; and in the loop
//! %e = fmul double %n, %y
//! %r = call double @llvm.fma.f64(double %e, double %minus.d, double %n)
//! %q = call double @llvm.fma.f64(double %r, double %y, double %e)
//! br i1 %q.is.in.range, label %done, label %divide
//! ```

use std::collections::HashMap;

use gpupasses_bridge::ir::{FastMath, Instruction, Opcode};
use gpupasses_routines::float_division::Divisor;
use gpupasses_routines::numbers::Format;

use super::division::sharing::profitable_groups;
use super::division::{by_function, well_defined};
use crate::emit::Float;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::formats::format_of;

register! {
    name: c"nvptx-reduce-float-division",
    summary: "Divide by a constant or a loop invariant through its reciprocal, correctly rounded",
    parameters: &[],
    scope: Module,
    required: false,
    run,
}

/// On the fallback's dividend, it keeps LLVM from speculating the division, and marks it for a later
/// run. Unlike AMDGPU, NVPTX can fence a computed value.
const FENCE: &str = "llvm.arithmetic.fence";

/// How many divisions repay the reciprocal and the threshold. Each saves little on `float`.
fn break_even(format: Format) -> u32 {
    if format == Format::Double { 8 } else { 16 }
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let prepare = |d| Divisor::new(Float::new(cx.builder, d));
    let mut plans = HashMap::new();
    for (function, divisions) in by_function(cx, |each| Some((each, exact_division(each)?))) {
        // Older back ends take this attribute for `afn`.
        if function.attribute("unsafe-fp-math").is_some_and(|value| value == "true") {
            continue;
        }
        let (by_constant, by_variable): (Vec<_>, Vec<_>) =
            divisions.into_iter().partition(|(division, _)| division.operand(1).is_constant());
        for (division, format) in by_constant {
            let d = division.operand(1);
            if d.as_float().is_some_and(|d| is_ordinary(format, d)) {
                plans.insert(division, cx.builder.before(division, || prepare(d)));
            }
        }
        if by_variable.is_empty() {
            continue;
        }
        for group in profitable_groups(cx, function, by_variable, break_even) {
            let divisor = group.prepare(cx, prepare);
            plans.extend(group.divisions.into_iter().map(|division| (division, divisor)));
        }
    }
    !plans.is_empty()
        && cx.rewrite(
            |division| {
                let &divisor = plans.get(&division)?;
                let ty = division.ty();
                cx.remark(division, || format!("replaced fdiv {ty} by a multiplication"));
                Some(divisor)
            },
            |division, divisor| {
                let builder = cx.builder;
                let n = well_defined(builder, division.operand(0));
                let fallback = || {
                    let fenced = Float::new(builder, builder.intrinsic(FENCE, &[n.ty()], &[n]));
                    fenced / Float::new(builder, division.operand(1))
                };
                divisor.divide(Float::new(builder, n), fallback).value
            },
        )
}

/// The format of a scalar `fdiv` that must be correctly rounded, unless it is this pass's fallback.
fn exact_division(instruction: Instruction) -> Option<Format> {
    if !instruction.is(Opcode::FDiv) || instruction.ty().lanes().is_some() {
        return None;
    }
    let flags = instruction.fast_math();
    let is_relaxed = flags.contains(FastMath::RECIPROCAL) || flags.contains(FastMath::APPROXIMATE);
    let source = instruction.operand(0).as_call().and_then(|call| call.intrinsic());
    let is_fallback = source == Some(FENCE);
    format_of(instruction.ty()).filter(|format| format.bits() >= 32 && !is_relaxed && !is_fallback)
}

/// Whether `d` and its reciprocal are normal, and `d` is no power of two, which LLVM multiplies by.
fn is_ordinary(format: Format, d: f64) -> bool {
    let limit = 2_f64.powi(format.bias() - 1);
    let has_fraction = d.to_bits().trailing_zeros() < Format::Double.fraction_bits();
    has_fraction && (limit.recip()..limit).contains(&d.abs())
}
