//! What the `gpupasses` command and the tests need beyond [`crate::run`]. It is not a stable API.

use std::path::PathBuf;

use gpupasses_bridge::ir::{Module, OwnedContext};
use gpupasses_bridge::library::{self, Bitcode};
use gpupasses_bridge::machine::Machine;

pub use crate::analysis::kernels::kernels;
pub use crate::analysis::liveness::{live_globals, mentioned_by};
pub use crate::analysis::ptx_needs::highest_ptx_need;
use crate::api::embed::{Error, MachineRef, ModuleRef, run_with};
use crate::api::plugin::GpuPasses;
pub use crate::framework::demangle::demangled;
pub use crate::framework::options::{Options, Parameter, ParameterError};
pub use crate::framework::placement::CodeGenerator;
use crate::framework::placement::OnError;
pub use crate::framework::registry::{Pass, passes};
pub use crate::libraries::Library;
use crate::libraries::files;
pub use crate::libraries::files::LibraryError;
pub use crate::libraries::search::Environment;
use crate::pipeline::legalize;
pub use crate::target::amdgpu_features::incompatible_functions;
pub use crate::target::ptx_version::PtxVersion;
pub use crate::target::{Gpu, Target, WaveSize};

pub fn module_ref(module: Module) -> ModuleRef {
    ModuleRef(module)
}

pub fn machine_ref(machine: Machine) -> MachineRef {
    MachineRef(machine)
}

/// As [`crate::run`], for a caller that says whether the back end runs next.
pub fn run(
    module: Module,
    machine: Machine,
    pipeline: &str,
    parameters: String,
    code_generator: Option<CodeGenerator>,
) -> Result<(), Error> {
    let plugin = GpuPasses::new(Some(parameters), OnError::KeepIr).followed_by(code_generator);
    run_with(&plugin, module, Some(machine), pipeline)
}

/// Parses the parameters of the inserted passes, as `GPUPASSES_OPTIONS` spells them.
pub fn parse_options(parameters: &str) -> Result<Options, ParameterError> {
    match parameters.trim() {
        "off" => Ok(Options::default()),
        parameters => Options::parse(parameters, legalize::PASS.parameters),
    }
}

/// Finds a library as the passes do, and reads every function. Returns its path and its producer.
/// A badly damaged file can crash LLVM's reader.
pub fn probe_library(
    library: Library,
    options: &Options,
) -> Result<(PathBuf, String), LibraryError> {
    let context = OwnedContext::default();
    let file = files::find(context.get(), library, options, &Environment::of_process())?;
    let bitcode =
        Bitcode::open(context.get(), &file.bytes).map_err(|message| file.unusable(&message))?;
    for function in bitcode.module().definitions() {
        bitcode.read(function).map_err(|message| file.unusable(&message))?;
    }
    Ok((file.path.clone(), library::producer(&file.bytes)))
}
