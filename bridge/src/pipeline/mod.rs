//! Runs a pipeline in a pass manager of our own, and returns what `opt` would exit on.

mod hazards;

use std::ffi::c_void;
use std::marker::PhantomData;

use llvm_sys::prelude::LLVMModuleRef;
use llvm_sys::target_machine::LLVMTargetMachineRef;

use self::hazards::Trigger;
use crate::ffi::{Sink, Text};
use crate::ir::{HandleScope, Module};
use crate::machine::Machine;
use crate::plugin::{Hooks, Plugin};

unsafe extern "C" {
    fn gp_pipeline_create(
        module: LLVMModuleRef,
        machine: LLVMTargetMachineRef,
        hooks: Hooks,
    ) -> *mut c_void;
    fn gp_pipeline_dispose(pipeline: *mut c_void);
    fn gp_pipeline_parse(pipeline: *mut c_void, text: Text, error: Sink) -> bool;
    fn gp_pipeline_add_before_code_generation(pipeline: *mut c_void);
    fn gp_pipeline_print(pipeline: *mut c_void, out: Sink);
    fn gp_pipeline_forbid(pipeline: *mut c_void, class: Text, reason: Text);
    fn gp_pipeline_watch_memory_ssa(pipeline: *mut c_void, class: Text, reason: Text);
    fn gp_pipeline_run(pipeline: *mut c_void, stop_reason: Sink, verifier_report: Sink);
}

#[derive(Debug, thiserror::Error)]
pub enum PipelineError {
    /// LLVM's parser rejects the text, or LLVM would end the process on one of the passes.
    #[error("{0}")]
    Invalid(String),
    /// A `verify` pass found the module invalid. This is the verifier's report.
    #[error("{0}")]
    BrokenModule(String),
}

/// `Pipeline` in plugin.cpp. It borrows the plugin, the module and the machine.
struct Pipeline<'a>(*mut c_void, PhantomData<&'a ()>);

impl<'a> Pipeline<'a> {
    fn new(plugin: &'a impl Plugin, module: Module<'a>, machine: Option<Machine<'a>>) -> Self {
        let (machine, hooks) = (Machine::raw(machine), Hooks::new(plugin));
        Self(llvm!(gp_pipeline_create(module.raw(), machine, hooks)), PhantomData)
    }

    fn run(self) -> Result<(), PipelineError> {
        let _scope = HandleScope::llvm_passes();
        let (mut stop_reason, mut report) = (String::new(), String::new());
        // SAFETY: the passes may erase anything, and the scope expires every handle to a value.
        unsafe { gp_pipeline_run(self.0, Sink::new(&mut stop_reason), Sink::new(&mut report)) };
        if !report.is_empty() {
            return Err(PipelineError::BrokenModule(report));
        }
        if stop_reason.is_empty() { Ok(()) } else { Err(PipelineError::Invalid(stop_reason)) }
    }
}

impl Drop for Pipeline<'_> {
    fn drop(&mut self) {
        // SAFETY: the pipeline is ours, and nothing else refers to it.
        unsafe { gp_pipeline_dispose(self.0) }
    }
}

/// Runs the passes that `text` names, as `opt -passes` would. They may erase anything.
pub fn run_pipeline(
    plugin: &impl Plugin,
    module: Module,
    machine: Option<Machine>,
    text: &str,
) -> Result<(), PipelineError> {
    let pipeline = Pipeline::new(plugin, module, machine);
    let mut error = String::new();
    if !llvm!(gp_pipeline_parse(pipeline.0, Text::new(text), Sink::new(&mut error))) {
        return Err(PipelineError::Invalid(error));
    }
    let mut printed = String::new();
    llvm!(gp_pipeline_print(pipeline.0, Sink::new(&mut printed)));
    for hazard in hazards::find(text, &printed, &module.triple(), machine.is_some()) {
        let reason = Text::new(&hazard.reason);
        match hazard.trigger {
            Trigger::Always => return Err(PipelineError::Invalid(hazard.reason)),
            Trigger::BeforePass(class) => {
                llvm!(gp_pipeline_forbid(pipeline.0, Text::new(class), reason))
            }
            Trigger::MemorySsaLost(class) => {
                llvm!(gp_pipeline_watch_memory_ssa(pipeline.0, Text::new(class), reason))
            }
        }
    }
    pipeline.run()
}

/// Runs the plugin's passes for [`crate::plugin::ExtensionPoint::BeforeCodeGen`].
pub(crate) fn run_before_code_generation(plugin: &impl Plugin, module: Module, machine: Machine) {
    let pipeline = Pipeline::new(plugin, module, Some(machine));
    llvm!(gp_pipeline_add_before_code_generation(pipeline.0));
    pipeline.run().expect("only LLVM's own passes stop a pipeline");
}
