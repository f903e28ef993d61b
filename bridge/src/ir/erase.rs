//! The operations that erase instructions, blocks or globals.
//!
//! Each either logs what it erases, or first watches all that LLVM may erase for it.

use std::collections::HashSet;

use llvm_sys::comdat::LLVMGetComdat;
use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMModuleRef, LLVMValueRef};

use super::handle::{is_pass_running_on, log_erasure, watch};
use super::owner::Owner;
use super::{Block, Call, Function, Global, Instruction, Module, Opcode, Type, Value, Variable};

unsafe extern "C" {
    fn gp_call_without_unwinding(call: LLVMValueRef) -> LLVMValueRef;
    fn gp_call_inline(call: LLVMValueRef) -> bool;
    fn gp_constant_drop_dead_users(constant: LLVMValueRef);
    fn gp_function_delete_unreachable(function: LLVMValueRef);
    fn gp_function_delete_blocks(function: LLVMValueRef);
    fn gp_function_has_complete_cfg(function: LLVMValueRef) -> bool;
    fn gp_function_promote_slots(function: LLVMValueRef, slots: *mut LLVMValueRef, count: usize);
    fn gp_globals_find_used(globals: *const LLVMValueRef, count: usize) -> LLVMValueRef;
    fn gp_globals_erase(globals: *const LLVMValueRef, count: usize);
    fn gp_module_is_lazy(module: LLVMModuleRef) -> bool;
    fn gp_module_unlist(module: LLVMModuleRef, globals: *const LLVMValueRef, count: usize);
}

impl Instruction<'_> {
    /// Erases the instruction, which must be unused.
    pub fn erase(self) {
        assert!(!self.is_used(), "cannot erase {}, which is still used", self.value());
        let raw = self.raw();
        log_erasure(raw);
        // SAFETY: nothing uses the instruction, and no handle to it is valid any more.
        unsafe { LLVMInstructionEraseFromParent(raw) }
    }
}

impl Call<'_> {
    /// A plain call as it is. An `invoke` is erased, and a call and a branch take its place.
    pub fn without_unwinding(self) -> Self {
        if !self.is(Opcode::Invoke) {
            return self;
        }
        self.watch_with_dependents();
        // SAFETY: what `changeToCall` erases is watched.
        Self::wrap(unsafe { gp_call_without_unwinding(self.raw()) })
    }

    /// Erases the call and puts its callee's body there, unless LLVM cannot.
    pub fn inline(self) -> bool {
        let Some(callee) = self.callee() else { return false };
        callee.assert_complete_cfg();
        self.block().terminator();
        self.watch_with_dependents();
        // SAFETY: besides what is watched, `InlineFunction` erases only what it has just made.
        unsafe { gp_call_inline(self.raw()) }
    }

    /// Watches the call, and what LLVM may erase with it: the phis that lose an edge from an
    /// `invoke`, and the return after a `musttail` call.
    fn watch_with_dependents(self) {
        watch(self.raw());
        for successor in self.successors() {
            successor.assert_phis_have_entry(self.block());
            let phis = successor.instructions().take_while(|first| first.is(Opcode::Phi));
            phis.for_each(|phi| watch(phi.raw()));
        }
        if self.is_must_tail() {
            self.block().for_each_value(&watch);
        }
    }
}

impl Block<'_> {
    fn for_each_value(self, visit: &impl Fn(LLVMValueRef)) {
        // By address, since `visit` may invalidate handles.
        let block = self.raw();
        let mut next = llvm!(LLVMGetFirstInstruction(block));
        while !next.is_null() {
            visit(next);
            next = llvm!(LLVMGetNextInstruction(next));
        }
        visit(llvm!(LLVMBasicBlockAsValue(block)));
    }
}

impl<'c> Function<'c> {
    /// Visits every block and instruction.
    fn for_each_in_body(self, visit: &impl Fn(LLVMValueRef)) {
        // The iterator has found the next block before it yields one.
        self.blocks().for_each(|block| block.for_each_value(visit));
    }

    /// LLVM's utilities follow terminators and phis without checking them.
    pub(super) fn assert_complete_cfg(self) {
        assert!(
            llvm!(gp_function_has_complete_cfg(self.raw())),
            "{} has an unread body, a block without a terminator, or a phi that does not match \
             its predecessors",
            self.value()
        );
    }

    /// The address, for LLVM code that may erase any of the function's blocks and instructions.
    pub(crate) fn raw_with_body_watched(self) -> LLVMValueRef {
        assert!(!self.is_declaration(), "{} has no body", self.value());
        self.assert_complete_cfg();
        self.for_each_in_body(&watch);
        self.raw()
    }

    /// Erases the blocks that the entry does not lead to, and no phi outside them.
    pub fn erase_unreachable_blocks(self) {
        // SAFETY: the body is complete, and watched.
        unsafe { gp_function_delete_unreachable(self.raw_with_body_watched()) }
    }

    /// Erases every block, and keeps the linkage and attributes for a new body.
    pub fn erase_blocks(self) {
        self.for_each_in_body(&|value| log_erasure(value));
        // SAFETY: only the body uses its values, and no handle to them is valid any more.
        unsafe { gp_function_delete_blocks(self.raw()) }
    }

