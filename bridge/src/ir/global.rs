use llvm_sys::comdat::LLVMSetComdat;
use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMTypeRef, LLVMValueRef};
use llvm_sys::{LLVMDLLStorageClass, LLVMLinkage, LLVMVisibility};

use super::owner::Owner;
use super::types::{Role, assert_address_space};
use super::{Module, Type, Value};
use crate::ffi;

unsafe extern "C" {
    fn gp_global_is_dso_local(global: LLVMValueRef) -> bool;
    fn gp_global_is_interposable(global: LLVMValueRef) -> bool;
    fn gp_variable_like(
        variable: LLVMValueRef,
        ty: LLVMTypeRef,
        initializer: LLVMValueRef,
        address_space: u32,
    ) -> LLVMValueRef;
}

subclass! {
    /// A function, a global variable or an alias.
    Global: Value, LLVMIsAGlobalValue, as_global
}
subclass! {
    /// A global variable.
    Variable: Global, LLVMIsAGlobalVariable, as_variable
}

subclass! {
    /// Another name for an address. Its one operand is that address.
    Alias: Global, LLVMIsAGlobalAlias, as_alias
}

/// The linkages that passes set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    External,
    Internal,
    /// Kept, unless the link brings a strong definition.
    Weak,
}

impl<'c> Global<'c> {
    pub fn module(self) -> Module<'c> {
        Module::wrap(llvm!(LLVMGetGlobalParent(self.raw())))
    }

    /// The type of what lies at the global's address.
    pub fn value_type(self) -> Type<'c> {
        Type::wrap(llvm!(LLVMGlobalGetValueType(self.raw())))
    }

    /// The name as it is, which need not be UTF-8.
    pub fn name_bytes(self) -> Vec<u8> {
        let mut size = 0;
        let data = llvm!(LLVMGetValueName2(self.raw(), &mut size));
        // SAFETY: the pointer and the length are LLVM's own, and the bytes are copied at once.
        unsafe { ffi::bytes(data, size) }.to_vec()
    }

    pub fn is_ifunc(self) -> bool {
        !llvm!(LLVMIsAGlobalIFunc(self.raw())).is_null()
    }

    /// Whether its linkage is neither external nor local: weak, linkonce, common and the like.
    pub fn is_weak(self) -> bool {
        !self.is_local() && llvm!(LLVMGetLinkage(self.raw())) != LLVMLinkage::LLVMExternalLinkage
    }

    /// Whether code may assume that it lies in the same binary.
    pub fn is_dso_local(self) -> bool {
        llvm!(gp_global_is_dso_local(self.raw()))
    }

    pub fn has_default_visibility(self) -> bool {
        llvm!(LLVMGetVisibility(self.raw())) == LLVMVisibility::LLVMDefaultVisibility
    }

    pub fn is_hidden(self) -> bool {
        llvm!(LLVMGetVisibility(self.raw())) == LLVMVisibility::LLVMHiddenVisibility
    }

    /// Gives it protected visibility: it stays exported, and no other binary can preempt it.
    pub fn protect(self) {
        llvm!(LLVMSetVisibility(self.raw(), LLVMVisibility::LLVMProtectedVisibility));
    }

    /// Takes the name of `other`, and copies its linkage and visibility.
    pub fn take_symbol_of(self, other: Self) {
        self.take_name_of(other.value());
        llvm!(LLVMSetLinkage(self.raw(), LLVMGetLinkage(other.raw())));
        llvm!(LLVMSetVisibility(self.raw(), LLVMGetVisibility(other.raw())));
    }

    pub fn is_declaration(self) -> bool {
        llvm!(LLVMIsDeclaration(self.raw())) != 0
    }

    /// Whether this module's binary defines it: it is no declaration, and not `available_externally`.
    pub fn is_emitted(self) -> bool {
        !self.is_declaration()
            && llvm!(LLVMGetLinkage(self.raw())) != LLVMLinkage::LLVMAvailableExternallyLinkage
    }

    /// Hides it from other modules, and takes it out of its comdat.
    pub fn internalize(self) {
        self.set_linkage(Linkage::Internal);
        if self.as_function().is_some() || self.as_variable().is_some() {
            llvm!(LLVMSetComdat(self.raw(), std::ptr::null_mut()));
        }
    }

    /// Whether no other module can name it.
    pub fn is_local(self) -> bool {
        matches!(
            llvm!(LLVMGetLinkage(self.raw())),
            LLVMLinkage::LLVMInternalLinkage | LLVMLinkage::LLVMPrivateLinkage
        )
    }

    /// Whether the compiler may drop it when this module has no use for it.
    pub fn is_discardable(self) -> bool {
        self.is_local()
            || matches!(
                llvm!(LLVMGetLinkage(self.raw())),
                LLVMLinkage::LLVMLinkOnceAnyLinkage
                    | LLVMLinkage::LLVMLinkOnceODRLinkage
                    | LLVMLinkage::LLVMAvailableExternallyLinkage
            )
    }

    /// Whether the link may replace it by a definition that behaves differently.
    pub fn is_interposable(self) -> bool {
        llvm!(gp_global_is_interposable(self.raw()))
    }

    /// Also clears `dllimport`, which no definition may have.
    pub fn set_linkage(self, linkage: Linkage) {
        let linkage = match linkage {
            Linkage::External => LLVMLinkage::LLVMExternalLinkage,
            Linkage::Internal => LLVMLinkage::LLVMInternalLinkage,
            Linkage::Weak => LLVMLinkage::LLVMWeakAnyLinkage,
        };
        llvm!(LLVMSetLinkage(self.raw(), linkage));
        llvm!(LLVMSetDLLStorageClass(self.raw(), LLVMDLLStorageClass::LLVMDefaultStorageClass));
    }
}

