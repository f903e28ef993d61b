//! `--retarget`: turns IR that was made for a 64-bit CPU into IR for a GPU.
//!
//! Each input is converted before the link. What cannot carry over is an error only after it, since
//! `--keep` may drop the functions that have it.

mod cpu_only;
mod layout;
mod relative_tables;

use anyhow::{Result, ensure};
use gpupasses::tooling::{Gpu, demangled, live_globals};
use gpupasses_bridge::ir::{Call, Function, Module};

use self::layout::Layouts;
use crate::arch::Arch;

/// The little-endian ones, as a triple starts.
const CPUS: [&str; 8] =
    ["x86_64", "amd64", "aarch64", "arm64", "powerpc64le", "ppc64le", "riscv64", "loongarch64"];

const CPU_ATTRIBUTES: [&str; 11] = [
    "branch-target-enforcement",
    "frame-pointer",
    "min-legal-vector-width",
    "prefer-vector-width",
    "probe-stack",
    "sign-return-address",
    "sign-return-address-key",
    "stack-protector-buffer-size",
    "target-cpu",
    "target-features",
    "tune-cpu",
];
const CPU_FLAGS: [&str; 4] = ["nocf_check", "nonlazybind", "noredzone", "uwtable"];

/// Holds a function's problems, one to a line, until [`check`].
const PROBLEMS: &str = "gpupasses-cpu-only";

pub fn is_supported_cpu(triple: &str) -> bool {
    triple.split('-').next().is_some_and(|cpu| CPUS.contains(&cpu))
}

pub fn convert(module: Module, arch: &Arch) -> Result<()> {
    let triple = module.triple();
    ensure!(
        is_supported_cpu(&triple) && module.bits_of(module.context().pointer(0)) == 64,
        "--retarget takes IR for a little-endian CPU with 64-bit pointers, and this is for {triple}"
    );
    cpu_only::drop_symbol_directives(module)?;
    let layouts = Layouts::of(module);
    module.set_triple(arch.gpu.default_triple());
    arch.set_layout(module)?;

    for function in module.functions() {
        CPU_ATTRIBUTES.iter().for_each(|key| function.remove_attribute(key));
        CPU_FLAGS.iter().for_each(|flag| function.remove_flag(flag));
        let mut problems = Vec::new();
        for instruction in function.instructions() {
            let problem = cpu_only::problem(instruction).or_else(|| layouts.problem(instruction));
            // One line of the source is enough for each kind of problem.
            if let Some(problem) = problem.filter(|new| problems.iter().all(|(_, old)| old != new))
            {
                problems.push((instruction.location(), problem));
            }
        }
        let lines = problems.into_iter().map(|(location, problem)| {
            let location = location.map(|location| format!("{location}: ")).unwrap_or_default();
            format!("{location}{}: {problem}\n", function.value())
        });
        if let Some(lines) = lines.reduce(|all, line| all + &line) {
            function.set_attribute(PROBLEMS, &lines);
        }
    }
    relative_tables::widen(module);
    // AMDGPU takes `byval` only in the stack's address space.
    if arch.gpu == Gpu::Amdgpu {
        module.copy_by_value_arguments();
    }
    Ok(())
}

/// A CPU's ABI splits a small struct into registers, and a GPU's does not.
fn mismatched_call(call: Call) -> Option<String> {
    let callee = call.called_value().as_function().filter(|callee| !callee.is_declaration())?;
    let copies_alike =
        |index| call.by_value_type(index).is_some() == callee.by_value_type(index).is_some();
    let agrees = call.callee().is_some() && (0..callee.parameters().len() as u32).all(copies_alike);
    (!agrees && !call.signature().is_variadic()).then(|| {
        format!(
            "{}: calls {} as {}, but it is defined as {}; declare it alike, and pass structs by pointer\n",
            call.function().value(),
            callee.value(),
            call.signature(),
            callee.signature(),
        )
    })
}

/// Fails if the linked module still needs anything that only a CPU has.
pub fn check(module: Module) -> Result<()> {
    let live = live_globals(module);
    let (functions, dead): (Vec<Function>, _) =
        module.definitions().into_iter().partition(|function| live.contains(function));
    dead.iter().for_each(|function| function.remove_attribute(PROBLEMS));
    let own = functions.iter().filter_map(|function| function.attribute(PROBLEMS));
    let calls = functions.iter().flat_map(|function| function.calls()).filter_map(mismatched_call);
    let problems = demangled(&own.chain(calls).collect::<String>());
    ensure!(
        problems.is_empty(),
        "cannot retarget:\n  {}",
        problems.trim_end().replace('\n', "\n  ")
    );
    Ok(())
}
