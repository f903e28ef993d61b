//! `amdgpu-fix-structors`: a global constructor may name the variable that it belongs to, as that
//! of a template's static member does. clang leaves that address in the global address space,
//! where the list's type has a generic pointer. LLVM writes such a module, and cannot read it back.
//!
//! ```llvm
//! { i32, ptr, ptr } { i32 65535, ptr @init, ptr addrspace(1) @member }
//! ; becomes
//! { i32, ptr, ptr } { i32 65535, ptr @init, ptr addrspacecast (ptr addrspace(1) @member to ptr) }
//! ```

use gpupasses_bridge::ir::{Opcode, Value};

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;

register! {
    name: c"amdgpu-fix-structors",
    summary: "Cast the addresses in the lists of constructors and destructors to the lists' type",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for name in ["llvm.global_ctors", "llvm.global_dtors"] {
        let Some(list) = cx.module.variable(name).filter(|_| cx.gpu == Gpu::Amdgpu) else {
            continue;
        };
        let entries: Vec<_> = list.initializer().into_iter().flat_map(Value::operands).collect();
        let fixed: Vec<_> = entries.iter().map(|&entry| with_fitting_fields(cx, entry)).collect();
        if fixed != entries {
            list.retype(list.value_type(), Some(fixed[0].ty().const_array(&fixed)));
            changed = true;
        }
    }
    changed
}

fn with_fitting_fields<'c>(cx: &Cx<'c>, entry: Value<'c>) -> Value<'c> {
    let fields = || entry.operands().zip(entry.ty().parts());
    if fields().all(|(field, ty)| field.ty() == ty) {
        return entry;
    }
    let cast = |(field, ty): (Value<'c>, _)| match field.ty() == ty {
        true => field,
        false => cx.builder.cast(Opcode::AddrSpaceCast, field, ty),
    };
    entry.ty().const_struct(&fields().map(cast).collect::<Vec<_>>())
}
