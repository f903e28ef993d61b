//! `nvptx-align-dynamic-allocas`: if a dynamically sized alloca needs no more alignment than the
//! stack has, NVPTX emits the alignment 0, which `ptxas` rejects
//! ([`Fault::DynamicAllocaAlignment`]).
//!
//! ```llvm
//! %slot = alloca i32, i32 %n, align 4
//! ; becomes
//! %slot = alloca i32, i32 %n, align 16
//! ```

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;

register! {
    name: c"nvptx-align-dynamic-allocas",
    summary: "Raise the alignment of dynamic allocas to one that NVPTX emits correctly",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

const PRINTED_ALIGNMENT: u32 = 16;

fn run(cx: &Cx) -> bool {
    cx.gpu.has(Fault::DynamicAllocaAlignment)
        && cx.rewrite(
            |slot| {
                let (_, alignment) = slot.allocation()?;
                let is_in_entry = slot.function().blocks().next() == Some(slot.block());
                let is_static = is_in_entry && slot.operand(0).is_constant();
                (alignment < PRINTED_ALIGNMENT && !is_static).then_some(())
            },
            |old, ()| {
                let new = cx.builder.copy(old);
                new.set_alignment(PRINTED_ALIGNMENT);
                new.value()
            },
        )
}
