//! `nvptx-expand-bool-compares`: in unoptimized code, NVPTX cannot select a branch on a less-than
//! or greater-than comparison of `i1` values ([`Fault::BoolCompare`]). Bitwise logic gives the same
//! result.
//!
//! ```llvm
//! %r = icmp ult i1 %a, %b
//! ; becomes
//! %0 = xor i1 %a, true
//! %r = and i1 %0, %b
//! ```

use gpupasses_bridge::ir::IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};

use crate::emit::Bool;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;

register! {
    name: c"nvptx-expand-bool-compares",
    summary: "Turn ordered comparisons of i1 into logic, where NVPTX cannot branch on them",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.gpu.has(Fault::BoolCompare)
        && cx.rewrite(
            |compare| {
                let predicate = compare.int_predicate().filter(|how| !matches!(how, Eq | Ne))?;
                (compare.operand(0).ty().int_bits() == Some(1)).then_some(predicate)
            },
            |compare, predicate| {
                let [a, b] = [0, 1].map(|side| Bool::new(cx.builder, compare.operand(side)));
                // As a signed number, true is -1.
                let result = match predicate {
                    Ult | Sgt => !a & b,
                    Ule | Sge => !a | b,
                    Ugt | Slt => a & !b,
                    Uge | Sle => a | !b,
                    Eq | Ne => unreachable!("only ordered comparisons are chosen"),
                };
                result.value
            },
        )
}
