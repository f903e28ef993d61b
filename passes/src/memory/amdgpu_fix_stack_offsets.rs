//! `amdgpu-fix-stack-offsets`: AMDGPU folds a stack slot's place into a constant that is added to
//! its generic address, and loses the carry if that is negative ([`Fault::FrameCarry`]). The sum
//! then points into another kind of memory. The back end makes such constants itself, from loops.
//!
//! An offset that stays inside the slot is added before the cast, where there is no carry. Any other
//! arithmetic gets an address that the back end does not know to be a slot's.
//!
//! ```llvm
//! %p = addrspacecast ptr addrspace(5) %slot to ptr
//! %before = getelementptr i8, ptr %p, i64 -16
//! ; becomes
//! %0 = call ptr addrspace(5) asm "", "=v,0"(ptr addrspace(5) %slot)
//! %1 = addrspacecast ptr addrspace(5) %0 to ptr
//! %before = getelementptr i8, ptr %1, i64 -16
//! ```

use gpupasses_bridge::ir::{Instruction, Opcode, Value};

use crate::analysis::graph::closure;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::spaces::{GENERIC, STACK, longest_unrolled_copy};

register! {
    name: c"amdgpu-fix-stack-offsets",
    summary: "Keep the carry when a negative offset is added to a stack slot's generic address",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if !cx.gpu.has(Fault::FrameCarry) {
        return false;
    }
    let mut changed = false;
    for function in cx.functions() {
        let mut casts: Vec<_> = function.instructions().filter(is_cast_from_frame).collect();
        while let Some(cast) = casts.pop() {
            let users = cast.value().users().into_iter().filter_map(Value::as_instruction);
            let (inside, mut unknown): (Vec<_>, Vec<_>) =
                users.partition(|&user| stays_in_slot(cx, user));
            unknown.retain(|&user| may_subtract(user));
            if inside.is_empty() && unknown.is_empty() {
                continue;
            }
            let moved = inside.into_iter().filter_map(|offset| add_before_cast(cx, cast, offset));
            casts.extend(moved.filter(is_cast_from_frame));
            if !unknown.is_empty() {
                hide_from(cx, cast, &unknown);
            }
            if !cast.value().is_used() {
                cx.erase(cast);
            }
            changed = true;
        }
    }
    changed
}

fn is_cast_from_frame(cast: &Instruction) -> bool {
    cast.is(Opcode::AddrSpaceCast)
        && cast.ty().address_space() == Some(GENERIC)
        && cast.operand(0).ty().address_space() == Some(STACK)
        && is_at_fixed_place(cast.operand(0))
}

fn is_at_fixed_place(address: Value) -> bool {
    let bases = closure([address], |each| has_constant_offset(each).then(|| each.operand(0)));
    bases.into_iter().any(|base| base.is(Opcode::Alloca))
}

fn has_constant_offset(address: Value) -> bool {
    address.is(Opcode::GetElementPtr) && address.operands().skip(1).all(Value::is_constant)
}

fn stays_in_slot<'c>(cx: &Cx<'c>, user: Instruction<'c>) -> bool {
    user.is(Opcode::GetElementPtr)
        && user.ty().lanes().is_none()
        && (user.is_in_bounds()
            || (has_constant_offset(user.value()) && cx.module.offset_in(user.value()) >= 0))
}

fn may_subtract(user: Instruction) -> bool {
    use Opcode::{Freeze, GetElementPtr, Phi, PtrToInt};
    let is_short = |size: Value| {
        size.as_int()
            .is_some_and(|bytes| bytes.cast_unsigned() <= longest_unrolled_copy(Gpu::Amdgpu))
    };
    matches!(user.opcode(), Some(Freeze | GetElementPtr | Phi | PtrToInt))
        || (user.intrinsic() == Some("llvm.memmove") && !is_short(user.operand(2)))
}

/// Replaces `offset`, which is from `cast`, and returns the new cast.
fn add_before_cast<'c>(
    cx: &Cx<'c>,
    cast: Instruction<'c>,
    offset: Instruction<'c>,
) -> Option<Instruction<'c>> {
    let builder = cx.builder;
    let new = builder.before(offset, || {
        let address = builder.offset_like(offset.value(), cast.operand(0));
        builder.cast(Opcode::AddrSpaceCast, address, offset.ty())
    });
    cx.replace(offset, new);
    new.as_instruction()
}

fn hide_from<'c>(cx: &Cx<'c>, cast: Instruction<'c>, users: &[Instruction<'c>]) {
    let (builder, address) = (cx.builder, cast.operand(0));
    let hidden = builder.before(cast, || {
        let unknown = builder.assembly(address.ty(), "", "=v,0", &[address]);
        builder.cast(Opcode::AddrSpaceCast, unknown, cast.ty())
    });
    for user in users {
        for (operand, index) in user.operands().zip(0..) {
            if operand == cast.value() {
                user.set_operand(index, hidden);
            }
        }
    }
}
