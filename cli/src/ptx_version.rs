//! Chooses the PTX version, which NVPTX reads from the target machine alone.

use anyhow::{Error, Result, ensure};
use gpupasses::tooling::{Gpu, PtxVersion, Target, highest_ptx_need};
use gpupasses_bridge::ir::Module;

use crate::arch::Arch;

/// Below this version the back end has to emulate instructions that the processors up to `sm_90a`
/// have, and inline assembly, whose needs nobody knows, is often rejected.
const LOWEST_DEFAULT: PtxVersion = PtxVersion(80);

/// The one that `--features` names. It is never raised.
pub fn fixed_by(features: &[String]) -> Option<PtxVersion> {
    PtxVersion::asked_by(features.iter().map(String::as_str))
}

/// That of a module which needs nothing more than its processor. `None` for AMD.
pub fn default_for(arch: &Arch) -> Option<PtxVersion> {
    Some(PtxVersion::first_with(&arch.cpu)?.max(LOWEST_DEFAULT))
}

/// The version to optimize for: the fixed one, or else the highest that any function asks for.
pub fn initial(arch: &Arch, module: Module, features: &[String]) -> Result<Option<PtxVersion>> {
    let Some(first) = PtxVersion::first_with(&arch.cpu) else { return Ok(None) };
    if let Some(fixed) = fixed_by(features) {
        let (cpu, feature) = (&arch.cpu, first.feature());
        ensure!(
            fixed >= first,
            "{cpu} needs PTX {first}, not {fixed}; pass --features {feature}, or no version"
        );
        return Ok(Some(fixed));
    }
    let asked_by = |function| PtxVersion::asked_by(Target::of(Gpu::Nvptx, function).features());
    Ok(module.definitions().into_iter().map(asked_by).fold(default_for(arch), Option::max))
}

/// `version`, or the lowest above it that has all that `module` uses.
pub fn raised(arch: &Arch, module: Module, version: PtxVersion) -> PtxVersion {
    let need =
        arch.gpu.processor(&arch.cpu).and_then(|cpu| highest_ptx_need(module, cpu, version, false));
    need.map_or(version, |need| need.version)
}

/// Adds the cause and the way out to a failure of `ptxas` that is about versions.
pub fn explain(failure: Error, arch: &Arch, version: PtxVersion) -> Error {
    let report = format!("{failure:#}");
    let versions_after = |words: &'static str| {
        report.split(words).skip(1).filter_map(|rest| {
            let digits = rest.split(['\'', ' ']).next()?.replace('.', "");
            digits.parse().ok().map(PtxVersion)
        })
    };
    let cpu = &arch.cpu;
    let cause = if let Some(newest) = versions_after("current version is '").next() {
        let is_an_option = PtxVersion::first_with(cpu).is_some_and(|first| first <= newest);
        let lower = format!(", or try --features {}", newest.feature());
        let lower = if is_an_option { &lower } else { "" };
        format!(
            "ptxas is too old: it reads PTX up to {newest}, and this code is PTX {version}; install a newer CUDA{lower}"
        )
    } else if let Some(needed) = versions_after("requires PTX ISA .version ").max() {
        format!("the code needs PTX {needed}, not {version}; pass --features {}", needed.feature())
    } else if report.contains("is not defined for option 'gpu-name'") {
        format!(
            "ptxas is too old or too new for {cpu}; install a CUDA that supports it, or write PTX, which the driver compiles"
        )
    } else {
        return failure;
    };
    failure.context(cause)
}
