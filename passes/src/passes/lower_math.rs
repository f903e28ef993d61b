//! `gpu-lower-math`: the back ends cannot select most math intrinsics, above all on vectors
//! and 16-bit types, and compile some others to wrong values. Those become built-in routines
//! or calls into the vendor's library, lane by lane.
//!
//! ```llvm
//! %r = call double @llvm.acos.f64(double %x)
//! ; becomes, on NVPTX and on AMDGPU
//! %r = call double @__nv_acos(double %x)
//! %r = call double @__ocml_acos_f64(double %x)
//! ```

use std::cell::LazyCell;

use gpupasses_bridge::ir::Instruction;

use crate::context::Cx;
use crate::math::{Lowering, Op, Operation, Support};
use crate::options::{LIBDEVICE, ROCM, VENDOR};
use crate::registry::register;
use crate::report::Site;
use crate::target::is_graphics;
use crate::vendor::files::{self, LibraryError};
use crate::vendor::search::Environment;
use crate::vendor::{self, Library};

register! {
    name: c"gpu-lower-math",
    summary: "Scalarize math, and turn it into built-in routines or vendor library calls",
    parameters: &[VENDOR, LIBDEVICE, ROCM],
    on_functions: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let missing_library = LazyCell::new(|| {
        let library = Library::for_math(cx.gpu);
        let error =
            files::find(cx.module.context(), library, cx.options, &Environment::of_process()).err();
        // A file that the user chose badly is an error, which linking reports.
        error.filter(|error| matches!(error, LibraryError::NotFound { .. }))
    });
    let mut left_inexact = Vec::new();

    let changed = cx.rewrite(
        |instruction| {
            let operation = recognize(cx, instruction)?;
            let target = cx.target(instruction.function());
            let lowering = Lowering::new(cx, &target, operation);
            let compiles = operation.support(&target) != Support::Missing;
            if lowering.is_native()
                || (compiles && (is_graphics(cx.module) || vendor::is_library_code(instruction)))
            {
                return None;
            }
            let symbol = lowering.library_symbol();
            let is_undefined = |symbol: &String| {
                cx.module.function(symbol).is_none_or(|f| f.is_declaration() || f.is_local())
            };
            if compiles && symbol.as_ref().is_some_and(is_undefined) && missing_library.is_some() {
                left_inexact.push((Site::from(instruction), operation));
                return None;
            }
            cx.remark(instruction, || {
                format!("lowered {operation} to {}", symbol.as_deref().unwrap_or("built-in code"))
            });
            Some((operation, target))
        },
        |instruction, (operation, target)| {
            Lowering::new(cx, &target, operation).emit_for(instruction)
        },
    );

    if let Some((site, operation)) = left_inexact.first()
        && let Some(error) = &*missing_library
    {
        let others = match left_inexact.len() - 1 {
            0 => String::new(),
            count => format!(" (and {count} more)"),
        };
        cx.warn(*site, format!("{operation}{others} is left to the back end, whose result is inexact, because {error}"));
    }
    changed
}

fn recognize<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<Operation<'c>> {
    let op = Op::of(instruction)?;
    let operation = Operation::of(instruction);
    if operation.is_none() {
        cx.missed(instruction, || {
            format!("no GPU computes {} on {}", op.row().name, instruction.operand(0).ty())
        });
    }
    operation
}
