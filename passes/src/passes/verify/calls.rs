//! Calls, intrinsics, inline assembly and jumps that a back end cannot compile.

use std::collections::HashSet;

use gpupasses_bridge::LLVM_MAJOR;
use gpupasses_bridge::ir::{Call, Function, Instruction, Opcode, TypeKind, Value};

use crate::backend::constraints::operands_of;
use crate::backend::faults::Fault;
use crate::context::Cx;
use crate::target::{Gpu, is_graphics};
use crate::vendor;

/// What differs between the back ends.
struct Facts {
    /// How the names of its own intrinsics begin.
    prefixes: &'static [&'static str],
    /// The functions that the back end or the driver defines.
    provides: &'static [&'static str],
    registers: &'static str,
}

fn facts(gpu: Gpu) -> Facts {
    match gpu {
        Gpu::Nvptx => Facts {
            prefixes: &["llvm.nvvm."],
            provides: &["vprintf", "malloc", "free", "__assertfail", "__nvvm_reflect"],
            registers: "h, r, l, f or d",
        },
        Gpu::Amdgpu => {
            Facts { prefixes: &["llvm.amdgcn.", "llvm.r600."], provides: &[], registers: "v or s" }
        }
    }
}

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
    let at_call = |call: Call<'c>| match call.called_value().as_function() {
        Some(callee) if callee.name().starts_with("llvm.") => unavailable_intrinsic(cx, callee),
        Some(callee) if kernels.contains(&callee) => Some(format!(
            "calls the kernel {}; move its body to a function that both call",
            callee.value()
        )),
        _ => foreign_assembly(cx, call).or_else(|| unsupported_call(cx, call)),
    };
    (instruction.as_call().and_then(at_call))
        .or_else(|| unsupported_control(cx, instruction))
        .or_else(|| {
            let mut operands = cx.options.whole_program.then(|| instruction.operands())?;
            operands.find_map(|used| undefined(cx, instruction, used))
        })
}

fn unavailable_intrinsic<'c>(cx: &Cx<'c>, callee: Function<'c>) -> Option<String> {
    let (gpu, facts, shown) = (cx.gpu, facts(cx.gpu), callee.value());
    let Some(name) = callee.intrinsic() else {
        return Some(format!(
            "calls {shown}, which is no intrinsic of LLVM {LLVM_MAJOR}; check its name, or pass no-verify if a newer back end follows"
        ));
    };
    if callee.is_target_intrinsic() && !facts.prefixes.iter().any(|own| name.starts_with(own)) {
        return Some(format!(
            "calls {shown}, an intrinsic of another target; use one that {gpu} has"
        ));
    }
    gpu.lacks(name)
        .then(|| format!("calls {shown}, which {gpu} does not implement; keep it out of GPU code"))
}

fn foreign_assembly<'c>(cx: &Cx<'c>, call: Call<'c>) -> Option<String> {
    // Both back ends take `r` and `X` for some types, and NVPTX serves `m` from the stack.
    let tolerated: &[char] = if cx.gpu == Gpu::Nvptx { &['r', 'X', 'm'] } else { &['r', 'X'] };
    let operand = operands_of(call)?.into_iter().find(|operand| {
        !operand.is_native(cx.gpu)
            && (operand.code.starts_with('{') || !operand.code.contains(tolerated))
    })?;
    Some(format!(
        "inline assembly has the constraint '{}', which {} lacks; use {}",
        operand.code,
        cx.gpu,
        facts(cx.gpu).registers
    ))
}

fn unsupported_call<'c>(cx: &Cx<'c>, call: Call<'c>) -> Option<String> {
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

fn unsupported_control<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<String> {
    let problem = match instruction.opcode()? {
        Opcode::CallBr if cx.gpu.has(Fault::AssemblyGoto) => {
            "this LLVM's AMDGPU has no asm goto; return a value and branch on it"
        }
        Opcode::VaArg if cx.gpu == Gpu::Amdgpu => {
            "AMDGPU has no va_arg instruction; load from the va_list as clang does"
        }
        opcode
            if opcode == Opcode::IndirectBr
                || instruction.operands().any(Value::is_block_address) =>
        {
            LABEL_ADDRESS
        }
        _ => return None,
    };
    Some(problem.into())
}

pub const LABEL_ADDRESS: &str =
    "a label has no address on a GPU; use a switch for the computed goto";

/// Where no link follows, a function that `user` calls or mentions and that nothing defines.
fn undefined<'c>(cx: &Cx<'c>, user: Instruction<'c>, used: Value<'c>) -> Option<String> {
    let is_called = user.as_call().is_some_and(|call| call.called_value() == used);
    undefined_function(cx, used, if is_called { "calls" } else { "refers to" })
}

pub fn undefined_function<'c>(cx: &Cx<'c>, used: Value<'c>, verb: &str) -> Option<String> {
    let function = used.as_function().filter(|f| cx.options.whole_program && f.is_declaration())?;
    let name = function.name();
    if name.starts_with("llvm.") || facts(cx.gpu).provides.contains(&name.as_str()) {
        return None;
    }
    let way_out = if vendor::has_library_name(function) {
        "check its name against the vendor library"
    } else {
        "define it, or link it in first"
    };
    Some(format!("{verb} {used}, which is not defined; {way_out}"))
}
