use std::iter::successors;

use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMBasicBlockRef, LLVMValueRef};

use super::handle::Handle;
use super::{Function, Instruction, Opcode, Value};
use crate::ffi;

unsafe extern "C" {
    fn gp_block_phis_have_entry(block: LLVMBasicBlockRef, from: LLVMBasicBlockRef) -> bool;
    fn gp_block_split_before(instruction: LLVMValueRef) -> LLVMBasicBlockRef;
    fn gp_block_remove_predecessor(block: LLVMBasicBlockRef, predecessor: LLVMBasicBlockRef);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Block<'c>(Value<'c>);

impl<'c> Block<'c> {
    pub(crate) fn wrap(raw: LLVMBasicBlockRef) -> Self {
        Self(Value::from_handle(Handle::new(llvm!(LLVMBasicBlockAsValue(raw)))))
    }

    pub(crate) fn wrap_nullable(raw: LLVMBasicBlockRef) -> Option<Self> {
        (!raw.is_null()).then(|| Self::wrap(raw))
    }

    pub(crate) fn raw(self) -> LLVMBasicBlockRef {
        llvm!(LLVMValueAsBasicBlock(self.0.raw()))
    }

    pub fn value(self) -> Value<'c> {
        self.0
    }

    pub fn function(self) -> Function<'c> {
        Function::wrap(llvm!(LLVMGetBasicBlockParent(self.raw())))
    }

    pub fn instructions(self) -> impl Iterator<Item = Instruction<'c>> + use<'c> {
        let first = Instruction::wrap_nullable(llvm!(LLVMGetFirstInstruction(self.raw())));
        successors(first, |instruction| instruction.next())
    }

    pub fn terminator(self) -> Instruction<'c> {
        Instruction::wrap_nullable(llvm!(LLVMGetBasicBlockTerminator(self.raw())))
            .expect("the block has no terminator")
    }

    pub fn successors(self) -> Vec<Self> {
        self.terminator().successors()
    }

    pub fn predecessors(self) -> Vec<Self> {
        let users = self.value().users().into_iter();
        users.filter_map(|user| Some(user.as_instruction()?.block())).collect()
    }

    pub(super) fn assert_phis_have_entry(self, from: Self) {
        let have_entry = llvm!(gp_block_phis_have_entry(self.raw(), from.raw()));
        assert!(have_entry, "a phi in {} has no entry for {}", self.0, from.0);
    }

    /// Takes one edge from `predecessor` out of this block's phis, erasing none of them.
    pub fn remove_predecessor(self, predecessor: Self) {
        self.assert_phis_have_entry(predecessor);
        llvm!(gp_block_remove_predecessor(self.raw(), predecessor.raw()));
    }

    /// A new, empty block just before this one.
    pub fn insert_before(self, name: &str) -> Self {
        let (context, name) = (self.value().context().raw(), ffi::c_string(name));
        Self::wrap(llvm!(LLVMInsertBasicBlockInContext(context, self.raw(), name.as_ptr())))
    }
}

impl<'c> Instruction<'c> {
    /// Moves this instruction and those after it to a new block, to which the old one branches.
    pub fn split_block_before(self, name: &str) -> Block<'c> {
        assert!(!self.is(Opcode::Phi), "cannot split a block before a phi");
        self.block().terminator();
        let tail = Block::wrap(llvm!(gp_block_split_before(self.raw())));
        tail.value().set_name(name);
        tail
    }
}
