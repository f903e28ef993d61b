//! `gpu-lower-math`: the back ends cannot select most math intrinsics, above all on vectors
//! and 16-bit types, and compile some others to wrong values. Those become built-in routines
//! or calls into the vendor's library, lane by lane.
//!
//! ```llvm
//! %r = call double @llvm.acos.f64(double %x)
//! ; becomes, on NVPTX and on AMDGPU
//! %r = call double @__gpupasses_acos_f64(double %x)
//! %r = call double @__ocml_acos_f64(double %x)
//! ```

use gpupasses_bridge::ir::Instruction;
use gpupasses_routines::math::Function;

use crate::analysis::math_operation::{Operation, function_of};
use crate::framework::context::Cx;
use crate::framework::options::{LIBDEVICE, PORTABLE, ROCM, VENDOR};
use crate::framework::registry::register;
use crate::framework::report::Site;
use crate::libraries::is_library_code;
use crate::lowering::math::{Lowering, is_unavailable, missing_library};
use crate::target::is_graphics;
use crate::target::math::{Support, is_always_native};

register! {
    name: c"gpu-lower-math",
    summary: "Scalarize math, and turn it into built-in routines or vendor library calls",
    parameters: &[VENDOR, PORTABLE, LIBDEVICE, ROCM],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut left_inexact = Vec::new();
    let changed = cx.rewrite(
        |instruction| {
            let operation = recognize(cx, instruction)?;
            let target = cx.target(instruction.function());
            let lowering = Lowering::new(cx, &target, operation);
            // A portable root is emitted anew, without the flags and metadata that relax it.
            let is_relaxable = cx.options.portable && operation.function == Function::Sqrt;
            if lowering.is_native() && !is_relaxable {
                return None;
            }
            if operation.support(&target) != Support::Missing {
                if is_graphics(cx.module) || is_library_code(instruction) {
                    return None;
                }
                if is_unavailable(&lowering) {
                    left_inexact.push((Site::from(instruction), operation));
                    return None;
                }
            }
            cx.remark(instruction, || {
                let symbol = lowering.library_symbol();
                format!("lowered {operation} to {}", symbol.as_deref().unwrap_or("built-in code"))
            });
            Some((operation, target))
        },
        |instruction, (operation, target)| {
            Lowering::new(cx, &target, operation).emit_for(instruction)
        },
    );

    if let Some(((site, operation), others)) = left_inexact.split_first()
        && let Some(error) = missing_library(cx)
    {
        let others =
            if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
        let message =
            format!("{operation}{others} is left to the back end, whose result is inexact");
        cx.warn(*site, format!("{message}, because {error}"));
    }
    changed
}

fn recognize<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<Operation<'c>> {
    let function = function_of(instruction)
        .filter(|&function| cx.options.portable || !is_always_native(function))?;
    let operation = Operation::of(instruction);
    if operation.is_none() {
        cx.missed(instruction, || {
            format!("no GPU computes {} on {}", function.row().name, instruction.operand(0).ty())
        });
    }
    operation
}