impl<'c> Variable<'c> {
    pub fn initializer(self) -> Option<Value<'c>> {
        Value::wrap_nullable(llvm!(LLVMGetInitializer(self.raw())))
    }

    pub fn set_alignment(self, bytes: u32) {
        assert!(bytes.is_power_of_two(), "{bytes} is not an alignment");
        llvm!(LLVMSetAlignment(self.raw(), bytes));
    }

    pub fn is_thread_local(self) -> bool {
        llvm!(LLVMIsThreadLocal(self.raw())) != 0
    }

    /// Its `align`, or else that of its type.
    pub fn alignment(self) -> u32 {
        match llvm!(LLVMGetAlignment(self.raw())) {
            0 => self.module().alignment_of(self.value_type()),
            stated => stated,
        }
    }

    pub fn is_externally_initialized(self) -> bool {
        llvm!(LLVMIsExternallyInitialized(self.raw())) != 0
    }

    /// The same variable in another address space. It takes this one's name, but not its uses.
    pub fn twin_in(self, address_space: u32) -> Self {
        self.successor(self.value_type(), self.initializer(), address_space)
    }

    /// A new variable that takes this one's name, and has its attributes.
    pub(super) fn successor(
        self,
        ty: Type<'c>,
        initializer: Option<Value<'c>>,
        space: u32,
    ) -> Self {
        self.module().assert_not_lazy();
        assert_address_space(space);
        ty.assert_can_be(Role::Field, self.context());
        if let Some(value) = initializer {
            self.assert_can_hold(value, ty);
        }
        let initializer = initializer.map_or(std::ptr::null_mut(), Value::raw);
        Self::wrap(llvm!(gp_variable_like(self.raw(), ty.raw(), initializer, space)))
    }

    fn assert_can_hold(self, initializer: Value<'c>, ty: Type<'c>) {
        assert!(initializer.ty() == ty, "an initializer has type {}, not {ty}", initializer.ty());
        Owner::of(self.value()).assert_can_use_constant(initializer);
    }

    /// Makes this an internal variable that holds `value`. It is `externally_initialized`, so
    /// that loads from it are not folded.
    pub fn define_opaque(self, value: Value<'c>) {
        self.define_constant(value);
        llvm!(LLVMSetGlobalConstant(self.raw(), 0));
        llvm!(LLVMSetExternallyInitialized(self.raw(), 1));
    }

    pub fn set_initializer(self, value: Value<'c>) {
        self.assert_can_hold(value, self.value_type());
        llvm!(LLVMSetInitializer(self.raw(), value.raw()));
    }

    /// Makes this an internal variable that starts as `value`.
    pub fn define(self, value: Value<'c>) {
        self.set_initializer(value);
        self.set_linkage(Linkage::Internal);
    }

    /// Makes this an internal constant that holds `value`.
    pub fn define_constant(self, value: Value<'c>) {
        self.define(value);
        llvm!(LLVMSetGlobalConstant(self.raw(), 1));
    }
}
