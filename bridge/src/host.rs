//! The pass manager, as a running pass sees it.

use std::ffi::c_void;
use std::marker::PhantomData;

use llvm_sys::prelude::{LLVMModuleRef, LLVMValueRef};

use crate::ffi::Text;
use crate::ir::{Function, Module};
use crate::plugin::{RawPass, Runnable};

unsafe extern "C" {
    fn gp_host_is_module_level(host: *const c_void) -> bool;
    fn gp_host_run_step(host: *mut c_void, module: LLVMModuleRef, step: RawPass);
    fn gp_host_optimize(
        host: *mut c_void,
        functions: *const LLVMValueRef,
        count: usize,
        pipeline: Text,
    ) -> bool;
}

/// `Host` in host.h. [`crate::analysis`] has more of its methods.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Host<'a>(*mut c_void, PhantomData<&'a ()>);

impl Host<'_> {
    /// Runs `step` from within a module pass, so that `-print-after` and `-time-passes` see it.
    pub fn run_step(self, module: Module, step: impl Runnable) {
        assert!(llvm!(gp_host_is_module_level(self.0)), "a function pass has no steps");
        // SAFETY: the shim drops the step before it returns, so the step's borrows are live.
        unsafe { gp_host_run_step(self.0, module.raw(), RawPass::new(Box::new(step))) }
    }

    /// Runs a pipeline of LLVM's function passes, which may erase anything inside `functions`.
    pub fn optimize(self, functions: &[Function], pipeline: &str) {
        let functions: Vec<_> = functions.iter().map(|f| f.raw_with_body_watched()).collect();
        let (first, count) = (functions.as_ptr(), functions.len());
        let parsed = llvm!(gp_host_optimize(self.0, first, count, Text::new(pipeline)));
        assert!(parsed, "LLVM rejects the pipeline {pipeline}");
    }
}
