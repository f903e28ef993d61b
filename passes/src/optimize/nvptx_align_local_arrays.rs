//! `nvptx-align-local-arrays`: NVPTX merges neighboring accesses only if they are aligned, and
//! front ends align an array like its elements. The stack is the compiler's to lay out, so this
//! pass aligns each array or struct there to 16 bytes, or to as many as it has.
//!
//! ```llvm
//! %counts = alloca [64 x i8], align 1
//! %first = load i8, ptr %counts, align 1
//! ; becomes
//! %counts = alloca [64 x i8], align 16
//! %first = load i8, ptr %counts, align 16
//! ```

use gpupasses_bridge::ir::Instruction;

use crate::analysis::slots::static_size;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::spaces::WIDEST_ACCESS;

register! {
    name: c"nvptx-align-local-arrays",
    summary: "Align arrays on the stack, so that their accesses can be merged",
    parameters: &[],
    scope: Function,
    required: false,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let mut functions = cx.functions();
    functions.retain(|function| {
        let entry = function.blocks().take(1).flat_map(|block| block.instructions());
        entry.filter(|&slot| align(cx, slot)).count() > 0
    });
    if !functions.is_empty() {
        cx.host.optimize(&functions, "infer-alignment");
    }
    !functions.is_empty()
}

fn align<'c>(cx: &Cx<'c>, slot: Instruction<'c>) -> bool {
    let Some((size, (_, alignment))) = static_size(slot).zip(slot.allocation()) else {
        return false;
    };
    let wanted = 1 << size.clamp(1, WIDEST_ACCESS).ilog2();
    if wanted > alignment {
        slot.set_alignment(wanted);
        cx.remark(slot, || format!("aligned {} to {wanted} bytes", slot.value()));
    }
    wanted > alignment
}
