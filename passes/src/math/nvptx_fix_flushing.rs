//! `nvptx-fix-flushing`: in a function that flushes subnormal `float`s, NVPTX adds `.ftz` to 16-bit
//! instructions too. That flushes subnormal `half`s, which the function did not ask for, and on
//! `bfloat` it is not valid PTX. Arithmetic becomes inline PTX without it, which is as fast. The
//! rest is computed in `float`, behind a fence so that LLVM does not narrow it again.
//!
//! ```llvm
//! %r = fadd half %x, %y
//! ; becomes, between casts
//! %r = call i16 asm "add.rn.f16 $0, $1, $2;", "=h,h,h"(i16 %0, i16 %1)
//! ```

use gpupasses_bridge::ir::{FastMath, Instruction, Opcode, Value};
use gpupasses_routines::classes::is_in_classes;
use gpupasses_routines::math::Function;
use gpupasses_routines::numbers::Format;

use crate::analysis::math_operation::{Operation, function_of};
use crate::emit::{Float, Ir, opaque};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::math::Lowering;
use crate::target::Gpu;
use crate::target::formats::format_of;

register! {
    name: c"nvptx-fix-flushing",
    summary: "Keep a function that flushes subnormal floats from flushing half and bfloat too",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

const CLASS_TEST: &str = "llvm.is.fpclass";

enum Fix {
    /// The instruction with this stem.
    Assembly(&'static str),
    Widen,
    TestBits,
}

fn run(cx: &Cx) -> bool {
    let flushes = |function| cx.target(function).flushes_f32();
    if cx.gpu != Gpu::Nvptx || !cx.functions().into_iter().any(flushes) {
        return false;
    }
    cx.rewrite(
        |old| choose(cx, old),
        |old, (fix, format)| match fix {
            Fix::Assembly(stem) => assemble(cx, old, stem, format),
            Fix::Widen => widen(cx, old, format),
            Fix::TestBits => {
                let classes = old.operand(1).as_int().expect("an immediate") as u32;
                is_in_classes(Float::new(cx.builder, old.operand(0)), classes).value
            }
        },
    )
}

fn choose<'c>(cx: &Cx<'c>, old: Instruction<'c>) -> Option<(Fix, Format)> {
    use Function::*;
    let ty = old.operands().next()?.ty();
    let format = format_of(ty).filter(|format| format.bits() == 16 && ty.has_fixed_size())?;
    let target = cx.target(old.function());
    let instruction = |stem| match target.has_sixteen_bit_instruction(stem, format) {
        true => Fix::Assembly(stem),
        false => Fix::Widen,
    };
    let fix = match (old.opcode()?, function_of(old)) {
        (Opcode::FAdd, _) => instruction("add"),
        (Opcode::FSub, _) => instruction("sub"),
        (Opcode::FMul, _) => instruction("mul"),
        (_, Some(Fma | FmulAdd)) => instruction("fma"),
        // The back end makes a product of a division by a power of two.
        (Opcode::FDiv | Opcode::FCmp, _) => Fix::Widen,
        (_, Some(Fmin | Fmax | Minimum | Maximum | MinimumNum | MaximumNum | Canonicalize)) => {
            Fix::Widen
        }
        _ if old.intrinsic() == Some(CLASS_TEST) => Fix::TestBits,
        _ => return None,
    };
    let only_compares = old.is(Opcode::FCmp);
    let may_compare = old.ty() != ty || matches!(function_of(old), Some(MinimumNum | MaximumNum));
    let is_faulty = (may_compare && target.flushes_comparisons_wrongly(format))
        || (!only_compares && target.flushes_arithmetic_wrongly(format));
    is_faulty.then_some((fix, format))
}

fn real_operands(old: Instruction) -> Vec<Value> {
    old.operands().filter(|operand| operand.ty() == old.operand(0).ty()).collect()
}

fn assemble<'c>(cx: &Cx<'c>, old: Instruction<'c>, stem: &str, format: Format) -> Value<'c> {
    // `ptxas` may fuse a product and a sum that name no rounding.
    let may_fuse = stem != "fma" && old.fast_math().contains(FastMath::CONTRACT);
    let mnemonic = format!("{stem}{}.{}", if may_fuse { "" } else { ".rn" }, format.suffix());
    Ir::from(cx.builder).instruction_in_pairs(&mnemonic, &real_operands(old))
}

fn widen<'c>(cx: &Cx<'c>, old: Instruction<'c>, format: Format) -> Value<'c> {
    let builder = cx.builder;
    let hide = |operand| opaque::nvptx_fence(builder, Float::new(builder, operand).widened().value);
    let wide: Vec<_> = real_operands(old).into_iter().map(hide).collect();
    let result = builder.with_flags(old.fast_math(), || match (Operation::of(old), old.opcode()) {
        (Some(operation), _) => {
            Lowering::new(cx, &cx.target(old.function()), operation.widened()).emit(&wide)[0]
        }
        (_, Some(Opcode::FCmp)) => builder.compare_floats_like(old, wide[0], wide[1]),
        (_, opcode) => builder.binary(opcode.expect("chosen by its opcode"), wide[0], wide[1]),
    });
    if old.is(Opcode::FCmp) { result } else { Float::new(builder, result).to(format).value }
}
