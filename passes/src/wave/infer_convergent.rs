//! `gpu-infer-convergent`: a barrier, a vote or a shuffle depends on which threads reach it
//! together, so the optimizer must not copy it into the arms of a branch. It knows that of a call
//! only from the `convergent` attribute, which LLVM removes but never adds, and which rustc and
//! others leave out. This pass adds it to everything that may reach such an operation.
//!
//! ```llvm
//! define i32 @active_lanes() {
//!   %mask = call i32 @llvm.nvvm.activemask()
//! ; becomes
//! define i32 @active_lanes() convergent {
//! ```

use std::collections::HashMap;
use std::iter::successors;

use gpupasses_bridge::ir::{Call, Function, TypeKind};
use gpupasses_routines::complex;

use crate::analysis::graph::closure;
use crate::framework::context::Cx;
use crate::framework::options::WHOLE_PROGRAM;
use crate::framework::registry::register;
use crate::libraries::Library;
use crate::lowering::math::{CFunction, MathIr};
use crate::target::Gpu;
use crate::transform::amdgpu_wave_folder::BALLOT;

register! {
    name: c"gpu-infer-convergent",
    summary: "Mark as convergent the functions and calls that may reach a barrier or a vote",
    parameters: &[WHOLE_PROGRAM],
    scope: Module,
    required: true,
    run,
}

const CONVERGENT: &str = "convergent";

/// A node of the call graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee<'c> {
    Function(Function<'c>),
    /// Whatever an indirect call may reach.
    Pointer,
    /// An operation that is convergent whatever the rest of the module does.
    Convergent,
}

fn run(cx: &Cx) -> bool {
    // The front end has then stated convergence itself, and a function that uses tokens must not
    // have a convergent call without one.
    if cx.may_call(|name| name.starts_with("llvm.experimental.convergence.")) {
        return false;
    }
    let mut calls_of = HashMap::<_, Vec<_>>::new();
    for call in cx.functions().into_iter().flat_map(Function::calls) {
        if let Some(callee) = callee_of(cx.gpu, call) {
            calls_of.entry(callee).or_default().push(call);
        }
    }

    let functions = cx.module.functions().into_iter();
    let roots = (functions.filter(|&function| is_root(cx.gpu, function)).map(Callee::Function))
        .chain([Callee::Convergent])
        .chain((!cx.options.whole_program).then_some(Callee::Pointer));
    let reaching = closure(roots, |callee| {
        let calls = calls_of.get(&callee).into_iter().flatten();
        let escapes = matches!(callee, Callee::Function(function) if function.is_address_taken());
        calls
            .map(|call| Callee::Function(call.function()))
            .chain(escapes.then_some(Callee::Pointer))
    });

    let mut changed = false;
    for callee in reaching {
        if let Callee::Function(function) = callee
            && !function.has_flag(CONVERGENT)
        {
            function.add_flag(CONVERGENT);
            cx.remark(function, || format!("marked {} as convergent", function.value()));
            changed = true;
        }
        // A direct call has its callee's attributes.
        for call in calls_of.get(&callee).into_iter().flatten() {
            if call.callee().is_none() && !call.has_flag(CONVERGENT) {
                call.add_flag(CONVERGENT);
                changed = true;
            }
        }
    }
    changed
}

/// None for inline assembly that involves no other thread.
fn callee_of(gpu: Gpu, call: Call) -> Option<Callee> {
    let aliasees = successors(Some(call.called_value()), |value| {
        value.as_alias().map(|alias| alias.operand(0))
    });
    let called = aliasees.last()?;
    match (called.as_function(), called.as_assembly()) {
        // LLVM, too, goes by the callee rather than by the call where it has the body.
        (Some(function), _) if !function.is_declaration() => Some(Callee::Function(function)),
        _ if call.has_flag(CONVERGENT) => Some(Callee::Convergent),
        (Some(function), _) => Some(Callee::Function(function)),
        (_, Some(assembly)) => is_cross_lane(gpu, &assembly.text()).then_some(Callee::Convergent),
        _ => Some(Callee::Pointer),
    }
}

/// Whether `function` is convergent whatever it calls.
fn is_root(gpu: Gpu, function: Function) -> bool {
    function.has_flag(CONVERGENT)
        || match function.intrinsic() {
            // A front end may have declared a misnamed ballot without its attributes.
            Some(name) => name == BALLOT,
            // Another module may define it with a barrier.
            None => {
                function.is_declaration() && function.is_used() && !is_per_thread(gpu, function)
            }
        }
}

/// Whether an undefined function is known to involve no other thread.
fn is_per_thread(gpu: Gpu, declaration: Function) -> bool {
    let name = declaration.name();
    let is_panic = declaration.has_flag("noreturn") && declaration.has_flag("cold");
    // `nvptx-fix-signatures` may replace such a type, and a second run must decide the same.
    let has_wide_float =
        declaration.signature().parts().iter().any(|ty| ty.kind() == TypeKind::WideFloat);
    is_panic
        || declaration.has_flag("nosync")
        || gpu.provides(&name)
        || Library::of_name(&name) == Some(Library::for_math(gpu))
        || CFunction::of(declaration).is_some()
        || complex::named::<MathIr>(&name).is_some()
        || (declaration.is_c_library_function() && !has_wide_float)
}

/// Whether inline assembly may involve other threads.
fn is_cross_lane(gpu: Gpu, text: &str) -> bool {
    match gpu {
        // Nearly any instruction can, by a modifier or a scalar operand.
        Gpu::Amdgpu => {
            text.lines().map(str::trim).any(|line| !line.is_empty() && !line.starts_with(';'))
        }
        Gpu::Nvptx => {
            let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"._".contains(c));
            words.any(|word| {
                let mut parts = word.split('.');
                let opcode = parts.next().unwrap_or_default();
                matches!(opcode, "activemask" | "bar" | "barrier" | "call" | "shfl" | "vote")
                    || parts.any(|modifier| matches!(modifier, "sync" | "aligned"))
            })
        }
    }
}
