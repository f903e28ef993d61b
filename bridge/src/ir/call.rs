use std::ptr::null_mut;

use llvm_sys::LLVMTailCallKind;
use llvm_sys::core::*;
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::LLVMValueRef;

use super::{Function, Instruction, Intrinsic, Opcode, Type, Value};
use crate::ffi;

unsafe fn is_call_or_invoke(value: LLVMValueRef) -> LLVMValueRef {
    let call = llvm!(LLVMIsACallInst(value));
    if call.is_null() { llvm!(LLVMIsAInvokeInst(value)) } else { call }
}

subclass! {
    /// A `call` or an `invoke`.
    Call: Instruction, is_call_or_invoke, as_call
}

impl<'c> Call<'c> {
    pub fn called_value(self) -> Value<'c> {
        Value::wrap(llvm!(LLVMGetCalledValue(self.raw())))
    }

    /// The function type that the call assumes, which need not be its callee's.
    pub fn signature(self) -> Type<'c> {
        Type::wrap(llvm!(LLVMGetCalledFunctionType(self.raw())))
    }

    /// The function called, if the call is direct and agrees with its signature.
    pub fn callee(self) -> Option<Function<'c>> {
        let function = self.called_value().as_function()?;
        (function.signature() == self.signature()).then_some(function)
    }

    /// Calls `callee` instead, by its calling convention.
    pub fn set_callee(self, callee: Function<'c>) {
        self.set_operand(self.operands().count() as u32 - 1, callee.value());
        self.set_convention(callee.convention());
        self.ensure_location();
    }

    /// Gives the call a location at line 0 if it has none, and both caller and callee have debug
    /// information: the verifier requires one then.
    pub fn ensure_location(self) {
        let scope_of = |function: Function| llvm!(LLVMGetSubprogram(function.raw()));
        let scope = scope_of(self.function());
        let is_needed = !scope.is_null() && self.callee().is_some_and(|f| !scope_of(f).is_null());
        if is_needed && self.location().is_none() {
            let context = self.context().raw();
            let line = llvm!(LLVMDIBuilderCreateDebugLocation(context, 0, 0, scope, null_mut()));
            llvm!(LLVMInstructionSetDebugLoc(self.raw(), line));
        }
    }

    /// The tag of each operand bundle.
    pub fn bundle_tags(self) -> Vec<String> {
        let tag = |index| {
            let bundle = llvm!(LLVMGetOperandBundleAtIndex(self.raw(), index));
            let tag = ffi::copy_sized(|size| llvm!(LLVMGetOperandBundleTag(bundle, size)));
            // SAFETY: the bundle is a copy that was handed to us, and its tag is copied.
            unsafe { LLVMDisposeOperandBundle(bundle) };
            tag
        };
        (0..llvm!(LLVMGetNumOperandBundles(self.raw()))).map(tag).collect()
    }

    pub fn arguments(self) -> Vec<Value<'c>> {
        self.operands().take(llvm!(LLVMGetNumArgOperands(self.raw())) as usize).collect()
    }

    /// Whether it is a `musttail` call that forwards its caller's variadic arguments.
    pub fn forwards_variadic_arguments(self) -> bool {
        self.is_must_tail() && self.signature().is_variadic()
    }

    /// Removes `tail`, which promises that the callee does not touch the caller's stack.
    pub fn clear_tail(self) {
        if self.is(Opcode::Call) {
            llvm!(LLVMSetTailCall(self.raw(), 0));
        }
    }

    pub fn is_must_tail(self) -> bool {
        self.is(Opcode::Call)
            && llvm!(LLVMGetTailCallKind(self.raw())) == LLVMTailCallKind::LLVMTailCallKindMustTail
    }
}

impl Instruction<'_> {
    /// The name of the intrinsic that it calls, without its overload: `llvm.sin`.
    pub fn intrinsic(self) -> Option<&'static str> {
        Intrinsic::called_by(self.value()).map(Intrinsic::name)
    }

    /// The intrinsic that it calls, or else its opcode: `llvm.sin`, `udiv`.
    pub fn operation_name(self) -> String {
        self.intrinsic().map_or_else(|| self.opcode_name(), str::to_owned)
    }
}

impl Value<'_> {
    /// The text of an argument such as `metadata !"round.dynamic"`.
    pub fn as_metadata_text(self) -> Option<String> {
        (!llvm!(LLVMIsAMDString(self.raw())).is_null())
            .then(|| ffi::copy_sized(|size| llvm!(LLVMGetMDString(self.raw(), size))))
    }
}
