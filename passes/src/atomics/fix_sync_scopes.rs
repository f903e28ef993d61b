//! `gpu-fix-sync-scopes`: each back end fails on the other's scope names, and NVPTX on most atomics
//! of `singlethread` scope and, before `sm_90`, of `cluster` scope. An unsupported scope becomes the
//! narrowest supported one that includes it. A GPU thread has no signal handler, so `singlethread`
//! needs no instruction.
//!
//! ```llvm
//! fence syncscope("singlethread") seq_cst
//! fence syncscope("agent") acquire
//! ; become, on NVPTX
//! call void asm sideeffect "", "~{memory}"()
//! fence syncscope("device") acquire
//! ```

use gpupasses_bridge::ir::{Function, Instruction, Opcode};

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::constraints::CLOBBERS_MEMORY;
use crate::target::faults::Fault;
use crate::target::nvptx_atomics::FIRST_SM_WITH_CLUSTERS;

register! {
    name: c"gpu-fix-sync-scopes",
    summary: "Give each atomic and fence a scope that the back end has",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

const THREAD: &str = "singlethread";
const SYSTEM: &str = "";

fn run(cx: &Cx) -> bool {
    cx.rewrite(
        |instruction| {
            let is_relaxed = instruction.ordering()?.is_relaxed();
            let old = instruction.scope();
            let new = native_scope(cx, instruction.function(), &old).unwrap_or(&old);
            let needs_relaxing = is_thread_private(cx.gpu, new)
                && !(is_relaxed && is_read_modify_write(instruction));
            (new != old || needs_relaxing).then(|| new.to_owned())
        },
        |old, scope| {
            let is_thread_private = is_thread_private(cx.gpu, &scope);
            if is_thread_private && old.is(Opcode::Fence) {
                return cx.builder.barrier(old.ty(), CLOBBERS_MEMORY, &[]).value();
            }
            let new = cx.builder.copy(old);
            new.set_scope(&scope);
            if is_thread_private && is_read_modify_write(old) {
                new.relax();
            } else if is_thread_private {
                new.set_ordering(None);
            }
            new.value()
        },
    )
}

fn is_thread_private(gpu: Gpu, scope: &str) -> bool {
    gpu == Gpu::Nvptx && scope == THREAD
}

fn is_read_modify_write(atomic: Instruction) -> bool {
    atomic.is(Opcode::AtomicRmw) || atomic.is(Opcode::CmpXchg)
}

/// The back end's name for `scope`. `None` means that it stays as it is.
fn native_scope<'c>(cx: &Cx<'c>, function: Function<'c>, scope: &str) -> Option<&'static str> {
    let gpu = cx.gpu;
    let lacks_clusters = || (1..FIRST_SM_WITH_CLUSTERS).contains(&cx.target(function).sm());
    // AMDGPU's suffix limits the ordering to one address space, so it is safe to drop.
    let level = scope.strip_suffix("-one-as").unwrap_or(scope);
    Some(match (gpu, level) {
        (Gpu::Nvptx, THREAD) => THREAD,
        (Gpu::Nvptx, "wavefront" | "workgroup" | "block") => "block",
        (Gpu::Nvptx, "cluster") if lacks_clusters() => "device",
        (Gpu::Nvptx, "cluster") => "cluster",
        (Gpu::Nvptx, "agent" | "device") => "device",
        (Gpu::Amdgpu, "block") => "workgroup",
        (Gpu::Amdgpu, "device") => "agent",
        (Gpu::Amdgpu, "cluster") if gpu.has(Fault::ClusterScope) => "agent",
        (Gpu::Amdgpu, THREAD | "wavefront" | "workgroup" | "cluster" | "agent" | "one-as") => {
            return None;
        }
        _ => SYSTEM,
    })
}
