//! Kernels, calls and inline assembly that a back end cannot compile.

use std::collections::HashSet;

use gpupasses_bridge::ir::{Call, Convention, Function, Instruction, Type, TypeKind};

use super::intrinsics;
use crate::framework::context::Cx;
use crate::target::constraints::operands_of;
use crate::target::faults::Fault;
use crate::target::{Gpu, is_graphics};

pub fn kernel_with_result<'c>(
    kernels: &HashSet<Function<'c>>,
    function: Function<'c>,
) -> Option<String> {
    let result = function.result_type();
    (kernels.contains(&function) && result.kind() != TypeKind::Void)
        .then(|| format!("a kernel cannot return {result}; store the result through a pointer"))
}

pub fn problem<'c>(
    cx: &Cx<'c>,
    kernels: &HashSet<Function<'c>>,
    instruction: Instruction<'c>,
) -> Option<String> {
    let call = instruction.as_call()?;
    match call.called_value().as_function() {
        Some(callee) if callee.name().starts_with("llvm.") => intrinsics::problem(cx, callee),
        Some(callee) if kernels.contains(&callee) => Some(format!(
            "calls the kernel {}; move its body to a function that both call",
            callee.value()
        )),
        _ => foreign_assembly(cx, call)
            .or_else(|| foreign_convention(cx, call.convention()))
            .or_else(|| unsupported_call(cx, call))
            .or_else(|| mismatched_call(cx, call)),
    }
}

/// Reports the calling conventions that `gpu-fix-conventions` cannot replace.
pub fn foreign_convention(cx: &Cx, convention: Convention) -> Option<String> {
    let problem = match convention {
        _ if cx.gpu != Gpu::Amdgpu => return None,
        Convention::PTX_KERNEL => "AMDGPU has no ptx_kernel; use amdgpu_kernel",
        _ if convention.promises_tail_calls() => {
            "AMDGPU has no calling convention that promises tail calls; use the default, and musttail"
        }
        _ => return None,
    };
    Some(problem.into())
}

fn foreign_assembly<'c>(cx: &Cx<'c>, call: Call<'c>) -> Option<String> {
    // Both back ends take `r` and `X` for some types, and NVPTX implements `m` with a stack slot.
    let tolerated: &[char] = if cx.gpu == Gpu::Nvptx { &['r', 'X', 'm'] } else { &['r', 'X'] };
    let operand = operands_of(call)?.into_iter().find(|operand| {
        !operand.is_native(cx.gpu)
            && (operand.code.starts_with('{') || !operand.code.contains(tolerated))
    })?;
    Some(format!(
        "inline assembly has the constraint '{}', which {} lacks; use {}",
        operand.code,
        cx.gpu,
        if cx.gpu == Gpu::Nvptx { "h, r, l, f or d" } else { "v or s" }
    ))
}

fn unsupported_call<'c>(cx: &Cx<'c>, call: Call<'c>) -> Option<String> {
    if call.forwards_variadic_arguments() {
        return Some("no GPU can forward variadic arguments with musttail; pass a va_list".into());
    }
    if call.signature().is_variadic()
        && cx.gpu.has(Fault::VariadicCall)
        && call.called_value().name() != "printf"
    {
        return Some(format!(
            "this LLVM's {} cannot call a variadic function; pass an array, or use a newer LLVM",
            cx.gpu
        ));
    }
    let is_indirect = !call.called_value().is_constant();
    (cx.gpu == Gpu::Amdgpu && call.is_must_tail() && is_indirect && !is_graphics(cx.module)).then(|| {
        "AMDGPU cannot promise a tail call through a pointer, which may differ between lanes; remove musttail".into()
    })
}

/// Reports the calls whose types `gpu-fix-call-types` cannot convert, and `ptxas` compares.
fn mismatched_call<'c>(cx: &Cx<'c>, call: Call<'c>) -> Option<String> {
    let callee = call.called_value().as_function().filter(|_| cx.gpu.has(Fault::MismatchedCall))?;
    let (given, declared) = (call.signature(), callee.signature());
    if given == declared || given.is_variadic() || declared.is_variadic() {
        return None;
    }
    // PTX passes nothing narrower than 32 bits.
    let sizes = |signature: Type<'c>| -> Vec<_> {
        let size = |ty: Type<'c>| ty.has_fixed_size().then(|| cx.module.size_of(ty).max(4));
        signature.parts().into_iter().map(size).collect()
    };
    (sizes(given) != sizes(declared)).then(|| {
        format!("calls {} as {given}, but it is {declared}; make the two agree", callee.value())
    })
}
