//! Calls of a back end's own intrinsics that the processor does not have.

use std::collections::{HashMap, HashSet};

use gpupasses_bridge::ir::{Block, Call, Function};
use gpupasses_bridge::target::amd_features;

use super::provisional::Provisional;
use crate::analysis::amdgpu_wave_size::stated_size;
use crate::analysis::liveness::{compiled_blocks, optimized_blocks};
use crate::framework::context::Cx;
use crate::target::amdgpu_dpp::{MissingMode, mode_operand};
use crate::target::amdgpu_features::incompatible_functions;
use crate::target::availability::{Processor, Support, overload_of};
use crate::target::intrinsics::is_reflection;
use crate::target::{Gpu, Target};

pub fn check_all<'c>(cx: &Cx<'c>, provisional: &mut Provisional<'c>) {
    let mut problems = HashMap::new();
    for callee in cx.module.functions() {
        let Some(support) = cx.gpu.support_of(callee) else { continue };
        let mut verdicts = HashMap::new();
        for call in callee.call_sites() {
            let target = cx.compiled_target(call.function());
            let verdict = (verdicts.entry(target.clone()))
                .or_insert_with(|| missing_intrinsic(&target, callee, &support));
            let problem = (verdict.clone().or_else(|| missing_dpp_mode(&target, call)))
                .or_else(|| missing_result(&target, call));
            problems.extend(problem.filter(|_| !call.is_dead()).map(|problem| (*call, problem)));
        }
    }
    let mut callers: HashSet<_> = problems.keys().map(|call| call.function()).collect();
    if callers.is_empty() {
        return;
    }
    // The back end folds a test of the processor, and deletes a function that is for another.
    callers.retain(|caller| !caller.calls().any(is_reflection));
    for (function, _) in incompatible_functions(cx.module) {
        callers.remove(&function);
    }
    let blocks = if cx.placement.level.speed == 0 { compiled_blocks } else { optimized_blocks };
    for function in cx.functions().into_iter().filter(|function| callers.contains(function)) {
        for instruction in blocks(function).into_iter().flat_map(Block::instructions) {
            let Some(problem) = problems.remove(&instruction) else { continue };
            match cx.gpu {
                // NVPTX takes the processor from the machine, which a later tool may choose.
                Gpu::Nvptx => provisional.push(instruction, problem),
                Gpu::Amdgpu => cx.refuse(instruction, problem),
            }
        }
    }
}

fn missing_intrinsic(target: &Target, callee: Function, support: &Support) -> Option<String> {
    let processor = target.gpu.processor(&target.cpu)?;
    let (cpu, shown) = (&target.cpu, callee.value());
    if support.includes(processor) {
        let lanes = support.condition(processor).filter(|_| target.gpu == Gpu::Amdgpu)?;
        return (stated_size(target).ok()??.lanes() != lanes).then(|| {
            format!("calls {shown}, which {cpu} has only in wave{lanes}; compile with the feature +wavefrontsize{lanes}")
        });
    }
    if may_be_turned_on(target, support) {
        return None;
    }
    let overload = overload_of(callee);
    let Some(Processor { name: other, .. }) = support.nearest(processor) else {
        return Some(format!(
            "calls {shown}, which takes no {overload} on any processor; convert to a type that it takes"
        ));
    };
    let any_overload = target.gpu.support_of_any_overload(callee.intrinsic()?);
    Some(match any_overload.is_none_or(|support| support.includes(processor)) {
        true => format!(
            "calls {shown}, which {cpu} has only for other types than {overload}; use those, or compile for a processor such as {other}"
        ),
        false => format!(
            "calls {shown}, which {cpu} lacks; compile for a processor that has it, such as {other}"
        ),
    })
}

/// Whether `target` adds a feature that the processors with the intrinsic have, and its own lacks.
fn may_be_turned_on(target: &Target, support: &Support) -> bool {
    let added = target.features().filter_map(|feature| feature.strip_prefix('+'));
    let mut added = added.filter(|feature| !feature.starts_with("wavefrontsize"));
    if target.gpu == Gpu::Nvptx {
        return added.any(|name| support.processors().any(|each| each.name == name));
    }
    let own = amd_features(&target.cpu, &[]);
    added.filter(|&feature| !own.contains(feature)).any(|feature| {
        support.processors().any(|each| amd_features(each.name, &[]).contains(feature))
    })
}

fn missing_dpp_mode(target: &Target, call: Call) -> Option<String> {
    let mode = call.operand(mode_operand(call.intrinsic()?)?).as_int()?;
    let (cpu, shown) = (&target.cpu, call.called_value());
    Some(match target.missing_dpp_mode(mode)? {
        MissingMode::Undefined => {
            format!("calls {shown} with {mode}, which is no DPP mode; check the constant")
        }
        MissingMode::Elsewhere(name, other) => format!(
            "calls {shown} with the DPP mode {mode}, {name}, which {cpu} lacks; use a permute, or compile for a processor such as {other}"
        ),
    })
}

fn missing_result(target: &Target, call: Call) -> Option<String> {
    let is_missing = call.is_used() && target.discards_result_of(call.intrinsic()?);
    is_missing.then(|| {
        let (shown, cpu) = (call.called_value(), &target.cpu);
        format!("uses the result of {shown}, which {cpu} does not return; drop it, or compile for a processor such as gfx90a")
    })
}
