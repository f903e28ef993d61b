//! `gpu-reduce-int-division`: GPUs have no integer divider, and the back ends use a multiplier only
//! for a constant divisor. Where many divisions have one divisor, as in a loop, this pass divides
//! once to find a multiplier.
//!
//! ```llvm
//! %q = udiv i64 %n, %d             ; in a loop
//! ; becomes, before the loop
//! %m = udiv i64 -1, %d.or.1
//! ; and in the loop
//! %e = ...                         ; the high half of %n * %m
//! %r = ...                         ; %n - %e * %d
//! %q = add i64 %e, %r.is.at.least.d
//! ```

use std::collections::HashMap;

use gpupasses_routines::integer::divide_word::Divisor;
use gpupasses_routines::integer::{Sign, WORD};

use super::division::integer::{IntDivision, erase_unused_results, narrow};
use super::division::sharing::profitable_groups;
use super::division::{by_function, well_defined};
use crate::emit::Int;
use crate::framework::context::Cx;
use crate::framework::registry::register;

register! {
    name: c"gpu-reduce-int-division",
    summary: "Turn integer divisions by a loop invariant into multiplications",
    parameters: &[],
    scope: Module,
    required: false,
    run,
}

/// How many divisions repay the set-up. On 64 bits each saves little if its operands turn out to
/// be small, since the back end then divides in 32 bits.
fn break_even((_, bits): (Sign, u32)) -> u32 {
    if bits == WORD { 16 } else { 4 }
}

fn run(cx: &Cx) -> bool {
    let (mut plans, mut changed) = (HashMap::new(), Vec::new());
    for (function, mut divisions) in by_function(cx, IntDivision::of) {
        narrow(cx, function, &mut divisions);
        let kinds = divisions.iter().map(|each| (each.instruction, (each.sign, each.bits)));
        let groups = profitable_groups(cx, function, kinds, break_even);
        changed.extend((!groups.is_empty()).then_some(function));
        for group in groups {
            let (sign, bits) = group.kind;
            let divisor = group.prepare(cx, |d| Divisor::new(sign, bits, Int::new(cx.builder, d)));
            plans.extend(group.divisions.into_iter().map(|division| (division, divisor)));
        }
    }
    if plans.is_empty() {
        return false;
    }
    cx.rewrite(
        |instruction| {
            let (division, &divisor) = (IntDivision::of(instruction)?, plans.get(&instruction)?);
            cx.remark(instruction, || format!("replaced {division} by a multiplication"));
            Some((division, divisor))
        },
        |instruction, (division, divisor)| {
            let n = well_defined(cx.builder, instruction.operand(0));
            division.result(divisor.divide(Int::new(cx.builder, n)))
        },
    );
    changed.into_iter().for_each(erase_unused_results);
    true
}
