//! `nvptx-fix-memmove`: NVPTX cannot compare pointers of two address spaces to choose the direction
//! of a `memmove` loop, and then silently deletes the call. Generic pointers can be compared. Where
//! the back end would infer their address spaces again before it expands the call
//! ([`Fault::LateMemmove`]), the call is also made volatile, which prevents that.
//!
//! ```llvm
//! call void @llvm.memmove.p0.p1.i64(ptr %to, ptr addrspace(1) %from, i64 %n, i1 false)
//! ; becomes
//! %0 = addrspacecast ptr addrspace(1) %from to ptr
//! call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %0, i64 %n, i1 false)
//! ```

use gpupasses_bridge::ir::Call;

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::spaces::{GENERIC, LOOP_THRESHOLD, in_one_space};

register! {
    name: c"nvptx-fix-memmove",
    summary: "Cast the source and the destination of a memmove to one address space",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

const MEMMOVE: &str = "llvm.memmove";

fn run(cx: &Cx) -> bool {
    cx.gpu == Gpu::Nvptx
        && cx.rewrite_intrinsics(
            |name| name == MEMMOVE,
            |call| would_be_deleted(cx.gpu, call).then_some(()),
            |call, ()| {
                let (to, from) = in_one_space(cx.builder, call.operand(0), call.operand(1));
                let (size, mut is_volatile) = (call.operand(2), call.operand(3));
                if cx.gpu.has(Fault::LateMemmove) {
                    is_volatile = is_volatile.ty().const_int(1);
                }
                let overloads = [to.ty(), from.ty(), size.ty()];
                cx.builder.intrinsic(MEMMOVE, &overloads, &[to, from, size, is_volatile])
            },
        )
}

fn would_be_deleted(gpu: Gpu, call: Call) -> bool {
    let needs_loop = call.operand(2).as_int().is_none_or(|size| size as u64 >= LOOP_THRESHOLD);
    let spaces_differ = call.operand(0).ty() != call.operand(1).ty();
    let inferred_spaces_may_differ = gpu.has(Fault::LateMemmove)
        && call.operand(3).is_zero()
        && call.operand(0).ty().address_space() == Some(GENERIC);
    needs_loop && (spaces_differ || inferred_spaces_may_differ)
}
