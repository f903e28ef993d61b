//! Runs a pipeline on a module in memory, for a compiler that loads no plugins.

use gpupasses_bridge::diagnostics::catch_errors;
use gpupasses_bridge::ir::Module;
use gpupasses_bridge::machine::{Machine, OwnedMachine};
use gpupasses_bridge::panic::catch_panic;
use gpupasses_bridge::pipeline::{PipelineError, run_pipeline};
use gpupasses_bridge::plugin::check_host_version;

use crate::api::plugin::GpuPasses;
use crate::framework::logging::log_message;
use crate::framework::placement::OnError;
use crate::target::{Gpu, adopt_machine};

/// The passes that fix what LLVM's verifier rejects.
const REPAIRS: &str = "amdgpu-fix-allocas,amdgpu-fix-ballot";

/// An LLVM module that the caller owns.
#[derive(Clone, Copy)]
pub struct ModuleRef<'a>(pub(crate) Module<'a>);

/// An LLVM target machine that the caller owns.
#[derive(Clone, Copy)]
pub struct MachineRef<'a>(pub(crate) Machine<'a>);

/// Why [`run`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The process has another major version of LLVM than the crate was built for.
    #[error("{0}")]
    WrongLlvm(String),
    /// The pipeline's text is not understood, or names a pass that LLVM cannot run there.
    #[error("invalid pipeline: {0}")]
    Pipeline(String),
    /// The module is not valid IR, or does not name its target.
    #[error("invalid module: {0}")]
    InvalidModule(String),
    /// A pass reported an error.
    #[error("{0}")]
    Refused(String),
    /// The module was valid, and fails LLVM's verifier after a pass. This is the verifier's report.
    #[error("a pass broke the module: {0}")]
    BrokenModule(String),
    /// gpupasses panicked outside a pass. A panic inside a pass is reported as [`Error::Refused`].
    #[error("{0}")]
    Internal(String),
}

/// Runs `pipeline`, written as for `opt -passes`, on `module`.
///
/// `machine` gives the module the triple, data layout, processor and features that it lacks, and
/// the optimizer its cost model. A `default<...>` pipeline gets the plugin's passes inserted,
/// with the `gpu-legalize` `parameters`, or else those in `GPUPASSES_OPTIONS`.
///
/// Misnamed ballots and, on AMDGPU, stack slots in address space 0 are repaired first, since
/// LLVM's verifier rejects them. Warnings and remarks go to the context's diagnostic handler.
///
/// # Errors
/// Errors are returned, including that of a module which fails the verifier afterwards. After one
/// the module may be half changed, and must not be compiled. A crash or a fatal error inside one of
/// LLVM's own passes still ends the process.
pub fn run(
    module: ModuleRef,
    machine: Option<MachineRef>,
    pipeline: &str,
    parameters: Option<&str>,
) -> Result<(), Error> {
    let plugin = GpuPasses::new(parameters.map(str::to_owned), OnError::KeepIr);
    run_with(&plugin, module.0, machine.map(|machine| machine.0), pipeline)
}

pub(crate) fn run_with(
    plugin: &GpuPasses,
    module: Module,
    machine: Option<Machine>,
    pipeline: &str,
) -> Result<(), Error> {
    catch_panic(|| verify_and_run(plugin, module, machine, pipeline))
        .unwrap_or_else(|panic| Err(Error::Internal(panic.to_string())))
}

fn verify_and_run(
    plugin: &GpuPasses,
    module: Module,
    machine: Option<Machine>,
    pipeline: &str,
) -> Result<(), Error> {
    check_host_version().map_err(Error::WrongLlvm)?;
    complete_target(module, machine)?;

    let trimmed = |report: String| report.trim_end().to_owned();
    let run = |pipeline| {
        log_message!(Debug, "running {pipeline}");
        catch_errors(module.context(), || run_pipeline(plugin, module, machine, pipeline))
            .map_err(Error::Refused)?
            .map_err(|error| match error {
                PipelineError::Invalid(reason) => Error::Pipeline(reason),
                PipelineError::BrokenModule(report) => Error::BrokenModule(trimmed(report)),
            })
    };
    if module.verify().is_err() {
        run(REPAIRS)?;
        module.verify().map_err(|report| Error::InvalidModule(trimmed(report)))?;
    }
    run(pipeline)?;
    module.verify().map_err(|report| Error::BrokenModule(trimmed(report)))
}

/// Gives the module the triple, data layout, processor and features that it lacks.
fn complete_target(module: Module, machine: Option<Machine>) -> Result<(), Error> {
    let invalid = |reason: &str| Err(Error::InvalidModule(reason.to_owned()));
    match machine {
        Some(machine) if module.triple().is_empty() => module.set_triple(&machine.triple()),
        None if module.triple().is_empty() => {
            return invalid("it has no target triple; set one, or pass a target machine");
        }
        _ => {}
    }
    let Some(gpu) = Gpu::of(module) else { return Ok(()) };
    if let Some(machine) = machine {
        if Gpu::of_triple(&machine.triple()) != Some(gpu) {
            return invalid(&format!(
                "it is for {}, but the target machine for {}",
                module.triple(),
                machine.triple()
            ));
        }
        adopt_machine(module, machine);
    }
    if module.data_layout().is_empty() {
        let default_machine = OwnedMachine::new(&module.triple(), "", "", 0).ok();
        match machine.or(default_machine.as_ref().map(OwnedMachine::get)) {
            Some(machine) => machine.set_data_layout_of(module),
            // Only AMDGPU's layout changes what is valid: its stack has an address space.
            None if gpu == Gpu::Amdgpu => {
                return invalid("it has no data layout; set one, or pass a target machine");
            }
            None => {}
        }
    }
    Ok(())
}
