//! Processors that the back end does not know, or that nobody has named. Until code generation is
//! known to come next, a later tool may still set or know them.

use std::collections::HashSet;

use gpupasses_bridge::LLVM_MAJOR;
use gpupasses_bridge::ir::{Block, Function, Instruction};

use crate::analysis::liveness::compiled_blocks;
use crate::framework::context::Cx;
use crate::target::availability::Processor;
use crate::target::intrinsics::is_reflection;
use crate::target::ptx_version::PtxVersion;
use crate::target::spaces::{GENERIC, GLOBAL};
use crate::target::{Gpu, Target, is_for_hsa};

pub fn check_all(cx: &Cx) {
    if cx.placement.code_generator.is_none() {
        return;
    }
    let mut warned = HashSet::new();
    for function in cx.functions() {
        let target = cx.compiled_target(function);
        let Some(problem) = unusable_processor(&target) else {
            check_generic_pointers(cx, function, &target);
            if let Some(problem) = overridden_processor(cx, function, &target)
                && warned.insert(problem.clone())
            {
                cx.warn(function, problem);
            }
            continue;
        };
        let mut instructions = compiled_blocks(function).into_iter().flat_map(Block::instructions);
        match instructions.find_map(|each| Some((each, needs_processor(cx, &target, each)?))) {
            Some((site, what)) => {
                cx.refuse(site, format!("{what} needs a processor, but {problem}"))
            }
            None if warned.insert(problem.clone()) => cx.warn(
                function,
                format!("the code is for the back end's default processor, since {problem}"),
            ),
            None => {}
        }
    }
}

fn is_unnamed(target: &Target) -> bool {
    matches!(target.cpu.as_str(), "" | "generic" | "generic-hsa")
}

fn unusable_processor(target: &Target) -> Option<String> {
    let (cpu, newest) = (&target.cpu, target.gpu.newest_processor());
    match target.gpu {
        _ if target.gpu.processor(cpu).is_some() => None,
        Gpu::Nvptx if is_unnamed(target) => Some(
            "no processor is named; pass one such as -mcpu=sm_90, or -march=sm_90 to clang".into(),
        ),
        Gpu::Amdgpu if is_unnamed(target) => Some(
            "no processor is named; pass one such as -mcpu=gfx90a, or set \"target-cpu\"".into(),
        ),
        _ => Some(format!(
            "LLVM {LLVM_MAJOR} does not know the processor {cpu}; the newest that it knows is {newest}"
        )),
    }
}

/// NVPTX compiles a whole module for the machine's processor, while the passes have trusted the
/// function's.
fn overridden_processor<'c>(
    cx: &Cx<'c>,
    function: Function<'c>,
    compiled: &Target,
) -> Option<String> {
    let own = cx.target(function);
    (own.sm() > compiled.sm()).then(|| {
        let (own, compiled) = (own.cpu, &compiled.cpu);
        format!(
            "it is written for {own}, but the module is compiled for {compiled}; pass -mcpu={own}"
        )
    })
}

/// What makes the back end fail on `instruction` for want of a processor.
fn needs_processor<'c>(
    cx: &Cx<'c>,
    target: &Target,
    instruction: Instruction<'c>,
) -> Option<String> {
    if instruction.is_dead() || target.may_add_instructions() {
        return None;
    }
    if let Some(callee) = instruction.as_call().and_then(|call| call.callee()) {
        let support = cx.gpu.support_of(callee)?;
        let has_version = |each: Processor| {
            let given =
                PtxVersion::asked_by(target.features()).map_or(each.default_setting, |v| v.0);
            cx.gpu != Gpu::Nvptx || support.condition(each) <= Some(given)
        };
        let mut stand_ins = cx.gpu.stand_in_processors(is_unnamed(target));
        let is_there = stand_ins.any(|each| support.includes(each) && has_version(each));
        let may_be_guarded = || instruction.function().calls().any(is_reflection);
        return (!is_there && !may_be_guarded()).then(|| callee.value().to_string());
    }
    // HSA has the back end reach global memory through generic pointers too.
    let pointer = instruction.access()?.pointer;
    let is_global = pointer.ty().address_space() == Some(GLOBAL) && is_for_hsa(cx.module);
    (!target.has_generic_pointers(cx.module) && (is_global || is_generic_access(instruction)))
        .then(|| format!("{} through a {}", instruction.operation_name(), pointer.ty()))
}

fn is_generic_access(instruction: Instruction) -> bool {
    instruction.access().is_some_and(|access| access.pointer.ty().address_space() == Some(GENERIC))
}

/// AMD's first processors have no generic pointers.
fn check_generic_pointers<'c>(cx: &Cx<'c>, function: Function<'c>, target: &Target) {
    if target.has_generic_pointers(cx.module) {
        return;
    }
    let mut instructions = compiled_blocks(function).into_iter().flat_map(Block::instructions);
    if let Some(access) = instructions.find(|&each| is_generic_access(each) && !each.is_dead()) {
        let cpu = &target.cpu;
        cx.refuse(
            access,
            format!(
                "{cpu} has no generic pointers; use address spaces, or compile for gfx700 or later"
            ),
        );
    }
}
