//! `gpu-verify`: after the fixes, a module may still contain things that would crash the back end
//! or compile to wrong code. This pass reports all of them in one error, each with advice on what
//! to use instead.

mod addresses;
mod arithmetic;
mod availability;
mod calls;
mod control;
mod denormals;
mod features;
mod intrinsics;
mod limits;
mod long_operations;
mod memory;
mod nvptx_stack;
mod nvptx_version;
mod processors;
mod provisional;
mod undefined;
mod variables;

use gpupasses_bridge::ir::Block;

use self::provisional::Provisional;
use crate::analysis::kernels::kernels;
use crate::analysis::liveness::compiled_blocks;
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
    processors::check_all(cx);
    let mut provisional = Provisional::default();
    provisional::check_globals(cx, &mut provisional);
    availability::check_all(cx, &mut provisional);
    nvptx_version::check(cx, &mut provisional);
    let sizes = cx.wave_sizes();
    let kernels = kernels(cx.module);
    limits::check_all(cx, &kernels, &mut provisional);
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
        if let Some(problem) = long_operations::in_signature(cx, function) {
            provisional.push(function, problem);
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
            } else if let Some(problem) = provisional::in_instruction(cx, instruction)
                .or_else(|| long_operations::problem(cx, instruction))
            {
                provisional.push(instruction, problem);
            }
        }
    }
    provisional.report(cx);
    false
}
