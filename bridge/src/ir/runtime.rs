//! What lowering calls of the C and C++ runtimes needs beyond the ordinary builder.

use llvm_sys::LLVMAtomicOrdering::LLVMAtomicOrderingMonotonic;
use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMBuilderRef, LLVMValueRef};

use super::{Builder, Call, FloatKind, Function, Type, TypeKind, Value};
use crate::ffi::Sink;

unsafe extern "C" {
    fn gp_builder_amdgpu_printf(
        builder: LLVMBuilderRef,
        arguments: *mut LLVMValueRef,
        count: usize,
    ) -> LLVMValueRef;
    fn gp_pointer_constant_string(pointer: LLVMValueRef, out: Sink) -> bool;
    fn gp_function_repair_ssa(function: LLVMValueRef);
}

impl<'c> Builder<'c> {
    /// Calls the address `callee` as a function that takes `arguments` and returns `result`.
    pub fn call_address(
        self,
        result: Type<'c>,
        callee: Value<'c>,
        arguments: &[Value<'c>],
    ) -> Call<'c> {
        assert!(callee.ty().is_pointer(), "cannot call {}", callee.ty());
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        self.assert_can_use(callee);
        let call = self.call_as(result.function(&types), callee, arguments);
        call.ensure_location();
        call
    }

    /// A monotonic `cmpxchg` of integers. Returns whether it has stored `new`.
    pub fn try_exchange(
        self,
        pointer: Value<'c>,
        expected: Value<'c>,
        new: Value<'c>,
    ) -> Value<'c> {
        let fits = new.ty() == expected.ty() && matches!(new.ty().kind(), TypeKind::Int(_));
        assert!(
            fits && pointer.ty().is_pointer(),
            "cannot exchange {expected} for {new} at {pointer}"
        );
        let exchange = llvm!(LLVMBuildAtomicCmpXchg(
            self.raw_for(&[pointer, expected, new]),
            pointer.raw(),
            expected.raw(),
            new.raw(),
            LLVMAtomicOrderingMonotonic,
            LLVMAtomicOrderingMonotonic,
            0
        ));
        self.field(Value::wrap(exchange), 1)
    }

    /// `printf` as HIP has it: calls of ockl's `__ockl_printf_*`. The format comes first, and the
    /// others are `i32`, `i64`, `double` or generic pointers. It may split the anchor's block.
    pub fn amdgpu_printf(self, arguments: &[Value<'c>]) -> Value<'c> {
        let context = self.context();
        let allowed = [
            context.pointer(0),
            context.int(32),
            context.int(64),
            context.float(FloatKind::Double),
        ];
        assert!(arguments.first().is_some_and(|format| format.ty() == allowed[0]), "no format");
        assert!(
            arguments.iter().all(|each| allowed.contains(&each.ty())),
            "cannot print that type"
        );
        let (builder, mut raw) = (self.raw_for(arguments), Value::raw_all(arguments));
        // This puts LLVM's builder back before the anchor, wherever the utility leaves it.
        self.before(self.anchor(), || {
            Value::wrap(llvm!(gp_builder_amdgpu_printf(builder, raw.as_mut_ptr(), raw.len())))
        })
    }
}

impl Value<'_> {
    /// The constant C string that a pointer is known to point to.
    pub fn pointed_string(self) -> Option<String> {
        let mut string = String::new();
        let is_known = self.ty().is_pointer()
            && llvm!(gp_pointer_constant_string(self.raw(), Sink::new(&mut string)));
        is_known.then_some(string)
    }
}

impl Function<'_> {
    /// Adds phis for the uses that a change of branches has left without a dominating definition.
    /// The value is undefined on the paths that bypass the definition.
    pub fn repair_ssa(self) {
        // SAFETY: the body is complete, and watched.
        unsafe { gp_function_repair_ssa(self.raw_with_body_watched()) }
    }
}
