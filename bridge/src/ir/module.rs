use std::ffi::c_void;
use std::fmt;
use std::iter::successors;
use std::marker::PhantomData;
use std::ptr::{NonNull, null_mut};

use llvm_sys::analysis::{LLVMVerifierFailureAction, LLVMVerifyModule};
use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef, LLVMTypeRef};

use super::types::{Role, assert_address_space};
use super::{Function, Global, Intrinsic, Type, TypeKind, Value, Variable};
use crate::ffi;

unsafe extern "C" {
    fn gp_module_has_debug_name_tables(module: LLVMModuleRef) -> bool;
    fn gp_module_keep_only_line_directives(module: LLVMModuleRef) -> bool;
    fn gp_module_copy_by_value_arguments(module: LLVMModuleRef);
    fn gp_intrinsic_accepts(id: u32, overloads: *mut LLVMTypeRef, count: usize) -> bool;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Context<'c>(LLVMContextRef, PhantomData<&'c ()>);

impl Context<'_> {
    pub(crate) fn wrap(raw: LLVMContextRef) -> Self {
        Self(raw, PhantomData)
    }

    pub(crate) fn raw(self) -> LLVMContextRef {
        self.0
    }
}

/// A context of our own, where no host provides one.
pub struct OwnedContext(LLVMContextRef);

impl Default for OwnedContext {
    fn default() -> Self {
        Self(llvm!(LLVMContextCreate()))
    }
}

impl OwnedContext {
    pub fn get(&self) -> Context<'_> {
        Context::wrap(self.0)
    }
}

impl Drop for OwnedContext {
    fn drop(&mut self) {
        // SAFETY: the context is ours, and every handle into it borrowed from `self`.
        unsafe { LLVMContextDispose(self.0) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Module<'c>(LLVMModuleRef, PhantomData<Context<'c>>);

impl<'c> Module<'c> {
    /// # Safety
    /// `raw` is an `LLVMModuleRef` that outlives the result. For as long, no other thread uses its
    /// context, and only this crate changes the module.
    pub unsafe fn from_raw(raw: NonNull<c_void>) -> Self {
        Self::wrap(raw.as_ptr().cast())
    }

    pub(crate) fn wrap(raw: LLVMModuleRef) -> Self {
        Self(raw, PhantomData)
    }

    pub(crate) fn raw(self) -> LLVMModuleRef {
        self.0
    }

    pub fn context(self) -> Context<'c> {
        Context::wrap(llvm!(LLVMGetModuleContext(self.0)))
    }

    pub fn triple(self) -> String {
        ffi::copy(llvm!(LLVMGetTarget(self.0)))
    }

    pub fn set_triple(self, triple: &str) {
        llvm!(LLVMSetTarget(self.0, ffi::c_string(triple).as_ptr()));
    }

    pub fn data_layout(self) -> String {
        ffi::copy(llvm!(LLVMGetDataLayoutStr(self.0)))
    }

    /// Runs LLVM's verifier. The error is its report.
    pub fn verify(self) -> Result<(), String> {
        let mut report = null_mut();
        let action = LLVMVerifierFailureAction::LLVMReturnStatusAction;
        let is_broken = llvm!(LLVMVerifyModule(self.0, action, &mut report)) != 0;
        let report = ffi::take(report);
        if is_broken { Err(report) } else { Ok(()) }
    }

    /// The value of an integer module flag.
    pub fn flag(self, key: &str) -> Option<i64> {
        let flag = llvm!(LLVMGetModuleFlag(self.0, key.as_ptr().cast(), key.len()));
        if flag.is_null() {
            return None;
        }
        let flag = llvm!(LLVMMetadataAsValue(self.context().raw(), flag));
        let wraps_value = !llvm!(LLVMIsAValueAsMetadata(flag)).is_null();
        wraps_value.then(|| Value::wrap(llvm!(LLVMGetOperand(flag, 0))))?.as_int()
    }

    /// Its module-level inline assembly.
    pub fn assembly(self) -> String {
        ffi::copy_sized(|size| llvm!(LLVMGetModuleInlineAsm(self.0, size)))
    }

    pub fn clear_assembly(self) {
        llvm!(LLVMSetModuleInlineAsm2(self.0, c"".as_ptr(), 0));
    }

    /// Removes `byval` from all but kernels, and has each callee make the copy itself.
    pub fn copy_by_value_arguments(self) {
        self.assert_not_lazy();
        llvm!(gp_module_copy_by_value_arguments(self.0));
    }

    pub fn has_named_metadata(self, name: &str) -> bool {
        !llvm!(LLVMGetNamedMetadata(self.0, name.as_ptr().cast(), name.len())).is_null()
    }

    /// Adds a module flag with the value 1. The module must not have it yet.
    pub fn raise_flag(self, key: &str) {
        assert!(self.flag(key).is_none(), "the module has the flag {key} already");
        let one = llvm!(LLVMValueAsMetadata(self.context().int(32).const_int(1).raw()));
        let behavior = llvm_sys::LLVMModuleFlagBehavior::LLVMModuleFlagBehaviorWarning;
        llvm!(LLVMAddModuleFlag(self.0, behavior, key.as_ptr().cast(), key.len(), one));
    }

    /// Reduces the debug information to `.loc` directives, and says whether it had more than line
    /// tables. Afterwards no handle to a value is valid.
    pub fn keep_only_line_directives(self) -> bool {
        self.assert_not_lazy();
        let _scope = super::HandleScope::llvm_passes();
        // SAFETY: it erases debug intrinsics, and the scope expires every handle to a value.
        unsafe { gp_module_keep_only_line_directives(self.raw()) }
    }

    /// Whether full debug information asks for the sections that index its names.
    pub fn has_debug_name_tables(self) -> bool {
        llvm!(gp_module_has_debug_name_tables(self.raw()))
    }

    /// The functions that the module has now, declarations included.
    pub fn functions(self) -> Vec<Function<'c>> {
        let first = Function::wrap_nullable(llvm!(LLVMGetFirstFunction(self.0)));
        successors(first, |last| Function::wrap_nullable(llvm!(LLVMGetNextFunction(last.raw()))))
            .collect()
    }

