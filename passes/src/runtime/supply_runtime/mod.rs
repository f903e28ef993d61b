//! `gpu-supply-runtime`: front ends emit calls of `memcmp`, `__muldc3` or `abort` without the
//! programmer asking, and count on a runtime library that no GPU has. Each such function that is
//! used and undefined gets a weak definition, so that a strong one in another file still wins.
//!
//! ```llvm
//! declare i32 @memcmp(ptr, ptr, i64)
//! ; becomes
//! define weak i32 @memcmp(ptr %0, ptr %1, i64 %2) { ... }
//! ```

mod basic;
mod complex_abi;
mod strings;

use crate::framework::context::Cx;
use crate::framework::options::{LIBDEVICE, NO_RUNTIME, ROCM, VENDOR};
use crate::framework::registry::register;
use crate::lowering::declared;
use crate::lowering::math::Availability;

register! {
    name: c"gpu-supply-runtime",
    summary: "Give weak definitions to the C and C++ runtime functions that are used and undefined",
    parameters: &[VENDOR, LIBDEVICE, ROCM, NO_RUNTIME],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.options.no_runtime {
        return false;
    }
    let library = Availability::default();
    let (mut changed, mut left) = (false, Vec::new());
    for declaration in declared::used_declarations(cx) {
        let target = || declared::target_for(cx, declaration);
        if let Some(body) = basic::body_for(declaration) {
            let (builder, result) = (cx.builder, declaration.result_type());
            declared::define_weak(cx, declaration, &target(), |arguments| {
                body(basic::Frame { builder, arguments, result })
            });
            changed = true;
        } else if let Some(function) = complex_abi::Prototype::of(declaration) {
            if function.needs_library() && library.is_missing(cx) {
                left.push(declaration);
                continue;
            }
            let target = target();
            declared::define_weak(cx, declaration, &target, |arguments| {
                function.emit(cx, &target, arguments)
            });
            changed = true;
        }
    }
    declared::warn_of_left(cx, &left, &library);
    changed
}
