use std::collections::HashSet;
use std::fmt;
use std::iter::successors;
use std::marker::PhantomData;

use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMUseRef, LLVMValueRef};

use super::handle::{Handle, watch};
use super::owner::Owner;
use super::{Context, Type, TypeKind};
use crate::ffi::{self, Sink};

unsafe extern "C" {
    fn gp_user_accepts(user: LLVMValueRef, replacement: LLVMValueRef) -> bool;
    fn gp_value_is_uniqued_by_operands(value: LLVMValueRef) -> bool;
    fn gp_value_operand(value: LLVMValueRef, index: u32) -> LLVMValueRef;
    fn gp_value_operand_count(value: LLVMValueRef) -> u32;
    fn gp_value_print_operand(value: LLVMValueRef, out: Sink);
    fn gp_value_is_well_defined(value: LLVMValueRef) -> bool;
    fn gp_value_take_name(to: LLVMValueRef, from: LLVMValueRef);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value<'c>(Handle, PhantomData<Context<'c>>);

impl<'c> Value<'c> {
    pub(super) fn from_handle(handle: Handle) -> Self {
        Self(handle, PhantomData)
    }

    pub(super) fn handle(self) -> Handle {
        self.0
    }

    /// `raw` is a live value.
    pub(crate) fn wrap(raw: LLVMValueRef) -> Self {
        if llvm!(gp_value_is_uniqued_by_operands(raw)) {
            watch(raw);
        }
        Self::from_handle(Handle::new(raw))
    }

    pub(crate) fn wrap_nullable(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then(|| Self::wrap(raw))
    }

    /// Panics if the value has been erased.
    #[inline]
    pub(crate) fn raw(self) -> LLVMValueRef {
        self.0.get()
    }

    pub(crate) fn is_alive(self) -> bool {
        self.0.is_alive()
    }

    pub(crate) fn raw_all(values: &[Self]) -> Vec<LLVMValueRef> {
        values.iter().map(|value| value.raw()).collect()
    }

    /// Any handle as a plain value.
    pub fn value(self) -> Self {
        self
    }

    pub fn ty(self) -> Type<'c> {
        Type::wrap(llvm!(LLVMTypeOf(self.raw())))
    }

    pub fn context(self) -> Context<'c> {
        self.ty().context()
    }

    /// The name, with whatever is not UTF-8 replaced.
    pub fn name(self) -> String {
        ffi::copy_sized(|size| llvm!(LLVMGetValueName2(self.raw(), size)))
    }

    /// LLVM adds a number if the name is taken.
    pub fn set_name(self, name: &str) {
        assert!(name.is_empty() || self.ty().kind() != TypeKind::Void, "a void value has no name");
        llvm!(LLVMSetValueName2(self.raw(), name.as_ptr().cast(), name.len()));
    }

    pub fn take_name_of(self, other: Self) {
        assert!(self.context() == other.context(), "{other} belongs to another context");
        assert!(self != other, "a value cannot take its own name");
        llvm!(gp_value_take_name(self.raw(), other.raw()));
    }

    /// Whether it is known to hold neither `undef` nor `poison`.
    pub fn is_well_defined(self) -> bool {
        llvm!(gp_value_is_well_defined(self.raw()))
    }

    /// The uses within the value's module. One that all modules share, such as a number, has none.
    fn uses(self) -> impl Iterator<Item = LLVMUseRef> {
        let present = |link: LLVMUseRef| (!link.is_null()).then_some(link);
        let first = present(llvm!(LLVMGetFirstUse(self.raw())));
        let first = first.filter(|_| Owner::of(self).has_module());
        successors(first, move |&link| present(llvm!(LLVMGetNextUse(link))))
    }

    /// What uses this value, once for each use. Empty for a constant that mentions no global.
    pub fn users(self) -> Vec<Self> {
        self.uses().map(|link| Self::wrap(llvm!(LLVMGetUser(link)))).collect()
    }

    pub fn is_used(self) -> bool {
        !llvm!(LLVMGetFirstUse(self.raw())).is_null()
    }

    pub fn has_one_use(self) -> bool {
        let first = llvm!(LLVMGetFirstUse(self.raw()));
        !first.is_null() && llvm!(LLVMGetNextUse(first)).is_null()
    }

    pub fn replace_uses_with(self, replacement: Self) {
        let (ty, owner) = (self.ty(), Owner::of(self));
        assert!(ty == replacement.ty(), "a replacement has type {}, not {ty}", replacement.ty());
        assert!(self != replacement, "a value cannot replace itself");
        if self.as_instruction().is_some() {
            owner.assert_can_use(replacement);
        } else {
            let is_metadata = !llvm!(LLVMIsAValueAsMetadata(self.raw())).is_null();
            assert!(owner.has_module() && !is_metadata, "{self} cannot be replaced");
            let is_circular = self.is_constant() && replacement.is_built_from(self);
            assert!(!is_circular, "the replacement of {self} contains it");
            for user in self.users() {
                let accepts = llvm!(gp_user_accepts(user.raw(), replacement.raw()));
                assert!(accepts, "a constant uses {self}, and cannot use {replacement}");
                Owner::of(user).assert_can_use(replacement);
            }
        }
        // SAFETY: every user can hold the replacement. LLVM erases only constants and metadata
        // that change with it, which are watched if they have a handle.
        unsafe { LLVMReplaceAllUsesWith(self.raw(), replacement.raw()) }
    }

    /// Whether this is a constant expression or aggregate with `part` in it, at any depth.
    fn is_built_from(self, part: Self) -> bool {
        let (mut seen, mut pending) = (HashSet::new(), vec![self]);
        while let Some(value) = pending.pop() {
            if value.is_constant() && value.as_global().is_none() {
                pending.extend(value.operands().filter(|&operand| seen.insert(operand)));
            }
        }
        seen.contains(&part)
    }

    fn operand_if_any(self, index: u32) -> Option<Self> {
        Self::wrap_nullable(llvm!(gp_value_operand(self.raw(), index)))
    }

    /// The operands of an instruction or a constant. A global variable's is its initializer.
    pub fn operands(self) -> impl Iterator<Item = Self> + use<'c> {
        let count = llvm!(gp_value_operand_count(self.raw()));
        (0..count).filter_map(move |index| self.operand_if_any(index))
    }

    pub fn operand(self, index: u32) -> Self {
        self.operand_if_any(index).unwrap_or_else(|| panic!("{self} has no operand {index}"))
    }
}

/// As an operand is printed: `@name`, `%7`, `1.0`.
impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut printed = String::new();
        llvm!(gp_value_print_operand(self.raw(), Sink::new(&mut printed)));
        formatter.write_str(&printed)
    }
}
