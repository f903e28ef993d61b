//! `nvptx-expand-orderings`: NVPTX cannot select fences, acquiring loads or releasing stores
//! ([`Fault::Ordering`]), and drops the ordering of a `cmpxchg` ([`Fault::ExchangeOrdering`]).
//! Before `sm_70`, every version has these faults, except for fences. It always drops the ordering
//! of an `atomicrmw`. It cannot print a `seq_cst` access of 128 bits. `membar` orders every
//! access, so a relaxed access next to one is at least as strong.
//!
//! ```llvm
//! %v = load atomic i32, ptr %p acquire, align 4
//! ; becomes
//! %v = load atomic i32, ptr %p monotonic, align 4
//! call void @llvm.nvvm.membar.sys()
//! ```

use gpupasses_bridge::ir::{Instruction, Opcode, Ordering};

use crate::framework::context::Cx;
use crate::framework::options::RELAXED_ATOMICS;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::nvptx_atomics::{
    FIRST_SM_WITH_ORDERINGS, Scope, drops_ordering, is_cuda_builtin,
};

register! {
    name: c"nvptx-expand-orderings",
    summary: "Build fences and ordered accesses from membar, where NVPTX cannot",
    parameters: &[RELAXED_ATOMICS],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.gpu == Gpu::Nvptx
        && cx.rewrite(
            |instruction| unsupported_ordering(cx, instruction),
            |old, ordering| {
                let barrier = Scope::of(old).membar();
                let emit_membar = || cx.builder.intrinsic(barrier, &[], &[]);
                if old.is(Opcode::Fence) {
                    return emit_membar();
                }
                if ordering.releases() {
                    emit_membar();
                }
                let relaxed = cx.builder.copy(old);
                relaxed.relax();
                if ordering.acquires() && !old.is(Opcode::Store) {
                    emit_membar();
                }
                relaxed.value()
            },
        )
}

fn unsupported_ordering<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<Ordering> {
    let ordering = instruction.ordering().filter(|ordering| !ordering.is_relaxed())?;
    let is_old_gpu = (1..FIRST_SM_WITH_ORDERINGS).contains(&cx.target(instruction.function()).sm());
    let is_unsupported = match instruction.opcode()? {
        Opcode::Fence => cx.gpu.has(Fault::Ordering),
        _ if ordering == Ordering::Sequential && is_wide_exchange(cx, instruction) => true,
        Opcode::Load | Opcode::Store => cx.gpu.has(Fault::Ordering) || is_old_gpu,
        _ if is_cuda_builtin(instruction) => false,
        _ if cx.options.relaxed_atomics && ordering == Ordering::Sequential => false,
        _ => drops_ordering(instruction) || is_old_gpu,
    };
    is_unsupported.then_some(ordering)
}

/// NVPTX makes an `atom` of any access of 128 bits, and adds fences only around a `cmpxchg`.
fn is_wide_exchange<'c>(cx: &Cx<'c>, atomic: Instruction<'c>) -> bool {
    !atomic.is(Opcode::CmpXchg)
        && atomic.access().is_some_and(|access| cx.module.bits_of(access.ty) > 64)
}
