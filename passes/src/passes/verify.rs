//! `gpu-verify`: what is left at this point would crash the back end, or compile to wrong
//! code. This pass reports all of it in one error, each problem with a way out.

use gpupasses_bridge::ir::{Instruction, Opcode, Type, TypeKind};

use crate::analysis::liveness::reachable_blocks;
use crate::analysis::wave_size::WaveSizes;
use crate::context::Cx;
use crate::math::{Op, Operation, Support};
use crate::options::{SIZE, WHOLE_PROGRAM};
use crate::registry::register;
use crate::target::WaveSize;
use crate::vendor;
use crate::wave::BALLOT;

register! {
    name: c"gpu-verify",
    summary: "Report everything left that the back end would crash on or get wrong",
    parameters: &[SIZE, WHOLE_PROGRAM],
    on_functions: false,
    run,
}

fn run(cx: &Cx) -> bool {
    let sizes = WaveSizes::new(cx);
    for block in cx.functions().into_iter().flat_map(reachable_blocks) {
        for instruction in block.instructions() {
            let problem = wide_float(instruction)
                .or_else(|| unlowered_math(cx, instruction))
                .or_else(|| narrow_ballot(&sizes, instruction))
                .or_else(|| undefined_callee(cx, instruction));
            if let Some(problem) = problem {
                cx.refuse(instruction, problem);
            }
        }
    }
    false
}

fn operation_name(instruction: Instruction) -> String {
    let intrinsic = instruction.as_call().and_then(|call| call.intrinsic());
    intrinsic.map_or_else(|| instruction.opcode_name(), str::to_owned)
}

fn wide_float(instruction: Instruction) -> Option<String> {
    use Opcode::*;
    let computes = Op::of(instruction).is_some()
        || matches!(
            instruction.opcode()?,
            FAdd | FSub | FMul | FDiv | FCmp | FPExt | FPTrunc | FPToSI | FPToUI | SIToFP | UIToFP
        );
    let is_wide = |ty: &Type| ty.scalar().kind() == TypeKind::WideFloat;
    let ty = computes
        .then(|| [instruction.ty(), instruction.operand(0).ty()])?
        .into_iter()
        .find(is_wide)?;
    Some(format!("no GPU computes {} on {ty}; use double", operation_name(instruction)))
}

fn unlowered_math<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<String> {
    let operation = Operation::of(instruction)?;
    (operation.support(&cx.target(instruction.function())) == Support::Missing).then(|| {
        format!("{} cannot compile {operation}; run gpu-lower-math first, or gpu-legalize", cx.gpu)
    })
}

fn narrow_ballot<'c>(sizes: &WaveSizes<'_, 'c>, instruction: Instruction<'c>) -> Option<String> {
    let ballot = instruction.as_call().filter(|call| call.intrinsic() == Some(BALLOT))?;
    match sizes.of(ballot.function()) {
        Ok(Some(WaveSize::Wave64)) if ballot.ty().int_bits() != Some(64) => Some(format!(
            "wave64 has no {} ballot; run amdgpu-fold-wavesize and amdgpu-fix-ballot first, or gpu-legalize",
            ballot.ty()
        )),
        Ok(_) => None,
        Err(error) => Some(error.to_string()),
    }
}

fn undefined_callee<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<String> {
    let callee = instruction.as_call()?.called_value().as_function()?;
    if !callee.is_declaration() || callee.intrinsic().is_some() || !cx.options.whole_program {
        return None;
    }
    let way_out = if vendor::has_library_name(callee) {
        "check its name against the vendor library"
    } else {
        "define it, or link it in first"
    };
    Some(format!("calls {}, which is not defined; {way_out}", callee.value()))
}
