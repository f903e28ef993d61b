//! `gpu-fix-double-rounding`: a back end converts to a 16-bit format through `float`. A number just
//! beside the midpoint of two results then lands on it, and the tie may go the wrong way. This pass
//! rounds to odd first, which keeps the number on its side of every such midpoint.
//!
//! ```llvm
//! %r = sitofp i32 %x to bfloat
//! ; becomes
//! ...
//! %exact = sitofp i32 %x_rounded_to_odd to float
//! %r = fptrunc float %exact to bfloat
//! ```

use gpupasses_bridge::ir::{FastMath, Instruction, Opcode};
use gpupasses_routines::conversion::{double_to_odd_single, int_to_odd_single};
use gpupasses_routines::integer::{Sign, WORD};
use gpupasses_routines::numbers::Format;

use crate::emit::{Float, Int};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::formats::format_of;

register! {
    name: c"gpu-fix-double-rounding",
    summary: "Round once in the conversions to half and bfloat that the back end rounds twice",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

enum Source {
    Integer(Sign),
    Double,
}

fn run(cx: &Cx) -> bool {
    cx.rewrite(
        |old| rounded_twice(cx, old),
        |old, (source, to)| {
            let odd = match source {
                Source::Integer(sign) => {
                    int_to_odd_single(sign, Int::new(cx.builder, old.operand(0)))
                }
                Source::Double => double_to_odd_single(Float::new(cx.builder, old.operand(0))),
            };
            odd.to(to).value
        },
    )
}

fn rounded_twice<'c>(cx: &Cx<'c>, conversion: Instruction<'c>) -> Option<(Source, Format)> {
    let source = match conversion.opcode()? {
        Opcode::SIToFP => Source::Integer(Sign::Signed),
        Opcode::UIToFP => Source::Integer(Sign::Unsigned),
        Opcode::FPTrunc => Source::Double,
        _ => return None,
    };
    let (from, ty) = (conversion.operand(0).ty(), conversion.ty());
    let to = format_of(ty).filter(|to| to.bits() == 16 && ty.has_fixed_size())?;
    let target = cx.target(conversion.function());
    let is_faulty = match source {
        // An integer that `float` must round is infinite as a `half`. Those wider than a word are
        // left to `gpu-expand-wide-int`.
        Source::Integer(_) => {
            let exact_bits = Format::Single.fraction_bits() + 1;
            to == Format::BFloat
                && (exact_bits + 1..=WORD).contains(&from.int_bits()?)
                && !target.converts_integers_to_bfloat()
        }
        Source::Double => {
            format_of(from) == Some(Format::Double)
                && !conversion.fast_math().contains(FastMath::APPROXIMATE)
                && !target.narrows_double(to, ty.lanes().is_some())
        }
    };
    is_faulty.then_some((source, to))
}
