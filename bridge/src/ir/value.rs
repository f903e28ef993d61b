use std::fmt;
use std::iter::successors;
use std::marker::PhantomData;

use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMUseRef, LLVMValueRef};

use super::{Context, Type};
use crate::ffi::{self, Sink};

unsafe extern "C" {
    fn gp_value_print_operand(value: LLVMValueRef, out: Sink);
    fn gp_value_is_well_defined(value: LLVMValueRef) -> bool;
    fn gp_value_take_name(to: LLVMValueRef, from: LLVMValueRef);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Value<'c>(LLVMValueRef, PhantomData<Context<'c>>);

impl<'c> Value<'c> {
    pub(crate) fn wrap(raw: LLVMValueRef) -> Self {
        Self(raw, PhantomData)
    }

    pub(crate) fn wrap_nullable(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then(|| Self::wrap(raw))
    }

    pub(crate) fn raw(self) -> LLVMValueRef {
        self.0
    }

    pub(crate) fn raw_slice(values: &[Self]) -> *mut LLVMValueRef {
        values.as_ptr().cast_mut().cast()
    }

    /// Any handle as a plain value.
    pub fn value(self) -> Self {
        self
    }

    pub fn ty(self) -> Type<'c> {
        Type::wrap(llvm!(LLVMTypeOf(self.0)))
    }

    pub fn context(self) -> Context<'c> {
        self.ty().context()
    }

    /// The name, with whatever is not UTF-8 replaced.
    pub fn name(self) -> String {
        ffi::copy_sized(|size| llvm!(LLVMGetValueName2(self.0, size)))
    }

    /// LLVM adds a number if the name is taken.
    pub fn set_name(self, name: &str) {
        llvm!(LLVMSetValueName2(self.0, name.as_ptr().cast(), name.len()));
    }

    pub fn take_name_of(self, other: Self) {
        llvm!(gp_value_take_name(self.0, other.0));
    }

    /// Whether it is known to hold neither `undef` nor `poison`.
    pub fn is_well_defined(self) -> bool {
        llvm!(gp_value_is_well_defined(self.0))
    }

    /// What uses this value, once for each use.
    pub fn users(self) -> Vec<Self> {
        let present = |link: LLVMUseRef| (!link.is_null()).then_some(link);
        successors(present(llvm!(LLVMGetFirstUse(self.0))), |&link| {
            present(llvm!(LLVMGetNextUse(link)))
        })
        .map(|link| Self::wrap(llvm!(LLVMGetUser(link))))
        .collect()
    }

    pub fn is_used(self) -> bool {
        !llvm!(LLVMGetFirstUse(self.0)).is_null()
    }

    pub fn has_one_use(self) -> bool {
        let first = llvm!(LLVMGetFirstUse(self.0));
        !first.is_null() && llvm!(LLVMGetNextUse(first)).is_null()
    }

    pub fn replace_uses_with(self, replacement: Self) {
        assert!(self.ty() == replacement.ty(), "a replacement has another type");
        assert!(self != replacement, "a value cannot replace itself");
        llvm!(LLVMReplaceAllUsesWith(self.0, replacement.0));
    }

    fn operand_count(self) -> u32 {
        if llvm!(LLVMIsAUser(self.0)).is_null() {
            return 0;
        }
        llvm!(LLVMGetNumOperands(self.0)) as u32
    }

    /// The operands of an instruction or a constant. A global variable's is its initializer.
    pub fn operands(self) -> impl Iterator<Item = Self> + use<'c> {
        (0..self.operand_count())
            .filter_map(move |index| Self::wrap_nullable(llvm!(LLVMGetOperand(self.0, index))))
    }

    pub fn operand(self, index: u32) -> Self {
        assert!(index < self.operand_count(), "no such operand");
        Self::wrap(llvm!(LLVMGetOperand(self.0, index)))
    }
}

/// As an operand is printed: `@name`, `%7`, `1.0`.
impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut printed = String::new();
        llvm!(gp_value_print_operand(self.0, Sink::new(&mut printed)));
        formatter.write_str(&printed)
    }
}
