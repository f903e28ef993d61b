//! `nvptx-expand-int64-division`: `ptxas` divides 64-bit integers in a subroutine of some 70
//! instructions. This pass uses 32 bits where the operands are known to fit. Otherwise, where
//! `double` is fast, it estimates the quotient in `double`.
//!
//! ```llvm
//! %q = sdiv i64 %n, %d             ; both are sign-extended from i32
//! ; becomes
//! %magnitude = udiv i32 %n.magnitude, %d.magnitude
//! %q = ...                         ; extended, and negated if the signs differ
//! ```

use std::collections::HashMap;

use gpupasses_bridge::ir::Value;
use gpupasses_routines::integer::{Divided, WORD, divide_word};

use super::division::integer::{IntDivision, erase_unused_results, narrow};
use super::division::{by_function, well_defined};
use crate::emit::{Int, Ir};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;

register! {
    name: c"nvptx-expand-int64-division",
    summary: "Divide 64-bit integers in 32 bits where they fit, or else through `double`",
    parameters: &[],
    scope: Module,
    required: false,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let is_wide = |division: &IntDivision| division.bits == WORD;
    let mut changed = false;
    for (function, mut divisions) in by_function(cx, |each| IntDivision::of(each).filter(is_wide)) {
        narrow(cx, function, &mut divisions);
        if !cx.target(function).has_fast_double() {
            divisions.retain(|division| !is_wide(division));
        }
        if divisions.is_empty() {
            continue;
        }
        function.hoist_convergence_tokens();
        // Backwards, so that splitting a block moves each instruction only once.
        for same in with_same_operands(divisions).into_iter().rev() {
            let results = cx.builder.before(same[0].instruction, || expand(cx, same[0]));
            for division in same {
                let how = if is_wide(&division) { "through double" } else { "in 32 bits" };
                cx.remark(division.instruction, || format!("computed {division} {how}"));
                cx.replace(division.instruction, division.result(results));
            }
        }
        erase_unused_results(function);
        changed = true;
    }
    changed
}

/// Brings the quotient and the remainder of a block together, since one expansion gives both.
fn with_same_operands(divisions: Vec<IntDivision>) -> Vec<Vec<IntDivision>> {
    let (mut lists, mut indices) = (Vec::new(), HashMap::new());
    for division in divisions {
        let at = division.instruction;
        let key = (at.block(), at.operand(0), at.operand(1), division.sign);
        let index = *indices.entry(key).or_insert_with(|| {
            lists.push(Vec::new());
            lists.len() - 1
        });
        lists[index].push(division);
    }
    lists
}

fn expand<'c>(cx: &Cx<'c>, division: IntDivision<'c>) -> Divided<Ir<'c>> {
    let operands = [0, 1].map(|index| division.instruction.operand(index));
    let [n, d] = operands.map(|operand| Int::new(cx.builder, well_defined(cx.builder, operand)));
    let is_large = |operand: Value| operand.as_int().is_some_and(|n| u32::try_from(n).is_err());
    if division.bits != WORD {
        divide_word::narrowed(division.sign, n, d)
    } else if is_large(n.value) {
        divide_word::through_double(division.sign, n, d)
    } else {
        divide_word::general(division.sign, n, d)
    }
}
