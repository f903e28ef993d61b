//! `nvptx-recognize-libdevice`: CUDA's headers and MLIR call libdevice by name, and clang links it
//! before any pass runs. LLVM can neither fold nor hoist such a call once it is inlined, and it
//! would never get a built-in routine. This pass turns it into the intrinsic.
//!
//! ```llvm
//! %r = call contract double @__nv_pow(double %x, double %y)
//! ; becomes
//! %r = call double @llvm.pow.f64(double %x, double %y)
//! ```

use std::collections::HashMap;

use gpupasses_bridge::ir::{Call, FastMath, Function, Intrinsic};
use gpupasses_routines::math::{Libraries, Part};
use gpupasses_routines::numbers::Format;

use crate::emit::supplied::is_supplied;
use crate::framework::context::Cx;
use crate::framework::options::{PORTABLE, VENDOR};
use crate::framework::registry::register;
use crate::libraries::has_library_name;
use crate::lowering::math::{CFunction, Lowering};
use crate::target::Gpu;

register! {
    name: c"nvptx-recognize-libdevice",
    summary: "Turn calls of libdevice's math into intrinsics, which fold and get the built-in routines",
    parameters: &[VENDOR, PORTABLE],
    scope: Module,
    required: false,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx || cx.options.vendor || cx.options.portable {
        return false;
    }
    let recognized: HashMap<_, _> = (cx.module.functions().into_iter())
        .filter_map(|callee| Some((callee, accurate_function(callee)?)))
        .collect();
    if recognized.is_empty() {
        return false;
    }
    cx.rewrite_calls(
        |call| {
            let function = *recognized.get(&call.callee()?)?;
            let target = cx.target(call.function());
            let lowering = Lowering::new(cx, &target, function.operation);
            let gains = has_intrinsic(function) || lowering.is_tuned();
            (gains && keeps_its_meaning(cx, call, function)).then(|| {
                cx.remark(call, || format!("recognized {}", function.operation));
                (function, target)
            })
        },
        |call, (function, target)| {
            let (lowering, arguments) =
                (Lowering::new(cx, &target, function.operation), call.arguments());
            // The call's fast-math flags never reached libdevice's code, so they are dropped.
            let result = cx.builder.with_flags(FastMath::NONE, || {
                function.emit_with(cx.builder, &arguments, |operands| {
                    match has_intrinsic(function) {
                        true => lowering.emit_native(operands),
                        false => lowering.emit(operands),
                    }
                })
            });
            result.unwrap_or(call.value())
        },
    )
}

/// What `callee` computes, if it is libdevice's own, takes and gives only real numbers, and has the
/// same accuracy under any setting. That leaves out `__nv_fast_*` and `__nv_sqrtf`.
fn accurate_function(callee: Function) -> Option<CFunction> {
    let function = CFunction::of_vendor(Gpu::Nvptx, callee)?;
    let row = function.operation.function.row();
    // A front end makes what it links internal, and libdevice marks each function so.
    let is_the_vendors =
        callee.is_declaration() || (callee.is_local() && callee.has_flag("alwaysinline"));
    let mut parts = row.signature.operands.iter().chain(row.signature.results);
    let is_real = parts.all(|&part| part == Part::Real);
    let is_accurate = row.libraries != Libraries::Neither && !function.operation.is_approximate();
    (is_the_vendors && is_real && is_accurate).then_some(function)
}

/// Otherwise the call is lowered at once, which still gives it the built-in routine.
fn has_intrinsic(function: CFunction) -> bool {
    let row = function.operation.function.row();
    row.instruction.is_some() || row.intrinsic.and_then(Intrinsic::named).is_some()
}

fn keeps_its_meaning<'c>(cx: &Cx<'c>, call: Call<'c>, function: CFunction<'c>) -> bool {
    let caller = call.function();
    // libdevice flushes by the module's flag, and a routine by its caller's denormal mode.
    let only_libdevice_flushes = function.operation.format == Format::Single
        && cx.module.flag("nvvm-reflect-ftz") == Some(1)
        && !cx.target(caller).flushes_f32();
    let is_library_code = has_library_name(caller) || is_supplied(caller);
    !only_libdevice_flushes && !is_library_code && !caller.has_flag("strictfp")
}
