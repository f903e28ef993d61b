//! Target machines: a triple, a processor and its features.

use std::marker::PhantomData;
use std::ptr::null_mut;

use llvm_sys::target_machine::*;

use crate::ffi;

#[derive(Clone, Copy)]
pub struct Machine<'m>(LLVMTargetMachineRef, PhantomData<&'m ()>);

impl Machine<'_> {
    pub(crate) fn wrap(raw: LLVMTargetMachineRef) -> Self {
        Self(raw, PhantomData)
    }

    pub(crate) fn raw(machine: Option<Self>) -> LLVMTargetMachineRef {
        machine.map_or(null_mut(), |machine| machine.0)
    }

    pub fn triple(self) -> String {
        ffi::take(llvm!(LLVMGetTargetMachineTriple(self.0)))
    }

    pub fn cpu(self) -> String {
        ffi::take(llvm!(LLVMGetTargetMachineCPU(self.0)))
    }

    pub fn features(self) -> String {
        ffi::take(llvm!(LLVMGetTargetMachineFeatureString(self.0)))
    }
}
