//! Indirect branches, `callbr`, unwinding and `va_arg`, where a back end lacks them.

use gpupasses_bridge::ir::{Instruction, Opcode, Type, TypeKind};

use crate::framework::context::Cx;
use crate::target::Gpu;
use crate::target::faults::Fault;

pub fn problem<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<String> {
    let problem = match instruction.opcode()? {
        Opcode::CallBr if cx.gpu.has(Fault::AssemblyGoto) => {
            "this LLVM's AMDGPU has no asm goto; return a value and branch on it"
        }
        Opcode::VaArg if cx.gpu == Gpu::Amdgpu => {
            "AMDGPU has no va_arg instruction; load from the va_list as clang does"
        }
        Opcode::VaArg if !can_fetch(cx.gpu, instruction.ty()) => {
            "NVPTX's va_arg fetches only scalars; load from the va_list as clang does"
        }
        Opcode::Resume if cx.gpu.has(Fault::Resume) => {
            "nothing unwinds on a GPU; replace the resume by llvm.trap"
        }
        Opcode::IndirectBr => {
            "no GPU jumps to a label's address; use a switch for the computed goto"
        }
        _ => return None,
    };
    Some(problem.into())
}

fn can_fetch(gpu: Gpu, argument: Type) -> bool {
    match argument.kind() {
        TypeKind::Struct | TypeKind::Array { .. } => false,
        TypeKind::Vector { lanes } => lanes.is_power_of_two() && !gpu.has(Fault::VectorVaArg),
        _ => true,
    }
}
