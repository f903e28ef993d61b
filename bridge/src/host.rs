//! The pass manager, as a running pass sees it.

use std::ffi::c_void;
use std::marker::PhantomData;

use llvm_sys::prelude::{LLVMBasicBlockRef, LLVMModuleRef, LLVMValueRef};

use crate::ffi::Text;
use crate::ir::{Block, Function, Module};
use crate::plugin::{RawPass, Runnable};

unsafe extern "C" {
    fn gp_host_is_module_level(host: *const c_void) -> bool;
    fn gp_host_run_step(host: *mut c_void, module: LLVMModuleRef, step: RawPass);
    fn gp_host_defer_unrolling(
        host: *mut c_void,
        function: LLVMValueRef,
        state: *mut c_void,
        decide: extern "C" fn(*mut c_void, *const LLVMBasicBlockRef, usize, u32) -> bool,
    ) -> bool;
    fn gp_function_allow_unrolling(function: LLVMValueRef) -> bool;
    fn gp_host_optimize(
        host: *mut c_void,
        functions: *const LLVMValueRef,
        count: usize,
        pipeline: Text,
    ) -> bool;
}

/// `Host` in host.h.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Host<'a>(*mut c_void, PhantomData<&'a ()>);

impl Host<'_> {
    /// Runs `step` from within a module pass, so that `-print-after` and `-time-passes` see it.
    pub fn run_step(self, module: Module, step: impl Runnable) {
        assert!(llvm!(gp_host_is_module_level(self.0)), "a function pass has no steps");
        // SAFETY: the shim drops the step before it returns, so what the step borrows holds.
        unsafe { gp_host_run_step(self.0, module.raw(), RawPass::new(Box::new(step))) }
    }

    /// Keeps LLVM from unrolling the loops that `decide` picks by their blocks and their greatest
    /// trip count, and lifts that hold from the others. Loops with a pragma are left alone. Says
    /// whether anything changed. The pass must not have changed `function` before.
    pub fn defer_unrolling<'c, F>(self, function: Function<'c>, mut decide: F) -> bool
    where
        F: FnMut(&[Block<'c>], Option<u32>) -> bool,
    {
        extern "C" fn ask<'c, F: FnMut(&[Block<'c>], Option<u32>) -> bool>(
            decide: *mut c_void,
            blocks: *const LLVMBasicBlockRef,
            count: usize,
            trips: u32,
        ) -> bool {
            // SAFETY: the shim passes back the closure below, and an array of `count` blocks.
            let (decide, blocks) =
                unsafe { (&mut *decide.cast::<F>(), std::slice::from_raw_parts(blocks, count)) };
            let blocks: Vec<_> = blocks.iter().map(|&block| Block::wrap(block)).collect();
            decide(&blocks, (trips != 0).then_some(trips))
        }
        llvm!(gp_host_defer_unrolling(self.0, function.raw(), (&raw mut decide).cast(), ask::<F>))
    }

    /// Lifts every hold of [`Self::defer_unrolling`], and says whether there was any.
    pub fn allow_unrolling(self, function: Function) -> bool {
        llvm!(gp_function_allow_unrolling(function.raw()))
    }

    /// Runs a pipeline of LLVM's function passes, which may erase anything inside `functions`.
    pub fn optimize(self, functions: &[Function], pipeline: &str) {
        let functions: Vec<_> = functions.iter().map(|f| f.raw_with_body_watched()).collect();
        let (first, count) = (functions.as_ptr(), functions.len());
        let parsed = llvm!(gp_host_optimize(self.0, first, count, Text::new(pipeline)));
        assert!(parsed, "LLVM rejects the pipeline {pipeline}");
    }
}
