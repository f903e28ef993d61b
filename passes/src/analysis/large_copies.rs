//! A large load whose one use is a store. NVPTX copies in a forward loop in the store's place.

use gpupasses_bridge::ir::{Instruction, Module, Opcode, Value};

use crate::target::spaces::{GENERIC, LOOP_THRESHOLD};

/// How far after a load its store is looked for, so that a pass takes linear time.
pub const SCAN_LIMIT: usize = 64;

/// Why that loop would be wrong.
pub enum Hazard {
    Overlap,
    SourceChanges,
}

pub fn stored_bytes<'c>(module: Module<'c>, load: Instruction<'c>) -> u64 {
    module.bits_of(load.ty()).div_ceil(8)
}

pub fn is_large_load<'c>(module: Module<'c>, load: Instruction<'c>) -> bool {
    let is_plain = load.is(Opcode::Load) && load.ordering().is_none();
    is_plain && load.ty().has_fixed_size() && stored_bytes(module, load) >= LOOP_THRESHOLD
}

pub fn large_load_of<'c>(module: Module<'c>, store: Instruction<'c>) -> Option<Instruction<'c>> {
    let load = store.is(Opcode::Store).then(|| store.operand(0))?.as_instruction()?;
    (is_large_load(module, load) && load.has_one_use() && store.ordering().is_none())
        .then_some(load)
}

pub fn hazard<'c>(load: Instruction<'c>, store: Instruction<'c>) -> Option<Hazard> {
    let mut later = std::iter::successors(load.next(), |last| last.next()).take(SCAN_LIMIT);
    if later.find(|instruction| instruction.may_write()) != Some(store) {
        return Some(Hazard::SourceChanges);
    }
    let (from, to) = (load.operand(0), store.operand(1));
    let space = |pointer: Value| pointer.ty().address_space().filter(|&space| space != GENERIC);
    let spaces_differ = space(from).zip(space(to)).is_some_and(|(from, to)| from != to);
    let objects = from.pointed_object().zip(to.pointed_object());
    (!spaces_differ && objects.is_none_or(|(from, to)| from == to)).then_some(Hazard::Overlap)
}
