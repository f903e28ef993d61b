//! `amdgpu-mark-unsafe-atomics`: the attribute `"amdgpu-unsafe-fp-atomics"` permits the hardware's
//! floating-point atomics. A recent back end ignores it ([`Fault::UnsafeAtomicsAttribute`]), reads
//! metadata instead, and emits a compare-and-swap loop without that.
//!
//! ```llvm
//! %old = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
//! ; becomes
//! %old = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic, !amdgpu.no.fine.grained.memory !0, ...
//! ```

use gpupasses_bridge::ir::Opcode;

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;

register! {
    name: c"amdgpu-mark-unsafe-atomics",
    summary: "Turn the attribute amdgpu-unsafe-fp-atomics into the metadata that has replaced it",
    parameters: &[],
    scope: Function,
    required: false,
    run,
}

const PERMISSIONS: [&str; 3] =
    ["amdgpu.no.fine.grained.memory", "amdgpu.no.remote.memory", "amdgpu.ignore.denormal.mode"];

fn run(cx: &Cx) -> bool {
    if !cx.gpu.has(Fault::UnsafeAtomicsAttribute) {
        return false;
    }
    let mut functions = cx.functions();
    functions.retain(|function| {
        function.attribute("amdgpu-unsafe-fp-atomics").as_deref() == Some("true")
    });
    let mut changed = false;
    for atomic in functions.into_iter().flat_map(|function| function.instructions()) {
        if atomic.is(Opcode::AtomicRmw) && atomic.ty().float_kind().is_some() {
            PERMISSIONS.into_iter().for_each(|kind| atomic.add_empty_metadata(kind));
            cx.remark(atomic, || "permitted the hardware's atomic".to_owned());
            changed = true;
        }
    }
    changed
}
