//! Inline assembly that has effects. `Builder::assembly` makes the kind that has none.

use llvm_sys::LLVMInlineAsmDialect::LLVMInlineAsmDialectATT as ATT;
use llvm_sys::core::*;

use super::{Builder, Call, Type, Value};
use crate::ffi::{self, UNNAMED};

subclass! {
    /// What a call of inline assembly calls.
    Assembly: Value, LLVMIsAInlineAsm, as_assembly
}

impl Assembly<'_> {
    pub fn text(self) -> String {
        ffi::copy_sized(|size| llvm!(LLVMGetInlineAsmAsmString(self.raw(), size)))
    }

    pub fn constraints(self) -> String {
        ffi::copy_sized(|size| llvm!(LLVMGetInlineAsmConstraintString(self.raw(), size)))
    }
}

impl<'c> Builder<'c> {
    /// Calls assembly that holds no instruction, and that the optimizer must leave in place.
    pub fn barrier(self, result: Type<'c>, constraints: &str, arguments: &[Value<'c>]) -> Call<'c> {
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        let ty = result.function(&types).raw();
        let (text, size) = (constraints.as_ptr().cast(), constraints.len());
        let assembly = llvm!(LLVMGetInlineAsm(ty, c"".as_ptr(), 0, text, size, 1, 0, ATT, 0));
        let (first, count) = (Value::raw_slice(arguments), arguments.len() as u32);
        Call::wrap(llvm!(LLVMBuildCall2(self.raw(), ty, assembly, first, count, UNNAMED)))
    }
}
