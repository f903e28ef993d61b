//! Stack slots that stand for a variable, as unoptimized code has one for each.

use std::collections::HashSet;

use gpupasses_bridge::ir::{Instruction, Opcode, Value};

use crate::backend::intrinsics::LIFETIME;

/// A slot whose address goes nowhere but to plain loads and stores.
pub struct Slot<'c> {
    pub loads: Vec<Instruction<'c>>,
    stores: HashSet<Instruction<'c>>,
}

/// The `alloca` that `pointer` is, behind any change of address space.
pub fn alloca_behind(mut pointer: Value) -> Option<Value> {
    // An unreachable block may hold a cast of itself, so the search has a bound.
    for _ in 0..4 {
        match pointer.opcode()? {
            Opcode::Alloca => return Some(pointer),
            Opcode::AddrSpaceCast => pointer = pointer.operand(0),
            _ => break,
        }
    }
    None
}

impl<'c> Slot<'c> {
    pub fn of(alloca: Value<'c>) -> Option<Self> {
        let mut slot = Self { loads: Vec::new(), stores: HashSet::new() };
        let mut addresses = vec![alloca];
        while let Some(address) = addresses.pop() {
            for user in address.users() {
                let user = user.as_instruction().filter(|user| !user.is_volatile())?;
                match user.opcode()? {
                    Opcode::AddrSpaceCast => addresses.push(user.value()),
                    Opcode::Load => slot.loads.push(user),
                    Opcode::Store if user.operand(0) != address => drop(slot.stores.insert(user)),
                    Opcode::Call if user.intrinsic()?.starts_with(LIFETIME) => {}
                    _ => return None,
                }
            }
        }
        Some(slot)
    }

    /// The constant that `load` reads, if every store that reaches it writes the same.
    pub fn constant_at(&self, load: Instruction<'c>) -> Option<Value<'c>> {
        let mut constant = None;
        let mut visited = HashSet::new();
        let mut path_ends = vec![load];
        while let Some(end) = path_ends.pop() {
            let mut earlier =
                std::iter::successors(Some(end), |instruction| instruction.previous());
            if let Some(store) = earlier.find(|instruction| self.stores.contains(instruction)) {
                let stored = store.operand(0);
                let agrees =
                    stored.ty() == load.ty() && constant.is_none_or(|other| other == stored);
                constant = Some(Some(stored).filter(|stored| agrees && stored.is_constant())?);
            } else {
                let predecessors = end.block().predecessors().into_iter();
                path_ends.extend(
                    predecessors
                        .filter(|&block| visited.insert(block))
                        .map(|block| block.terminator()),
                );
            }
        }
        constant
    }
}
