//! `nvptx-fix-widened-shifts`: NVPTX turns a shift without signed overflow and its extension into
//! one `mul.wide.s32` or `mul.wide.s16`. For a shift into the sign bit the factor does not fit, and
//! with [`Fault::WidenedShift`] the result has the wrong sign. Without `nsw` it stays a shift.
//!
//! ```llvm
//! %s = shl nsw i32 %x, 31
//! %r = sext i32 %s to i64
//! ; becomes
//! %s = shl i32 %x, 31
//! %r = sext i32 %s to i64
//! ```

use gpupasses_bridge::ir::{Instruction, Opcode, Value};

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;

register! {
    name: c"nvptx-fix-widened-shifts",
    summary: "Drop nsw from a shift into the sign bit, which NVPTX would multiply by a negative number",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let functions = cx.functions().into_iter().filter(|_| cx.gpu.has(Fault::WidenedShift));
    let shifts: Vec<_> = functions
        .flat_map(|function| function.instructions())
        .filter(|&instruction| may_shift_into_sign(instruction))
        .collect();
    shifts.iter().for_each(|shift| shift.allow_signed_wrap());
    !shifts.is_empty()
}

/// The uses are not looked at, since the back end adds extensions of its own: to an index, for one.
/// It may also find a variable amount to be constant.
fn may_shift_into_sign(instruction: Instruction) -> bool {
    if !(instruction.is(Opcode::Shl) && instruction.has_no_signed_wrap()) {
        return false;
    }
    let (ty, amount) = (instruction.ty(), instruction.operand(1));
    let Some(bits @ (16 | 32)) = ty.int_bits() else { return false };
    let is_short = |amount: Value| amount.as_int().is_some_and(|by| by != i64::from(bits) - 1);
    match ty.lanes() {
        Some(lanes) if amount.is_constant() => {
            !(0..lanes).all(|lane| amount.const_part(lane).is_some_and(is_short))
        }
        _ => !is_short(amount),
    }
}
