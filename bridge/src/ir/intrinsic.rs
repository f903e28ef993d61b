use std::num::NonZeroU32;

use llvm_sys::core::{LLVMGetIntrinsicID, LLVMLookupIntrinsicID};
use llvm_sys::prelude::LLVMValueRef;

use super::{Function, Value};
use crate::ffi::Text;

unsafe extern "C" {
    fn gp_called_intrinsic(value: LLVMValueRef) -> u32;
    fn gp_intrinsic_name(id: u32) -> Text<'static>;
}

/// An intrinsic of this LLVM, whatever its overload.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Intrinsic(NonZeroU32);

impl Intrinsic {
    pub fn named(name: &str) -> Option<Self> {
        // LLVM skips this prefix without checking that it is there.
        name.strip_prefix("llvm.")?;
        NonZeroU32::new(llvm!(LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len()))).map(Self)
    }

    pub fn declared_by(function: Function) -> Option<Self> {
        NonZeroU32::new(llvm!(LLVMGetIntrinsicID(function.raw()))).map(Self)
    }

    pub fn called_by(value: Value) -> Option<Self> {
        NonZeroU32::new(llvm!(gp_called_intrinsic(value.raw()))).map(Self)
    }

    pub(crate) fn id(self) -> u32 {
        self.0.get()
    }

    /// Without the overload: `llvm.sin`.
    pub fn name(self) -> &'static str {
        // SAFETY: LLVM's table of intrinsics is ASCII. Every pass asks this of every call, so
        // checking it would show in compile times.
        unsafe { str::from_utf8_unchecked(gp_intrinsic_name(self.id()).as_bytes()) }
    }
}
