//! The PTX version that an NVPTX module needs.

use gpupasses_bridge::ir::{Call, Global, Instruction, Module, Opcode};

use super::kernels::kernels;
use super::liveness::compiled_blocks;
use super::parameters::parameter_bytes;
use crate::target::Gpu;
use crate::target::availability::Processor;
use crate::target::intrinsics::{STACK_RESTORE, STACK_SAVE};
use crate::target::limits::PORTABLE_PARAMETER_BYTES;
use crate::target::nvptx_atomics::Scope;
use crate::target::ptx_version::PtxVersion;

pub struct PtxNeed<'c> {
    pub version: PtxVersion,
    /// What needs it, as the subject of a sentence.
    pub cause: String,
    /// The function or the alias, or none for the module as a whole.
    pub owner: Option<Global<'c>>,
    pub instruction: Option<Instruction<'c>>,
}

/// The first of the things that need the highest version, if that is above `given`.
pub fn highest_ptx_need(
    module: Module<'_>,
    processor: Processor,
    given: PtxVersion,
    drops_debug_sections: bool,
) -> Option<PtxNeed<'_>> {
    let mut highest: Option<PtxNeed> = None;
    let mut note = |version, cause: &dyn Fn() -> String, owner, instruction| {
        if version > highest.as_ref().map_or(given, |need| need.version) {
            highest = Some(PtxNeed { version, cause: cause(), owner, instruction });
        }
    };
    if !drops_debug_sections && module.has_debug_name_tables() {
        note(PtxVersion::DEBUG_NAME_TABLES, &|| "full debug information".into(), None, None);
    }
    let is_alias =
        |global: &Global| global.as_function().is_none() && global.as_variable().is_none();
    if let Some(alias) = module.globals().into_iter().find(is_alias) {
        note(PtxVersion::ALIAS, &|| "an alias".into(), Some(alias), None);
    }
    let kernels = kernels(module);
    for function in module.definitions().into_iter().filter(|function| function.is_emitted()) {
        let bytes = if kernels.contains(&function) { parameter_bytes(function) } else { 0 };
        if bytes > PORTABLE_PARAMETER_BYTES {
            let cause = || format!("a kernel with {bytes} bytes of parameters");
            note(PtxVersion::LARGE_PARAMETERS, &cause, Some(*function), None);
        }
        let need =
            |instruction| need_of(instruction, processor).filter(|(version, _)| *version > given);
        if !function.instructions().any(|instruction| need(instruction).is_some()) {
            continue;
        }
        for instruction in
            compiled_blocks(function).into_iter().flat_map(|block| block.instructions())
        {
            if let Some((version, cause)) = need(instruction).filter(|_| !instruction.is_dead()) {
                note(version, &|| cause.to_owned(), Some(*function), Some(instruction));
            }
        }
    }
    highest
}

const DYNAMIC_STACK: (PtxVersion, &str) =
    (PtxVersion::DYNAMIC_STACK, "a stack that grows at run time");

fn need_of(instruction: Instruction, processor: Processor) -> Option<(PtxVersion, &'static str)> {
    match instruction.opcode()? {
        // The back end moves an alloca of fixed size to the entry block.
        Opcode::Alloca => (!instruction.operand(0).is_constant()).then_some(DYNAMIC_STACK),
        Opcode::Call | Opcode::Invoke => need_of_call(instruction.as_call()?, processor),
        Opcode::Load | Opcode::Store | Opcode::AtomicRmw | Opcode::CmpXchg => {
            instruction.ordering()?;
            let bits = instruction.function().module().bits_of(instruction.access()?.ty);
            let version = match Scope::of(instruction) {
                Scope::System => PtxVersion::SYSTEM_ATOMIC_128,
                _ => PtxVersion::ATOMIC_128,
            };
            (bits == 128).then_some((version, "an atomic of 128 bits"))
        }
        _ => None,
    }
}

fn need_of_call(call: Call, processor: Processor) -> Option<(PtxVersion, &'static str)> {
    if let Some(assembly) = call.called_value().as_assembly() {
        return Some((
            PtxVersion::for_assembly(&assembly.text())?,
            "an instruction in inline assembly",
        ));
    }
    match call.intrinsic()? {
        STACK_SAVE | STACK_RESTORE => Some(DYNAMIC_STACK),
        name => {
            Some((PtxVersion(Gpu::Nvptx.support_of(call.callee()?)?.condition(processor)?), name))
        }
    }
}
