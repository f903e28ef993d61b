//! Inline assembly.

use llvm_sys::LLVMInlineAsmDialect::LLVMInlineAsmDialectATT as ATT;
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMTypeRef;

use super::{Builder, Call, Type, Value};
use crate::ffi::{self, Text};

unsafe extern "C" {
    fn gp_assembly_is_valid(signature: LLVMTypeRef, constraints: Text) -> bool;
}

subclass! {
    /// The callee of a call of inline assembly.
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
    /// Calls assembly that has no effect but its result.
    pub fn assembly(
        self,
        result: Type<'c>,
        text: &str,
        constraints: &str,
        arguments: &[Value<'c>],
    ) -> Value<'c> {
        let call = self.call_assembly(result, text, constraints, arguments, false);
        call.mark_pure();
        call.value()
    }

    /// Calls assembly that holds no instruction, and that the optimizer must leave in place.
    pub fn barrier(self, result: Type<'c>, constraints: &str, arguments: &[Value<'c>]) -> Call<'c> {
        self.assembly_with_effects(result, "", constraints, arguments)
    }

    /// Calls assembly that the optimizer must neither delete nor repeat.
    pub fn assembly_with_effects(
        self,
        result: Type<'c>,
        text: &str,
        constraints: &str,
        arguments: &[Value<'c>],
    ) -> Call<'c> {
        self.call_assembly(result, text, constraints, arguments, true)
    }

    fn call_assembly(
        self,
        result: Type<'c>,
        text: &str,
        constraints: &str,
        arguments: &[Value<'c>],
        has_effects: bool,
    ) -> Call<'c> {
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        result.assert_in(self.context());
        let signature = result.function(&types);
        let ty = signature.raw();
        let is_valid = llvm!(gp_assembly_is_valid(ty, Text::new(constraints)));
        assert!(is_valid, "the constraints {constraints:?} do not fit {signature}");
        let (aligns_stack, can_throw) = (0, 0);
        let assembly = llvm!(LLVMGetInlineAsm(
            ty,
            text.as_ptr().cast(),
            text.len(),
            constraints.as_ptr().cast(),
            constraints.len(),
            has_effects.into(),
            aligns_stack,
            ATT,
            can_throw
        ));
        self.call_as(signature, Value::wrap(assembly), arguments)
    }
}
