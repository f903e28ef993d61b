//! `gpu-verify`: after the fixes, a module may still contain things that would crash the back end
//! or compile to wrong code. This pass reports all of them in one error, each with advice on what
//! to use instead.

mod addresses;
mod arithmetic;
mod calls;
mod control;
mod denormals;
mod features;
mod intrinsics;
mod memory;
mod nvptx_stack;
mod provisional;
mod undefined;
mod variables;

use gpupasses_bridge::ir::{Block, Function, Opcode};

use crate::analysis::kernels::kernels;
use crate::analysis::liveness::blocks_reached;
use crate::analysis::math_operation::Operation;
use crate::framework::context::Cx;
use crate::framework::options::{SIZE, WHOLE_PROGRAM};
use crate::framework::registry::register;
use crate::target::math::is_always_native;

register! {
    name: c"gpu-verify",
    summary: "Report everything left that the back end would crash on or get wrong",
    parameters: &[SIZE, WHOLE_PROGRAM],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    variables::check_all(cx);
    denormals::warn_of_unsupported_modes(cx);
    features::check_all(cx);
    let mut provisional: Vec<_> = (cx.module.variables().into_iter())
        .filter_map(|variable| Some((variable.into(), provisional::in_variable(cx, variable)?)))
        .collect();
    let sizes = cx.wave_sizes();
    let kernels = kernels(cx.module);
    nvptx_stack::warn_of_overflow(cx, &kernels);
    undefined::warn_of_c_library(cx);
    for function in cx.functions() {
        let problem = arithmetic::scalable_vector(function.signature().parts())
            .or_else(|| calls::kernel_with_result(&kernels, function))
            .or_else(|| calls::foreign_convention(cx, function.convention()));
        if let Some(problem) = problem {
            cx.refuse(function, problem);
            continue;
        }
        for instruction in compiled_blocks(function).into_iter().flat_map(Block::instructions) {
            // A fast path: these are by far the most common calls, and pass every check below.
            if Operation::of(instruction).is_some_and(|math| is_always_native(math.function)) {
                continue;
            }
            let problem = arithmetic::scalable_operation(instruction)
                .or_else(|| arithmetic::wide_float(instruction))
                .or_else(|| arithmetic::fp80_across_blocks(cx, instruction))
                .or_else(|| arithmetic::unlowered_math(cx, instruction))
                .or_else(|| arithmetic::narrow_ballot(&sizes, instruction))
                .or_else(|| memory::problem(cx, instruction))
                .or_else(|| calls::problem(cx, &kernels, instruction))
                .or_else(|| control::problem(cx, instruction))
                .or_else(|| undefined::problem(cx, instruction));
            if let Some(problem) = problem {
                cx.refuse(instruction, problem);
            } else if let Some(problem) = provisional::in_instruction(cx, instruction) {
                provisional.push((instruction.into(), problem));
            }
        }
    }
    provisional::report(cx, provisional);
    false
}

/// The blocks that the back end keeps. Nothing unwinds on a GPU, so it drops landing pads too.
fn compiled_blocks(function: Function) -> Vec<Block> {
    blocks_reached(function, |block| {
        let mut successors = block.successors();
        if block.terminator().is(Opcode::Invoke) {
            successors.truncate(1);
        }
        successors
    })
}
