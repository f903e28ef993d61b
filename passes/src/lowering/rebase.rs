//! Moves the reads of a variable to memory in another address space. A cast cannot do that where
//! the two spaces are disjoint, so each pointer into the variable is computed anew.

use std::collections::HashMap;

use gpupasses_bridge::ir::{Builder, Instruction, Opcode, Value};

use super::transfer::{Place, call_copy_of_size};

/// The pointers from which the `getelementptr`, `phi` or `select` computes its own. Any other
/// value has none.
pub fn sources(pointer: Value) -> Vec<Value> {
    match pointer.opcode() {
        _ if !pointer.ty().is_pointer() => Vec::new(),
        Some(Opcode::GetElementPtr) => vec![pointer.operand(0)],
        Some(Opcode::Select) => vec![pointer.operand(1), pointer.operand(2)],
        Some(Opcode::Phi) => pointer.operands().collect(),
        _ => Vec::new(),
    }
}

/// Whether `user` is a load from `pointer`, or a copy that only reads there.
pub fn only_reads<'c>(user: Value<'c>, pointer: Value<'c>) -> bool {
    user.as_instruction().is_some_and(|user| match user.intrinsic() {
        Some("llvm.memcpy" | "llvm.memmove") => user.operand(0) != pointer,
        _ => user.is(Opcode::Load) && user.ordering().is_none(),
    })
}

pub struct Rebase<'c> {
    builder: Builder<'c>,
    /// The new pointer for each old one.
    moved: HashMap<Value<'c>, Value<'c>>,
    /// The type of them all.
    poison: Value<'c>,
}

impl<'c> Rebase<'c> {
    /// `bases` has each old variable, and the address that takes its place.
    pub fn new(builder: Builder<'c>, bases: &[(Value<'c>, Value<'c>)]) -> Self {
        Self { builder, moved: bases.iter().copied().collect(), poison: bases[0].1.ty().poison() }
    }

    /// The counterpart of a pointer that is derived from the bases. That of an instruction is
    /// built beside it, and that of a constant at the builder's anchor.
    pub fn pointer(&mut self, old: Value<'c>) -> Value<'c> {
        if let Some(&known) = self.moved.get(&old) {
            return known;
        }
        let builder = self.builder;
        if let Some(phi) = old.as_phi() {
            let new = builder.before(*phi, || builder.phi(self.poison.ty()));
            self.moved.insert(old, new.value());
            for (incoming, index) in sources(old).into_iter().zip(0..) {
                new.add_incoming(self.pointer(incoming), phi.incoming_block(index));
            }
            return new.value();
        }
        // In unreachable code an instruction may be its own operand.
        self.moved.insert(old, self.poison);
        let new = if old.is(Opcode::AddrSpaceCast) {
            self.pointer(old.operand(0))
        } else {
            let from: Vec<_> = sources(old).into_iter().map(|each| self.pointer(each)).collect();
            let build = || match from[..] {
                [base] => builder.offset_like(old, base),
                [yes, no] => builder.select(old.operand(0), yes, no),
                _ => self.poison,
            };
            old.as_instruction().map_or_else(build, |anchor| builder.before(anchor, build))
        };
        self.moved.insert(old, new);
        new
    }

    /// The counterpart of an instruction for which [`only_reads`] holds, built beside it.
    pub fn read(&mut self, old: Instruction<'c>) -> Value<'c> {
        let builder = self.builder;
        let Some(copy) = old.as_call() else {
            let pointer = self.pointer(old.operand(0));
            return builder
                .before(old, || builder.load(old.ty(), pointer).accessing_like(old).value());
        };
        let to = Place { pointer: copy.operand(0), alignment: copy.argument_alignment(0) };
        let from =
            Place { pointer: self.pointer(copy.operand(1)), alignment: copy.argument_alignment(1) };
        let (size, is_volatile) = (copy.operand(2), !copy.operand(3).is_zero());
        // Nothing writes to the source, so the two cannot overlap.
        builder
            .before(old, || call_copy_of_size(builder, "llvm.memcpy", to, from, size, is_volatile))
    }
}

/// Erases the instructions among `pointers`, which only one another still use.
pub fn erase_pointers(pointers: &[Value]) {
    let instructions: Vec<_> = pointers.iter().filter_map(|each| each.as_instruction()).collect();
    instructions.iter().for_each(|old| old.replace_uses_with(old.ty().poison()));
    instructions.into_iter().for_each(Instruction::erase);
}
