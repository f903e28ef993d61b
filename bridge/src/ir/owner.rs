//! Keeps values from being used outside their function, module or context.

use std::ptr::null_mut;

use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef, LLVMValueRef};

use super::{Context, Module, Value};

unsafe extern "C" {
    fn gp_value_owner(value: LLVMValueRef) -> Owner;
}

/// What a value belongs to: `Owner` in checks.cpp. A global has no function, and a constant
/// that mentions no global has no module either.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Owner {
    context: LLVMContextRef,
    module: LLVMModuleRef,
    function: LLVMValueRef,
}

impl Owner {
    pub fn of(value: Value) -> Self {
        llvm!(gp_value_owner(value.raw()))
    }

    pub fn module(module: Module) -> Self {
        Self { context: module.context().raw(), module: module.raw(), function: null_mut() }
    }

    /// That of a constant made of `parts`.
    pub fn of_constant(context: Context, parts: &[Value]) -> Self {
        let mut modules = parts.iter().map(|&part| Self::of(part).module);
        let module = modules.find(|module| !module.is_null()).unwrap_or(null_mut());
        Self { context: context.raw(), module, function: null_mut() }
    }

    pub fn has_module(self) -> bool {
        !self.module.is_null()
    }

    pub fn is_function(self, function: LLVMValueRef) -> bool {
        self.function == function
    }

    /// Panics unless what has this owner may use `value`.
    pub fn assert_can_use(self, value: Value) {
        let its = Self::of(value);
        assert!(its.context == self.context, "{value} belongs to another context");
        let is_in_module = its.module.is_null() || its.module == self.module;
        assert!(is_in_module, "{value} belongs to another module");
        let is_in_function = its.function.is_null() || its.function == self.function;
        assert!(is_in_function, "{value} is local to another function");
    }

    /// The same, for an initializer or a part of a constant.
    pub fn assert_can_use_constant(self, value: Value) {
        assert!(value.is_constant(), "{value} is not a constant");
        self.assert_can_use(value);
    }
}
