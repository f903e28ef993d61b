use std::iter::successors;
use std::marker::PhantomData;

use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMBasicBlockRef, LLVMValueRef};

use super::{Context, Function, Instruction, Value};
use crate::ffi;

unsafe extern "C" {
    fn gp_block_split_before(instruction: LLVMValueRef) -> LLVMBasicBlockRef;
    fn gp_block_remove_predecessor(block: LLVMBasicBlockRef, predecessor: LLVMBasicBlockRef);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Block<'c>(LLVMBasicBlockRef, PhantomData<Context<'c>>);

impl<'c> Block<'c> {
    pub(crate) fn wrap(raw: LLVMBasicBlockRef) -> Self {
        Self(raw, PhantomData)
    }

    pub(crate) fn wrap_nullable(raw: LLVMBasicBlockRef) -> Option<Self> {
        (!raw.is_null()).then(|| Self::wrap(raw))
    }

    pub(crate) fn raw(self) -> LLVMBasicBlockRef {
        self.0
    }

    pub fn value(self) -> Value<'c> {
        Value::wrap(llvm!(LLVMBasicBlockAsValue(self.0)))
    }

    pub fn function(self) -> Function<'c> {
        Function::wrap(llvm!(LLVMGetBasicBlockParent(self.0)))
    }

    pub fn instructions(self) -> impl Iterator<Item = Instruction<'c>> + use<'c> {
        let first = Instruction::wrap_nullable(llvm!(LLVMGetFirstInstruction(self.0)));
        successors(first, |instruction| instruction.next())
    }

    pub fn terminator(self) -> Instruction<'c> {
        Instruction::wrap_nullable(llvm!(LLVMGetBasicBlockTerminator(self.0)))
            .expect("a finished block")
    }

    pub fn successors(self) -> Vec<Self> {
        self.terminator().successors()
    }

    pub fn predecessors(self) -> Vec<Self> {
        let users = self.value().users().into_iter();
        users.filter_map(|user| Some(user.as_instruction()?.block())).collect()
    }

    /// Takes one edge from `predecessor` out of this block's phis, erasing none of them.
    pub fn remove_predecessor(self, predecessor: Self) {
        llvm!(gp_block_remove_predecessor(self.0, predecessor.0));
    }

    /// A new, empty block just before this one.
    pub fn insert_before(self, name: &str) -> Self {
        let (context, name) = (self.value().context().raw(), ffi::c_string(name));
        Self::wrap(llvm!(LLVMInsertBasicBlockInContext(context, self.0, name.as_ptr())))
    }
}

impl<'c> Instruction<'c> {
    /// Moves this instruction and those after it to a new block, to which the old one branches.
    pub fn split_block_before(self, name: &str) -> Block<'c> {
        let tail = Block::wrap(llvm!(gp_block_split_before(self.raw())));
        tail.value().set_name(name);
        tail
    }
}
