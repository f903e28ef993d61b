//! `nvptx-relax-cuda-cas`: CUDA's `atomicCAS` is relaxed and of device scope, but clang emits it as
//! `seq_cst`, for which a recent NVPTX adds a system fence. Before the optimizer runs, it can be told
//! from C11's compare-and-exchange, which reads whether it succeeded.
//!
//! ```llvm
//! %pair = cmpxchg ptr %p, i32 %expected, i32 %new seq_cst seq_cst
//! ; becomes
//! %pair = cmpxchg ptr %p, i32 %expected, i32 %new syncscope("device") monotonic monotonic
//! ```

use gpupasses_bridge::ir::{Instruction, Opcode};

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::nvptx_atomics::{drops_ordering, is_cuda_builtin, is_from_cuda};

register! {
    name: c"nvptx-relax-cuda-cas",
    summary: "Remove the fence that CUDA's atomicCAS gets from clang and not from nvcc",
    parameters: &[],
    scope: Function,
    required: false,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx || !is_from_cuda(cx.module) {
        return false;
    }
    let instructions = cx.functions().into_iter().flat_map(|function| function.instructions());
    let found: Vec<_> = instructions.filter(|&atomic| is_fenced_atomic_cas(atomic)).collect();
    for &atomic in &found {
        cx.remark(atomic, || "relaxed an atomicCAS".to_owned());
        atomic.relax();
        atomic.set_scope("device");
    }
    !found.is_empty()
}

fn is_fenced_atomic_cas(atomic: Instruction) -> bool {
    let reads_only_the_value = || {
        atomic
            .users()
            .iter()
            .all(|user| user.is(Opcode::ExtractValue) && user.ty() == atomic.operand(1).ty())
    };
    atomic.is(Opcode::CmpXchg)
        && is_cuda_builtin(atomic)
        && !drops_ordering(atomic)
        && atomic.is_used()
        && reads_only_the_value()
}
