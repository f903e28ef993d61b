use std::iter::successors;
use std::ptr::null_mut;

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMValueRef;

use super::{Block, Call, Global, Instruction, Intrinsic, Type, Value};
use crate::ffi;

unsafe extern "C" {
    fn gp_function_hoist_convergence_tokens(function: LLVMValueRef);
    fn gp_function_is_target_intrinsic(function: LLVMValueRef) -> bool;
    fn gp_function_is_in_c_library(function: LLVMValueRef) -> bool;
    fn gp_function_has_prefix_data(function: LLVMValueRef) -> bool;
    fn gp_function_has_prologue_data(function: LLVMValueRef) -> bool;
    fn gp_function_remove_prefix_data(function: LLVMValueRef);
    fn gp_function_clone(function: LLVMValueRef) -> LLVMValueRef;
}

subclass!(Function: Global, LLVMIsAFunction, as_function);

impl<'c> Function<'c> {
    pub fn signature(self) -> Type<'c> {
        self.value_type()
    }

    pub fn result_type(self) -> Type<'c> {
        Type::wrap(llvm!(LLVMGetReturnType(self.signature().raw())))
    }

    pub fn parameters(self) -> Vec<Value<'c>> {
        let mut parameters = vec![null_mut(); llvm!(LLVMCountParams(self.raw())) as usize];
        llvm!(LLVMGetParams(self.raw(), parameters.as_mut_ptr()));
        parameters.into_iter().map(Value::wrap).collect()
    }

    /// The name of the intrinsic that this is, without its overload: `llvm.sin`.
    pub fn intrinsic(self) -> Option<&'static str> {
        Intrinsic::declared_by(self).map(Intrinsic::name)
    }

    /// Whether it is an intrinsic that belongs to one back end.
    pub fn is_target_intrinsic(self) -> bool {
        llvm!(gp_function_is_target_intrinsic(self.raw()))
    }

    /// Whether LLVM knows its name and prototype from the C or C++ library, on any target.
    pub fn is_c_library_function(self) -> bool {
        llvm!(gp_function_is_in_c_library(self.raw()))
    }

    pub fn has_prefix_data(self) -> bool {
        llvm!(gp_function_has_prefix_data(self.raw()))
    }

    pub fn has_prologue_data(self) -> bool {
        llvm!(gp_function_has_prologue_data(self.raw()))
    }

    pub fn remove_prefix_data(self) {
        llvm!(gp_function_remove_prefix_data(self.raw()));
    }

    pub fn blocks(self) -> impl Iterator<Item = Block<'c>> + use<'c> {
        let first = Block::wrap_nullable(llvm!(LLVMGetFirstBasicBlock(self.raw())));
        successors(first, |block| Block::wrap_nullable(llvm!(LLVMGetNextBasicBlock(block.raw()))))
    }

    /// The iterator reads one ahead, so collect the instructions before erasing any.
    pub fn instructions(self) -> impl Iterator<Item = Instruction<'c>> + use<'c> {
        self.blocks().flat_map(Block::instructions)
    }

    /// The calls in this function's body.
    pub fn calls(self) -> impl Iterator<Item = Call<'c>> + use<'c> {
        self.instructions().filter_map(|instruction| instruction.as_call())
    }

    /// The direct calls of this function.
    pub fn call_sites(self) -> Vec<Call<'c>> {
        let calls = self.users().into_iter().filter_map(Value::as_call);
        calls.filter(|call| call.callee() == Some(self)).collect()
    }

    /// Whether it has a use other than being called.
    pub fn is_address_taken(self) -> bool {
        self.users().into_iter().any(|user| {
            user.as_call().is_none_or(|call| {
                call.callee() != Some(self) || call.arguments().contains(&self.value())
            })
        })
    }

    pub fn append_block(self, name: &str) -> Block<'c> {
        let (context, name) = (self.context().raw(), ffi::c_string(name));
        Block::wrap(llvm!(LLVMAppendBasicBlockInContext(context, self.raw(), name.as_ptr())))
    }

    /// Moves each `convergence.entry` and `convergence.loop` call to the start of its block. They
    /// must stay in that block, which can then be split anywhere after them.
    pub fn hoist_convergence_tokens(self) {
        llvm!(gp_function_hoist_convergence_tokens(self.raw()));
    }

    /// A copy at the end of the same module.
    pub fn duplicate(self) -> Self {
        self.assert_complete_cfg();
        Self::wrap(llvm!(gp_function_clone(self.raw())))
    }
}
