//! `nvptx-copy-parameters`: a kernel's parameters are read-only, so NVPTX copies a `byval` one that
//! may be written to the stack, byte by byte. This pass makes the copy itself, early enough for the
//! optimizer to split it and for `gpu-expand-copies` to widen it.
//!
//! ```llvm
//! define ptx_kernel void @k(ptr byval([128 x i32]) align 4 %s) {
//!   call void @update(ptr %s)
//! ; becomes
//!   %s.copy = alloca [128 x i32], align 4
//!   call void @llvm.memcpy.p0.p0.i64(ptr align 4 %s.copy, ptr align 4 %s, i64 512, i1 false)
//!   call void @update(ptr %s.copy)
//! ```

use std::collections::HashSet;

use gpupasses_bridge::ir::{Function, Instruction, Opcode, Type, Value};

use crate::analysis::graph::closure;
use crate::analysis::kernels::kernels;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::transfer::{Place, call_copy};
use crate::target::Gpu;
use crate::target::spaces::GENERIC;

register! {
    name: c"nvptx-copy-parameters",
    summary: "Copy a kernel's byval parameters that are written before the back end does so by bytes",
    parameters: &[],
    scope: Module,
    required: false,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let kernels = kernels(cx.module);
    let annotations = cx.module.annotations().into_iter();
    let with_grid_constants: HashSet<_> =
        annotations.filter(|note| note.has_key("grid_constant")).map(|note| note.subject).collect();
    let mut changed = false;
    for kernel in cx.functions().into_iter().filter(|function| kernels.contains(function)) {
        for (index, parameter) in (0..).zip(kernel.parameters()) {
            let Some(ty) = kernel.by_value_type(index) else { continue };
            // The back end can pass on the address of such a parameter without a copy.
            let may_be_constant = with_grid_constants.contains(&*kernel)
                || kernel.parameter_has_attribute(index, "nvvm.grid_constant")
                || ["readonly", "readnone"]
                    .iter()
                    .any(|flag| kernel.parameter_has_flag(index, flag));
            let needs_copy = match worst_use(parameter) {
                Use::Reads => false,
                Use::Escapes => !may_be_constant,
                Use::Writes => true,
            };
            if needs_copy && ty.has_fixed_size() && parameter.ty().address_space() == Some(GENERIC)
            {
                copy(cx, kernel, index, ty);
                changed = true;
            }
        }
    }
    changed
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Reads,
    Escapes,
    Writes,
}

fn worst_use(parameter: Value) -> Use {
    use Opcode::{AddrSpaceCast, BitCast, GetElementPtr, Phi, Select};
    let is_derived = |user: &Value| {
        matches!(user.opcode(), Some(GetElementPtr | BitCast | AddrSpaceCast | Phi | Select))
    };
    let pointers = closure([parameter], |pointer| pointer.users().into_iter().filter(is_derived));
    let uses = pointers.into_iter().flat_map(|pointer| {
        let users = pointer.users().into_iter().filter(|user| !is_derived(user));
        users.filter_map(move |user| Some(use_by(user.as_instruction()?, pointer)))
    });
    uses.max().unwrap_or(Use::Reads)
}

fn use_by<'c>(user: Instruction<'c>, pointer: Value<'c>) -> Use {
    if user.access().is_some_and(|access| access.pointer == pointer) {
        return if user.is(Opcode::Load) { Use::Reads } else { Use::Writes };
    }
    let Some(call) = user.as_call() else { return Use::Escapes };
    if call.intrinsic().is_some_and(|name| name.starts_with("llvm.mem")) {
        return if call.operand(0) == pointer { Use::Writes } else { Use::Reads };
    }
    let mut arguments = (0..).zip(call.arguments());
    let escapes =
        arguments.any(|(index, given)| given == pointer && call.by_value_type(index).is_none());
    if escapes { Use::Escapes } else { Use::Reads }
}

fn copy<'c>(cx: &Cx<'c>, kernel: Function<'c>, index: u32, ty: Type<'c>) {
    let parameter = kernel.parameters()[index as usize];
    let natural = u64::from(cx.module.alignment_of(ty));
    let from = Place {
        pointer: parameter,
        alignment: kernel.parameter_alignment(index).unwrap_or(natural),
    };
    let first = kernel.instructions().find(|old| !old.is(Opcode::Alloca)).expect("a terminator");
    cx.builder.before(first, || {
        let to =
            Place { pointer: cx.builder.stack_slot(ty), alignment: from.alignment.max(natural) };
        to.pointer.as_instruction().expect("an alloca").set_alignment(to.alignment as u32);
        to.pointer.set_name(&format!("{}.copy", parameter.name()));
        parameter.replace_uses_with(to.pointer);
        call_copy(cx.builder, "llvm.memcpy", to, from, cx.module.size_of(ty), false);
    });
    cx.remark(kernel, || format!("copied the parameter {parameter} to the stack"));
}
