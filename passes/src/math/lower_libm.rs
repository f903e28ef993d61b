//! `gpu-lower-libm`: no GPU has a libm to link, so a call of `erf` ends as an undefined symbol. A
//! declared function with the name and the prototype of one in the math table is lowered like an
//! intrinsic. A `nobuiltin` call and a use of the function's address are not changed; for those,
//! the function gets a weak definition.
//!
//! ```llvm
//! %r = call double @erf(double %x)
//! ; becomes, on NVPTX and on AMDGPU
//! %r = call double @__gpupasses_erf_f64(double %x)
//! %r = call double @__ocml_erf_f64(double %x)
//! ```

use std::collections::HashMap;

use gpupasses_bridge::ir::{Call, Function};

use crate::framework::context::Cx;
use crate::framework::options::{LIBDEVICE, NO_LIBM, PORTABLE, ROCM, VENDOR};
use crate::framework::registry::register;
use crate::lowering::declared;
use crate::lowering::math::{CFunction, Lowering, is_unavailable};

register! {
    name: c"gpu-lower-libm",
    summary: "Lower calls of C's math functions like the intrinsics",
    parameters: &[VENDOR, PORTABLE, LIBDEVICE, ROCM, NO_LIBM],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.options.no_libm {
        return false;
    }
    let recognized: Vec<_> = (declared::used_declarations(cx).into_iter())
        .filter_map(|declaration| Some((declaration, CFunction::of(declaration)?)))
        .collect();
    if recognized.is_empty() {
        return false;
    }
    let mut changed = lower_calls(cx, &recognized.iter().copied().collect());

    let mut left = Vec::new();
    for (declaration, function) in
        recognized.into_iter().filter(|(declaration, _)| declaration.is_used())
    {
        let target = declared::target_for(cx, declaration);
        let lowering = Lowering::new(cx, &target, function.operation);
        if is_unavailable(&lowering) {
            left.push(declaration);
        } else {
            declared::define_weak(cx, declaration, &target, |parameters| {
                function.emit(&lowering, parameters)
            });
            changed = true;
        }
    }
    declared::warn_of_left(cx, &left);
    changed
}

fn lower_calls<'c>(cx: &Cx<'c>, recognized: &HashMap<Function<'c>, CFunction<'c>>) -> bool {
    cx.rewrite_calls(
        |call| {
            let callee = call.callee()?;
            let mut function = *recognized.get(&callee).filter(|_| is_builtin(call, callee))?;
            function.operation.flags = call.fast_math();
            let target = cx.target(call.function());
            (!is_unavailable(&Lowering::new(cx, &target, function.operation))).then(|| {
                cx.remark(call, || format!("lowered a call of {}", callee.value()));
                (function, target)
            })
        },
        |call, (function, target)| {
            let mut lowering = Lowering::new(cx, &target, function.operation);
            lowering.original = Some(call);
            function.emit(&lowering, &call.arguments()).unwrap_or(call.value())
        },
    )
}

/// Whether the call may be assumed to be the standard C function, rather than another definition
/// that a link provides.
fn is_builtin(call: Call, callee: Function) -> bool {
    let caller_has = |key: &str| call.function().attribute(key).is_some();
    let is_exempt = call.has_flag("nobuiltin")
        || callee.has_flag("nobuiltin")
        || caller_has("no-builtins")
        || caller_has(&format!("no-builtin-{}", callee.name()));
    !is_exempt || call.has_flag("builtin")
}
