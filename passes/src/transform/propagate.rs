//! Propagates the constants that a pass has substituted, and deletes the code that becomes dead.
//!
//! LLVM's own passes would do this, but they skip `optnone` functions and would also change
//! code that has nothing to do with the constant.

use std::collections::{HashMap, HashSet, VecDeque};

use gpupasses_bridge::ir::{Block, Builder, Call, Function, Instruction, Opcode, Value};

use crate::analysis::liveness::reachable_blocks;
use crate::analysis::slots::{Slot, alloca_behind};

/// Returns the constant result of a call, if it has one now that its arguments may be constants.
pub type CallFolder<'a, 'c> = &'a mut dyn FnMut(Call<'c>) -> Option<Value<'c>>;

/// The longest chain of allocas and branches that a constant is propagated through. Each costs a
/// walk over the function, so a limit keeps the time linear.
const MAX_ROUNDS: u32 = 256;

struct Propagation<'a, 'c> {
    builder: Builder<'c>,
    function: Function<'c>,
    fold_call: CallFolder<'a, 'c>,
    /// Instructions that may have become simpler.
    pending: VecDeque<Instruction<'c>>,
    replaced: HashSet<Instruction<'c>>,
    /// Stack slots whose content may have become known.
    slots: HashSet<Value<'c>>,
    /// Terminators of which an operand has been replaced.
    terminators: Vec<Instruction<'c>>,
}

/// Replaces each instruction or parameter of `function` in `known` by its constant, and propagates
/// that through arithmetic, allocas, calls and branches. Erases the code that becomes dead.
pub fn propagate<'c>(
    builder: Builder<'c>,
    function: Function<'c>,
    known: &[(Value<'c>, Value<'c>)],
    fold_call: CallFolder<'_, 'c>,
) {
    let mut state = Propagation {
        builder,
        function,
        fold_call,
        pending: VecDeque::new(),
        replaced: HashSet::new(),
        slots: HashSet::new(),
        terminators: Vec::new(),
    };
    for &(value, constant) in known {
        state.replace(value, constant);
    }
    state.simplify_pending();
    for _ in 0..MAX_ROUNDS {
        if !state.forward_slots() && !state.fold_branches() {
            break;
        }
        state.simplify_pending();
    }
}

/// Where a terminator leads, if its condition is a constant.
fn only_successor(terminator: Instruction) -> Option<Block> {
    let index = if terminator.is(Opcode::Switch) {
        let condition = terminator.operand(0).as_int()?;
        let case =
            terminator.case_values().iter().position(|case| case.as_int() == Some(condition));
        case.map_or(0, |case| case + 1)
    } else {
        usize::from(terminator.branch_condition()?.as_int()? == 0)
    };
    terminator.successors().get(index).copied()
}

impl<'c> Propagation<'_, 'c> {
    fn replace(&mut self, old: Value<'c>, new: Value<'c>) {
        self.pending.extend(old.users().into_iter().filter_map(Value::as_instruction));
        old.replace_uses_with(new);
        self.replaced.extend(old.as_instruction());
    }

    fn note_store(&mut self, instruction: Instruction<'c>) {
        if instruction.is(Opcode::Store) {
            self.slots.extend(alloca_behind(instruction.operand(1)));
        }
    }

    fn simplify_pending(&mut self) {
        while let Some(instruction) = self.pending.pop_front() {
            self.note_store(instruction);
            if instruction == instruction.block().terminator() {
                self.terminators.push(instruction);
            } else if !self.replaced.contains(&instruction)
                && let Some(simpler) =
                    instruction.simplified().or_else(|| (self.fold_call)(instruction.as_call()?))
            {
                self.replace(instruction.value(), simpler);
            }
        }
        for instruction in self.replaced.drain().filter(|instruction| instruction.is_dead()) {
            instruction.erase();
        }
    }

    /// Replaces the loads that can only read one constant, and says whether there were any.
    fn forward_slots(&mut self) -> bool {
        // Looks the allocas up in the function, since a recorded one may have been erased with its
        // block.
        let allocas = self.function.instructions().map(|instruction| instruction.value());
        let mut slots: HashMap<_, _> = (allocas.filter(|alloca| self.slots.contains(alloca)))
            .filter_map(|alloca| Some((alloca, Slot::of(alloca)?)))
            .collect();
        let is_used_load = |load: &Instruction| load.is(Opcode::Load) && load.is_used();
        for load in self.function.instructions().filter(is_used_load) {
            let slot = alloca_behind(load.operand(0)).and_then(|alloca| slots.get_mut(&alloca));
            if let Some(constant) = slot.and_then(|slot| slot.constant_at(load)) {
                self.replace(load.value(), constant);
            }
        }
        !self.pending.is_empty()
    }

    /// Folds the branches whose condition is a constant, and says whether there were any.
    fn fold_branches(&mut self) -> bool {
        let mut seen = HashSet::new();
        let folds: Vec<_> = (self.terminators.drain(..))
            .filter(|&terminator| seen.insert(terminator))
            .filter_map(|terminator| Some((terminator, only_successor(terminator)?)))
            .collect();
        if folds.is_empty() {
            return false;
        }

        let mut lost_an_edge = HashSet::new();
        for (terminator, taken) in folds {
            let mut dropped = terminator.successors();
            dropped
                .swap_remove(dropped.iter().position(|&block| block == taken).unwrap_or_default());
            for &block in &dropped {
                block.remove_predecessor(terminator.block());
            }
            lost_an_edge.extend(dropped);
            self.builder.end_with_jump(terminator, taken);
            // A store that was conditional may now always overwrite an earlier one.
            taken.instructions().for_each(|instruction| self.note_store(instruction));
        }

        let reachable: HashSet<_> = reachable_blocks(self.function).into_iter().collect();
        for block in self.function.blocks().filter(|block| !reachable.contains(block)) {
            lost_an_edge.extend(block.successors());
            block.instructions().for_each(|instruction| self.note_store(instruction));
        }
        self.function.erase_unreachable_blocks();
        for block in self.function.blocks().filter(|block| lost_an_edge.contains(block)) {
            self.pending
                .extend(block.instructions().take_while(|instruction| instruction.is(Opcode::Phi)));
        }
        true
    }
}
