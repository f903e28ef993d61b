//! An atomic as plain accesses, for memory that only its own thread can reach.

use gpupasses_bridge::ir::{Access, Builder, Instruction, IntPredicate, Opcode, Value};

use crate::emit::Bool;
use crate::framework::context::Cx;
use crate::target::Gpu;

fn stack_test(gpu: Gpu) -> &'static str {
    match gpu {
        Gpu::Nvptx => "llvm.nvvm.isspacep.local",
        Gpu::Amdgpu => "llvm.amdgcn.is.private",
    }
}

/// Tests at run time whether a generic pointer is a stack address.
pub fn is_on_stack<'c>(cx: &Cx<'c>, pointer: Value<'c>) -> Bool<'c> {
    Bool::new(cx.builder, cx.builder.intrinsic(stack_test(cx.gpu), &[], &[pointer]))
}

/// Whether `atomic` is in the block that runs when [`is_on_stack`] is false for `pointer`.
pub fn is_guarded<'c>(gpu: Gpu, atomic: Instruction<'c>, pointer: Value<'c>) -> bool {
    let block = atomic.block();
    if !block.value().has_one_use() {
        return false;
    }
    block.predecessors().into_iter().map(|before| before.terminator()).any(|branch| {
        let condition = branch.branch_condition().and_then(Value::as_call);
        branch.successors().get(1) == Some(&block)
            && condition.is_some_and(|call| {
                call.intrinsic() == Some(stack_test(gpu)) && call.operand(0) == pointer
            })
    })
}

pub fn without_atomicity<'c>(
    builder: Builder<'c>,
    atomic: Instruction<'c>,
    access: Access<'c>,
) -> Value<'c> {
    let load = || builder.load(access.ty, access.pointer).accessing_like(atomic).value();
    let store = |value| builder.store(value, access.pointer).accessing_like(atomic).value();
    match atomic.opcode() {
        Some(Opcode::Load) => load(),
        Some(Opcode::Store) => store(atomic.operand(0)),
        Some(Opcode::CmpXchg) => {
            let old = load();
            let matches = builder.compare_ints(IntPredicate::Eq, old, atomic.operand(1));
            store(builder.select(matches, atomic.operand(2), old));
            builder.aggregate(atomic.ty(), &[old, matches])
        }
        _ => {
            let old = load();
            store(builder.atomic_update(atomic, old));
            old
        }
    }
}