    /// Turns into registers those of the distinct `slots` that are only loaded and stored,
    /// erasing them with their loads and stores.
    pub fn promote_slots(self, slots: &[Value<'c>]) {
        for &slot in slots {
            let is_own = slot.is(Opcode::Alloca) && Owner::of(slot).is_function(self.raw());
            assert!(is_own, "{slot} is not a stack slot of {}", self.value());
        }
        let mut slots = distinct_addresses(slots.iter().copied());
        let function = self.raw_with_body_watched();
        // SAFETY: the slots are distinct allocas of a body that is complete, and watched.
        unsafe { gp_function_promote_slots(function, slots.as_mut_ptr(), slots.len()) }
    }
}

fn distinct_addresses<'c>(values: impl Iterator<Item = Value<'c>>) -> Vec<LLVMValueRef> {
    let addresses: Vec<_> = values.map(Value::raw).collect();
    let count = addresses.len();
    let is_distinct = count < 2 || addresses.iter().collect::<HashSet<_>>().len() == count;
    assert!(is_distinct, "a value to erase is listed twice");
    addresses
}

impl Global<'_> {
    /// Visits it and, for a function, its parameters and its body.
    fn for_each_value(self, visit: &impl Fn(LLVMValueRef)) {
        if let Some(function) = self.as_function() {
            function.for_each_in_body(visit);
            function.parameters().into_iter().for_each(|parameter| visit(parameter.raw()));
        }
        visit(self.raw());
    }

    /// Erases distinct globals that only one another use.
    pub fn erase_all(globals: &[Self]) {
        let addresses = distinct_addresses(globals.iter().map(|global| global.value()));
        let (first, count) = (addresses.as_ptr(), addresses.len());
        if let Some(used) = Value::wrap_nullable(llvm!(gp_globals_find_used(first, count))) {
            panic!("cannot erase {used}, which is still used");
        }
        for global in globals {
            global.module().assert_not_lazy();
            assert!(!is_pass_running_on(global.raw()), "a function pass cannot erase its function");
        }
        for global in globals {
            global.for_each_value(&|value| log_erasure(value));
        }
        // SAFETY: nothing else uses them, and no handle to them is valid any more.
        unsafe { gp_globals_erase(first, count) }
    }

    /// Erases it if nothing uses it, and says whether it did.
    pub fn erase_if_unused(self) -> bool {
        // SAFETY: this erases only constants, which are watched if they have a handle.
        unsafe { gp_constant_drop_dead_users(self.raw()) };
        let is_unused = !self.is_used();
        if is_unused {
            Self::erase_all(&[self]);
        }
        is_unused
    }
}

impl<'c> Variable<'c> {
    /// Erases it for a variable of type `ty`, which has its name, uses and alignment.
    pub fn retype(self, ty: Type<'c>, initializer: Option<Value<'c>>) -> Self {
        self.value_type().assert_sized();
        let space = self.ty().address_space().expect("a pointer");
        self.replace_with(self.successor(ty, initializer, space))
    }

    /// Erases it for the same variable in another address space. Its uses get a cast.
    pub fn move_to(self, address_space: u32) -> Self {
        self.replace_with(self.twin_in(address_space))
    }

    fn replace_with(self, new: Self) -> Self {
        let address = llvm!(LLVMConstPointerCast(new.raw(), self.ty().raw()));
        let old = self.raw();
        watch(old);
        // SAFETY: the replacement is a constant of the same type. What changes with the old
        // variable is watched if it has a handle, and nothing uses that variable afterwards.
        unsafe {
            LLVMReplaceAllUsesWith(old, address);
            LLVMDeleteGlobal(old);
        }
        new
    }
}

impl<'c> Module<'c> {
    /// The bitcode reader keeps plain pointers to the globals of a module that it has not finished.
    pub(crate) fn assert_not_lazy(self) {
        assert!(!llvm!(gp_module_is_lazy(self.raw())), "the module is an open library");
    }

    /// Takes `globals` out of `llvm.used` and `llvm.compiler.used`, which are erased and made anew.
    pub fn unlist(self, globals: &[Global<'c>]) {
        if globals.is_empty() {
            return;
        }
        self.assert_not_lazy();
        for list in ["llvm.used", "llvm.compiler.used"].iter().filter_map(|n| self.variable(n)) {
            assert!(!list.is_used(), "cannot erase {}, which is still used", list.value());
            watch(list.raw());
        }
        let globals: Vec<_> = globals.iter().map(|global| global.raw()).collect();
        // SAFETY: only the two lists are erased, which are unused and watched.
        unsafe { gp_module_unlist(self.raw(), globals.as_ptr(), globals.len()) }
    }

    /// The address, for LLVM's linker. It may replace any global but a strong or local definition
    /// outside a comdat.
    pub(crate) fn raw_with_replaceable_globals_watched(self) -> LLVMModuleRef {
        self.assert_not_lazy();
        for global in self.globals() {
            let is_object = global.as_function().is_some() || global.as_variable().is_some();
            let is_plain_object = is_object && llvm!(LLVMGetComdat(global.raw())).is_null();
            if !is_plain_object || global.is_declaration() || global.is_weak() {
                global.for_each_value(&watch);
            }
        }
        self.raw()
    }
}
