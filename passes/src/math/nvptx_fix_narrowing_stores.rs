//! `nvptx-fix-narrowing-stores`: with [`Fault::NarrowingStore`], NVPTX merges the conversion of a
//! vector of `float` to a 16-bit format into the store that follows, and stores the low bits of each
//! `float`. A fence keeps the two apart.
//!
//! ```llvm
//! %r = fptrunc <2 x float> %x to <2 x half>
//! ; becomes
//! %0 = fptrunc <2 x float> %x to <2 x half>
//! %r = call <2 x half> @llvm.arithmetic.fence.v2f16(<2 x half> %0)
//! ```

use gpupasses_bridge::ir::{Instruction, Opcode, Value};
use gpupasses_routines::numbers::Format;

use crate::emit::opaque;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;
use crate::target::formats::format_of;

register! {
    name: c"nvptx-fix-narrowing-stores",
    summary: "Keep NVPTX from dropping the conversion of a vector that is stored as half or bfloat",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.gpu.has(Fault::NarrowingStore)
        && cx.rewrite(
            |old| may_merge(old).then_some(()),
            |old, ()| {
                let narrow = cx.builder.cast(Opcode::FPTrunc, old.operand(0), old.ty());
                opaque::nvptx_fence(cx.builder, narrow)
            },
        )
}

/// Any use may become a store, once the back end has taken vectors apart.
fn may_merge(conversion: Instruction) -> bool {
    let is_fence = |user: Value| user.as_instruction().is_some_and(opaque::is_fence);
    conversion.is(Opcode::FPTrunc)
        && conversion.ty().lanes().is_some()
        && format_of(conversion.operand(0).ty()) == Some(Format::Single)
        && !conversion.users().into_iter().all(is_fence)
}