    /// The functions that have a body now.
    pub fn definitions(self) -> Vec<Function<'c>> {
        let mut functions = self.functions();
        functions.retain(|function| !function.is_declaration());
        functions
    }

    pub fn variables(self) -> Vec<Variable<'c>> {
        let first = Variable::wrap_nullable(llvm!(LLVMGetFirstGlobal(self.0)));
        successors(first, |last| Variable::wrap_nullable(llvm!(LLVMGetNextGlobal(last.raw()))))
            .collect()
    }

    pub fn is_empty(self) -> bool {
        llvm!(LLVMGetFirstFunction(self.0)).is_null() && llvm!(LLVMGetFirstGlobal(self.0)).is_null()
    }

    /// Every function, variable, alias and ifunc.
    pub fn globals(self) -> Vec<Global<'c>> {
        let first = Global::wrap_nullable(llvm!(LLVMGetFirstGlobalAlias(self.0)));
        let aliases = successors(first, |last| {
            Global::wrap_nullable(llvm!(LLVMGetNextGlobalAlias(last.raw())))
        });
        let first = Global::wrap_nullable(llvm!(LLVMGetFirstGlobalIFunc(self.0)));
        let ifuncs = successors(first, |last| {
            Global::wrap_nullable(llvm!(LLVMGetNextGlobalIFunc(last.raw())))
        });
        let functions = self.functions().into_iter().map(|function| *function);
        let variables = self.variables().into_iter().map(|variable| *variable);
        functions.chain(variables).chain(aliases).chain(ifuncs).collect()
    }

    pub fn function(self, name: &str) -> Option<Function<'c>> {
        Function::wrap_nullable(llvm!(LLVMGetNamedFunction(self.0, ffi::c_string(name).as_ptr())))
    }

    pub fn variable(self, name: &str) -> Option<Variable<'c>> {
        Variable::wrap_nullable(llvm!(LLVMGetNamedGlobal(self.0, ffi::c_string(name).as_ptr())))
    }

    /// A new declaration. LLVM adds a number if the name is taken.
    pub fn add_function(self, name: &str, signature: Type<'c>) -> Function<'c> {
        signature.assert_in(self.context());
        assert!(signature.kind() == TypeKind::Function, "{signature} is not a function type");
        Function::wrap(llvm!(LLVMAddFunction(
            self.0,
            ffi::c_string(name).as_ptr(),
            signature.raw()
        )))
    }

    /// A new declaration. LLVM adds a number if the name is taken.
    pub fn add_variable(self, name: &str, ty: Type<'c>, address_space: u32) -> Variable<'c> {
        ty.assert_can_be(Role::Field, self.context());
        assert_address_space(address_space);
        let name = ffi::c_string(name);
        Variable::wrap(llvm!(LLVMAddGlobalInAddressSpace(
            self.0,
            ty.raw(),
            name.as_ptr(),
            address_space
        )))
    }

    /// Declares an intrinsic, given without its overload, if this LLVM has it.
    pub fn intrinsic(self, name: &str, overloads: &[Type<'c>]) -> Option<Function<'c>> {
        let id = Intrinsic::named(name)?.id();
        let (types, count) = (Type::raw_slice(overloads), overloads.len());
        overloads.iter().for_each(|ty| ty.assert_in(self.context()));
        assert!(llvm!(gp_intrinsic_accepts(id, types, count)), "the overloads do not fit {name}");
        let declared = Value::wrap(llvm!(LLVMGetIntrinsicDeclaration(self.0, id, types, count)));
        Some(declared.as_function().unwrap_or_else(|| panic!("{declared} is not a function")))
    }
}

/// The module as textual IR.
impl fmt::Display for Module<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&ffi::take(llvm!(LLVMPrintModuleToString(self.0))))
    }
}

/// A module that frees itself.
pub struct OwnedModule<'c>(Module<'c>);

impl<'c> OwnedModule<'c> {
    pub fn new(context: Context<'c>, name: &str) -> Self {
        let name = ffi::c_string(name);
        Self::wrap(llvm!(LLVMModuleCreateWithNameInContext(name.as_ptr(), context.raw())))
    }

    pub(crate) fn wrap(raw: LLVMModuleRef) -> Self {
        Self(Module::wrap(raw))
    }

    pub(crate) fn into_raw(self) -> LLVMModuleRef {
        std::mem::ManuallyDrop::new(self).0.raw()
    }

    pub fn get(&self) -> Module<'_> {
        self.0
    }

    /// Moves its contents into `module`. LLVM reports a failure to the context's handler.
    pub fn link_into(self, module: Module) {
        assert!(module.context() == self.0.context(), "the module is in another context");
        let module = module.raw_with_replaceable_globals_watched();
        // SAFETY: LLVM takes over this module, to which no handle is left, and what the linker may
        // erase in the other is watched.
        unsafe { llvm_sys::linker::LLVMLinkModules2(module, self.into_raw()) };
    }
}

impl Drop for OwnedModule<'_> {
    fn drop(&mut self) {
        // SAFETY: the module is ours, and every handle into it borrowed from `self`.
        unsafe { LLVMDisposeModule(self.0.raw()) }
    }
}
