//! Target machines: a triple, a processor and its features.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr::{NonNull, null_mut};

use llvm_sys::target::{LLVMDisposeTargetData, LLVMSetModuleDataLayout};
use llvm_sys::target_machine::*;

use crate::ffi::{self, Text};
use crate::files::take_buffer;
use crate::ir::{HandleScope, Module};

unsafe extern "C" {
    fn gp_machine_knows_cpu(machine: LLVMTargetMachineRef, cpu: Text) -> bool;
    fn gp_machine_use_init_array(machine: LLVMTargetMachineRef);
}

#[derive(Clone, Copy)]
pub struct Machine<'m>(LLVMTargetMachineRef, PhantomData<&'m ()>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CodeKind {
    Assembly,
    Object,
}

impl Machine<'_> {
    /// # Safety
    /// `raw` is an `LLVMTargetMachineRef` that outlives the result.
    pub unsafe fn from_raw(raw: NonNull<c_void>) -> Self {
        Self::wrap(raw.as_ptr().cast())
    }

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

    /// Whether the machine's back end has a processor of this name.
    pub fn knows_cpu(self, cpu: &str) -> bool {
        llvm!(gp_machine_knows_cpu(self.0, Text::new(cpu)))
    }

    pub fn set_data_layout_of(self, module: Module) {
        let layout = llvm!(LLVMCreateTargetDataLayout(self.0));
        llvm!(LLVMSetModuleDataLayout(module.raw(), layout));
        // SAFETY: the layout is ours, and the module has copied it.
        unsafe { LLVMDisposeTargetData(layout) };
    }

    /// Runs the back end, after which no handle to a value is valid. The error is the verifier's
    /// report, or the back end's message.
    pub fn emit(self, module: Module, kind: CodeKind) -> Result<Vec<u8>, String> {
        module.assert_not_lazy();
        module.verify()?;
        let _scope = HandleScope::llvm_passes();
        let kind = match kind {
            CodeKind::Assembly => LLVMCodeGenFileType::LLVMAssemblyFile,
            CodeKind::Object => LLVMCodeGenFileType::LLVMObjectFile,
        };
        let (mut message, mut code) = (null_mut(), null_mut());
        let failed = llvm!(LLVMTargetMachineEmitToMemoryBuffer(
            self.0,
            module.raw(),
            kind,
            &mut message,
            &mut code
        ));
        let code = take_buffer(code);
        if failed == 0 { Ok(code) } else { Err(ffi::take(message)) }
    }
}

/// A target machine that frees itself.
pub struct OwnedMachine(LLVMTargetMachineRef);

impl OwnedMachine {
    /// Fails, with LLVM's message, unless the process has initialized the triple's target.
    pub fn new(triple: &str, cpu: &str, features: &str, optimization: u8) -> Result<Self, String> {
        let [triple, cpu, features] = [triple, cpu, features].map(ffi::c_string);
        let (mut target, mut message) = (null_mut(), null_mut());
        if llvm!(LLVMGetTargetFromTriple(triple.as_ptr(), &mut target, &mut message)) != 0 {
            return Err(ffi::take(message));
        }
        let level = match optimization {
            0 => LLVMCodeGenOptLevel::LLVMCodeGenLevelNone,
            1 => LLVMCodeGenOptLevel::LLVMCodeGenLevelLess,
            2 => LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault,
            _ => LLVMCodeGenOptLevel::LLVMCodeGenLevelAggressive,
        };
        let machine = llvm!(LLVMCreateTargetMachine(
            target,
            triple.as_ptr(),
            cpu.as_ptr(),
            features.as_ptr(),
            level,
            LLVMRelocMode::LLVMRelocPIC,
            LLVMCodeModel::LLVMCodeModelDefault,
        ));
        if machine.is_null() {
            return Err(format!("the target of {} has no back end", triple.to_string_lossy()));
        }
        // As in `llc`. AMDGPU's kernel that runs the constructors finds none in `.ctors`.
        llvm!(gp_machine_use_init_array(machine));
        Ok(Self(machine))
    }

    pub fn get(&self) -> Machine<'_> {
        Machine::wrap(self.0)
    }
}

impl Drop for OwnedMachine {
    fn drop(&mut self) {
        // SAFETY: the machine is ours, and every handle to it borrowed from `self`.
        unsafe { LLVMDisposeTargetMachine(self.0) }
    }
}
