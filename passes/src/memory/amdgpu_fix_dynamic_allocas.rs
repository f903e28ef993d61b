//! `amdgpu-fix-dynamic-allocas`: where the stack is a buffer, the stack pointer counts the bytes of
//! a whole wave, and where it is flat those of one lane, as every address does. The back end
//! confuses the two. An alloca outside the fixed frame gets the stack pointer as its address
//! ([`Fault::WaveScaledAlloca`]), so on a buffer the pass divides that by the wave size.
//!
//! ```llvm
//! %slot = alloca i32, i32 %n, addrspace(5)
//! ; becomes
//! %0 = call i32 asm "", "=v,0"(i32 %n)
//! %1 = alloca i32, i32 %0, addrspace(5)
//! %2 = call ptr addrspace(5) asm sideeffect "; dynamic alloca", "=v,0"(ptr addrspace(5) %1)
//! %3 = ptrtoint ptr addrspace(5) %2 to i32
//! %4 = lshr i32 %3, 6
//! %slot = inttoptr i32 %4 to ptr addrspace(5)
//! ```
//!
//! The empty assembly is for the sake of an optimizer that runs afterwards. It can neither remove
//! the alloca nor make it static, and a second run of the pass still knows what the first did.
//!
//! `llvm.stacksave` always divides ([`Fault::WaveScaledStackSave`]), so restoring a flat stack
//! rounds it down into the frame. The pass first rounds it up.

use gpupasses_bridge::ir::{Function, Instruction, Opcode, Value};

use crate::emit::Int;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;
use crate::target::intrinsics::{LIFETIME, STACK_RESTORE, STACK_SAVE};
use crate::target::spaces::STACK;

register! {
    name: c"amdgpu-fix-dynamic-allocas",
    summary: "Correct the address of an alloca outside the fixed frame, and the restoring of the stack",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

const MARK: &str = "; dynamic alloca";

fn run(cx: &Cx) -> bool {
    if !cx.gpu.has(Fault::WaveScaledAlloca) && !cx.gpu.has(Fault::WaveScaledStackSave) {
        return false;
    }
    let wave_sizes = cx.wave_sizes();
    let mut changed = false;
    for function in cx.functions() {
        let slots: Vec<_> = function.instructions().filter(|&each| is_dynamic(each)).collect();
        let is_restore = |each: &Instruction| each.intrinsic() == Some(STACK_RESTORE);
        let restores: Vec<_> = function.instructions().filter(is_restore).collect();
        if slots.is_empty() {
            // There is nothing to free.
            changed |= !restores.is_empty();
            restores.into_iter().for_each(|restore| cx.erase(restore));
            continue;
        }
        let (Some(is_flat), Ok(Some(wave_size))) =
            (cx.target(function).has_flat_stack(), wave_sizes.of(function))
        else {
            continue;
        };
        let is_new = |slot: &Instruction| {
            slot.ty().address_space() == Some(STACK)
                && !slot.value().users().into_iter().any(is_mark)
        };
        let slots: Vec<_> = slots.into_iter().filter(is_new).collect();
        let rounds_down = is_flat && !restores.is_empty() && cx.gpu.has(Fault::WaveScaledStackSave);
        let is_scaled = !is_flat && cx.gpu.has(Fault::WaveScaledAlloca);
        if slots.is_empty() || !(rounds_down || is_scaled) {
            continue;
        }
        if rounds_down {
            round_up_stack(cx, function);
        }
        let bits = if is_scaled { wave_size.lanes().ilog2() } else { 0 };
        slots.into_iter().for_each(|slot| shift_address(cx, slot, bits));
        changed = true;
    }
    changed
}

fn is_dynamic(slot: Instruction) -> bool {
    let is_in_entry = || slot.function().blocks().next() == Some(slot.block());
    slot.is(Opcode::Alloca) && !(slot.operand(0).is_constant() && is_in_entry())
}

fn is_mark(user: Value) -> bool {
    let assembly = user.as_call().and_then(|call| call.called_value().as_assembly());
    assembly.is_some_and(|assembly| assembly.text() == MARK)
}

fn shift_address<'c>(cx: &Cx<'c>, old: Instruction<'c>, bits: u32) {
    // They must name an alloca, and the back end ignores them on a dynamic one.
    let is_lifetime =
        |user: &Instruction| user.intrinsic().is_some_and(|name| name.starts_with(LIFETIME));
    let users = old.value().users().into_iter().filter_map(Value::as_instruction);
    users.filter(is_lifetime).for_each(|marker| cx.erase(marker));

    let builder = cx.builder;
    let address = builder.before(old, || {
        let count = Int::new(builder, old.operand(0));
        let word = count.resize_unsigned(32).value;
        // Before GFX8, the back end crashes on a size that may differ between lanes.
        let hidden = match cx.target(old.function()).generation() {
            8.. => builder.assembly(word.ty(), "", "=v,0", &[word]),
            _ if word.is_constant() => builder.assembly(word.ty(), "", "=s,0", &[word]),
            _ => word,
        };
        let hidden = Int::new(builder, hidden).resize_unsigned(count.width()).value;
        let slot = builder.copy(old);
        slot.set_operand(0, hidden);
        let marked = builder.assembly_with_effects(old.ty(), MARK, "=v,0", &[slot.value()]);
        let number = Int::new(builder, builder.cast(Opcode::PtrToInt, marked.value(), word.ty()));
        builder.cast(Opcode::IntToPtr, (number >> u64::from(bits)).value, old.ty())
    });
    cx.replace(old, address);
}

/// Moves the stack pointer to the next multiple of the wave size. Every dynamic alloca keeps it at
/// one, and a function that has such an alloca resets it on return.
fn round_up_stack<'c>(cx: &Cx<'c>, function: Function<'c>) {
    let (builder, pointer) = (cx.builder, cx.module.context().pointer(STACK));
    builder.before(function.instructions().next().expect("a terminator"), || {
        let quotient = builder.intrinsic(STACK_SAVE, &[pointer], &[]);
        let number = builder.cast(Opcode::PtrToInt, quotient, cx.module.context().int(32));
        let next = builder.cast(Opcode::IntToPtr, (Int::new(builder, number) + 1).value, pointer);
        builder.intrinsic(STACK_RESTORE, &[pointer], &[next]);
    });
}
