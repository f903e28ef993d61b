//! `gpu-fix-bool-conversions`: when converting floating point to `i1`, NVPTX tests the bits for
//! zero, which inverts the result, and AMDGPU tests for exactly 1, which is wrong for 1.5. In the
//! other direction, NVPTX turns a signed true into +1 ([`Fault::SignOfBool`]), and AMDGPU cannot
//! produce a `bfloat` ([`Fault::BoolToBFloat`]). A comparison and a `select` are correct, and no
//! slower.
//!
//! ```llvm
//! %b = fptoui float %x to i1
//! %y = sitofp i1 %b to bfloat
//! ; become
//! %b = fcmp oge float %x, 1.0
//! %y = select i1 %b, bfloat -1.0, bfloat 0.0
//! ```

use gpupasses_bridge::ir::{FloatKind, Instruction, Opcode};

use crate::emit::Float;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::intrinsics::CONSTRAINED;

register! {
    name: c"gpu-fix-bool-conversions",
    summary: "Convert between i1 and floating point by comparing and selecting",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

enum Conversion {
    ToUnsigned,
    ToSigned,
    /// From an `i1`, with the number that true converts to.
    From(f64),
}

fn run(cx: &Cx) -> bool {
    cx.rewrite(
        |instruction| faulty_conversion(cx.gpu, instruction),
        |old, conversion| {
            let (source, ty) = (old.operand(0), old.ty());
            // Out of range these saturate, and NaN gives 0, as the `.sat` intrinsics require.
            match conversion {
                Conversion::ToUnsigned => Float::new(cx.builder, source).ge(1.0).value,
                Conversion::ToSigned => Float::new(cx.builder, source).le(-1.0).value,
                Conversion::From(if_true) => {
                    cx.builder.select(source, ty.const_float(if_true), ty.zero())
                }
            }
        },
    )
}

fn faulty_conversion(gpu: Gpu, instruction: Instruction) -> Option<Conversion> {
    let intrinsic = instruction.intrinsic();
    // This is `fptoui` for both `llvm.fptoui.sat` and `llvm.experimental.constrained.fptoui`.
    let operation = intrinsic.and_then(|name| {
        let saturating = || name.strip_prefix("llvm.")?.strip_suffix(".sat");
        name.strip_prefix(CONSTRAINED).or_else(saturating)
    });
    let conversion = match (instruction.opcode()?, operation) {
        (Opcode::FPToUI, _) | (_, Some("fptoui")) => Conversion::ToUnsigned,
        (Opcode::FPToSI, _) | (_, Some("fptosi")) => Conversion::ToSigned,
        (Opcode::SIToFP, _) | (_, Some("sitofp")) => Conversion::From(-1.0),
        (Opcode::UIToFP, _) | (_, Some("uitofp")) => Conversion::From(1.0),
        _ => return None,
    };
    let (from, to) = (instruction.operand(0).ty(), instruction.ty());
    let is_faulty = match conversion {
        Conversion::From(_) if from.int_bits() != Some(1) => false,
        Conversion::From(if_true) => {
            let is_bfloat = to.float_kind()? == FloatKind::BFloat;
            let loses_sign = gpu.has(Fault::SignOfBool) || (gpu == Gpu::Nvptx && is_bfloat);
            (if_true < 0.0 && loses_sign) || (is_bfloat && gpu.has(Fault::BoolToBFloat))
        }
        _ => to.int_bits() == Some(1) && from.float_kind().is_some(),
    };
    (is_faulty && to.has_fixed_size()).then_some(conversion)
}
