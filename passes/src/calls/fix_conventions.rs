//! `gpu-fix-conventions`: NVPTX compiles another target's kernel as a function that nothing can
//! launch, and AMDGPU crashes on a CPU's calling conventions, which only choose registers. Each is
//! replaced by one that the back end supports. The new convention depends only on the old one, so
//! indirect calls and separately compiled modules stay consistent.
//!
//! ```llvm
//! define spir_kernel void @k()            ; on NVPTX
//! define preserve_mostcc void @cold()     ; on AMDGPU
//! ; become
//! define ptx_kernel void @k()
//! define void @cold()
//! ```

use gpupasses_bridge::ir::{Convention, Function};

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;

register! {
    name: c"gpu-fix-conventions",
    summary: "Give kernels and functions a calling convention that the back end has",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for function in cx.module.functions() {
        if let Some(new) = replacement(cx.gpu, function.convention()) {
            function.set_convention(new);
            changed = true;
        }
    }
    // On NVPTX only kernels change, and nothing may call one.
    if cx.gpu == Gpu::Amdgpu {
        for call in cx.functions().into_iter().flat_map(Function::calls) {
            if let Some(new) = replacement(cx.gpu, call.convention()) {
                call.set_convention(new);
                changed = true;
            }
        }
    }
    changed
}

fn replacement(gpu: Gpu, old: Convention) -> Option<Convention> {
    match gpu {
        Gpu::Nvptx => Some(Convention::PTX_KERNEL).filter(|&new| old.is_kernel() && new != old),
        // Another target's kernel and a guarantee of tail calls cannot be expressed by the default
        // convention, so `gpu-verify` refuses them.
        Gpu::Amdgpu if old.is_known_to_amdgpu() || old.is_kernel() || old.promises_tail_calls() => {
            None
        }
        Gpu::Amdgpu => Some(Convention::C),
    }
}
