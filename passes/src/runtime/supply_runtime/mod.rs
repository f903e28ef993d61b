//! `gpu-supply-runtime`: ordinary code calls `memcmp`, `printf` or `operator new`, front ends add
//! calls such as `__muldc3`, and all count on runtime libraries that no GPU has. Each such function
//! that is used and undefined gets a weak definition, so that a strong one in another file still
//! wins. Calls that print, throw or register a destructor are lowered where they stand.
//!
//! ```llvm
//! declare i32 @memcmp(ptr, ptr, i64)
//! ; becomes
//! define weak i32 @memcmp(ptr %0, ptr %1, i64 %2) { ... }
//! ```

mod complex_abi;
mod ctype;
mod cxx;
mod frame;
mod heap;
mod integers;
mod per_thread;
mod print;
mod search;
mod sorting;
mod strings;
mod table;
mod variables;

use std::collections::HashSet;

use gpupasses_bridge::ir::Function;

use self::frame::{Body, Frame};
use self::table::Needs;
use super::ownership::{is_runtime_wanted, provides_services};
use crate::framework::context::Cx;
use crate::framework::options::{LIBDEVICE, NO_RUNTIME, PORTABLE, ROCM, VENDOR, WHOLE_PROGRAM};
use crate::framework::registry::register;
use crate::libraries::Library;
use crate::libraries::files::{self, LibraryError};
use crate::libraries::search::Environment;
use crate::lowering::declared;
use crate::lowering::math::missing_library;
use crate::target::{Gpu, Target, is_graphics};

register! {
    name: c"gpu-supply-runtime",
    summary: "Give weak definitions to the C and C++ runtime functions that are used and undefined",
    parameters: &[VENDOR, PORTABLE, LIBDEVICE, ROCM, NO_RUNTIME, WHOLE_PROGRAM],
    scope: Module,
    required: true,
    run,
}

/// Marks a definition of this pass for good, since a later run may see it after a link.
const OWN_DEFINITION: &str = "gpupasses-runtime";

fn run(cx: &Cx) -> bool {
    if cx.options.no_runtime || lacks_generic_pointers(cx) {
        return false;
    }
    let has_services = provides_services(cx);
    let mut changed = has_services && cxx::simplify_calls(cx);
    if has_services && prints(cx) {
        changed |= print::lower_calls(cx);
    }
    changed |= supply_functions(cx);
    changed |= supply_complex_functions(cx);
    if has_services {
        changed |= heap::wrap_driver_heap(cx);
        changed |= variables::supply(cx);
    }
    changed
}

/// The functions here need them, and no later tool can choose a processor that has them.
fn lacks_generic_pointers(cx: &Cx) -> bool {
    let lacks_them =
        |&function: &Function| !Target::of(cx.gpu, function).has_generic_pointers(cx.module);
    cx.placement.code_generator.is_some() && cx.functions().first().is_some_and(lacks_them)
}

fn prints(cx: &Cx) -> bool {
    let is_printf = |function: &Function| function.name().contains("printf");
    declared::used_declarations(cx).iter().any(is_printf) && missing_service(cx).is_none()
}

/// Why the module cannot print or allocate, if so.
fn missing_service(cx: &Cx) -> Option<String> {
    if cx.gpu == Gpu::Nvptx {
        return None;
    }
    if is_graphics(cx.module) {
        return Some("a shader cannot call the host".into());
    }
    match files::find(cx.module.context(), Library::Ockl, cx.options, &Environment::of_process()) {
        Err(error @ LibraryError::NotFound { .. }) => Some(error.to_string()),
        // A file that the user chose badly is an error, which linking reports.
        _ => None,
    }
}

fn is_users_definition(function: Function) -> bool {
    !function.is_declaration() && function.attribute(OWN_DEFINITION).is_none()
}

fn has_users_heap(cx: &Cx) -> bool {
    let mut functions = ["malloc", "free"].into_iter().filter_map(|name| cx.module.function(name));
    functions.any(|function| is_users_definition(function) && !function.is_local())
}

/// Defines functions of the table until none of them calls one that is undefined.
fn supply_functions(cx: &Cx) -> bool {
    let (mut seen, mut left, mut changed) = (HashSet::new(), Vec::new(), false);
    loop {
        let mut declarations = declared::used_declarations(cx);
        declarations.retain(|f| seen.insert(*f) && !cx.gpu.provides(&f.name()));
        if declarations.is_empty() {
            break;
        }
        for declaration in declarations {
            let Some((needs, body)) = table::row_for(cx, declaration) else { continue };
            let is_wanted = match needs {
                Needs::Nothing => true,
                Needs::Malloc => is_runtime_wanted(cx),
                Needs::State | Needs::Host => provides_services(cx),
                Needs::OwnHeap => provides_services(cx) && !has_users_heap(cx),
            };
            let needs_service = is_wanted && matches!(needs, Needs::OwnHeap | Needs::Host);
            if needs_service && missing_service(cx).is_some() {
                left.push(declaration);
            } else if is_wanted {
                define(cx, declaration, needs, body);
                changed = true;
            }
        }
    }
    if let Some(reason) = left.first().and_then(|_| missing_service(cx)) {
        declared::warn_of_undefined(cx, &left, &reason);
    }
    changed
}

fn define<'c>(cx: &Cx<'c>, declaration: Function<'c>, needs: Needs, body: Body) {
    let (target, name) = (declared::target_for(cx, declaration), declaration.name());
    let result = declaration.result_type();
    if needs != Needs::Nothing {
        declaration.set_attribute(OWN_DEFINITION, "");
    }
    declared::define_weak(cx, declaration, &target, |arguments| {
        body(Frame { cx, target: &target, name: &name, arguments, result })
    });
}

fn supply_complex_functions(cx: &Cx) -> bool {
    let (mut changed, mut left) = (false, Vec::new());
    for declaration in declared::used_declarations(cx) {
        let Some(function) = complex_abi::Prototype::of(declaration) else { continue };
        if cx.options.vendor && function.needs_library() && missing_library(cx).is_some() {
            left.push(declaration);
            continue;
        }
        let target = declared::target_for(cx, declaration);
        declared::define_weak(cx, declaration, &target, |arguments| {
            function.emit(cx, &target, arguments)
        });
        changed = true;
    }
    declared::warn_of_left(cx, &left);
    changed
}
