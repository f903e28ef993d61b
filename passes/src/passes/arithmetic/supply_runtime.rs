//! `gpu-supply-runtime`: front ends emit calls of `memcmp`, `__muldc3` or `abort` without the
//! programmer asking, and count on a runtime library that no GPU has. Each such function that is
//! used and undefined gets a weak definition, so that a strong one in another file still wins.
//!
//! ```llvm
//! declare i32 @memcmp(ptr, ptr, i64)
//! ; becomes
//! define weak i32 @memcmp(ptr %0, ptr %1, i64 %2) { ... }
//! ```

use gpupasses_bridge::ir::Function;

use super::runtime::{basic, complex_abi};
use super::support::declared::{self, LibraryCheck};
use crate::context::Cx;
use crate::options::{LIBDEVICE, NO_RUNTIME, ROCM, VENDOR};
use crate::registry::register;

register! {
    name: c"gpu-supply-runtime",
    summary: "Give weak definitions to the C and C++ runtime functions that are used and undefined",
    parameters: &[VENDOR, LIBDEVICE, ROCM, NO_RUNTIME],
    on_functions: false,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.options.no_runtime {
        return false;
    }
    let library = LibraryCheck::new(cx);
    let mut changed = false;
    for declaration in declared::used_declarations(cx) {
        changed |= supply(cx, &library, declaration);
    }
    library.warn();
    changed
}

fn supply<'c>(cx: &Cx<'c>, library: &LibraryCheck<'_, 'c>, declaration: Function<'c>) -> bool {
    if let Some(body) = basic::body_for(declaration) {
        declared::define_weak(
            cx,
            declaration,
            &declared::target_for(cx, declaration),
            |arguments| {
                body(basic::Frame {
                    builder: cx.builder,
                    arguments,
                    result: declaration.result_type(),
                })
            },
        );
        true
    } else if let Some(function) = complex_abi::Prototype::of(declaration)
        && (!function.needs_library() || library.can_serve(declaration))
    {
        let target = declared::target_for(cx, declaration);
        declared::define_weak(cx, declaration, &target, |arguments| {
            function.emit(cx, &target, arguments)
        });
        true
    } else {
        false
    }
}
