//! `amdgpu-fix-short-division`: AMDGPU divides in fewer bits if both operands have many sign bits.
//! With [`Fault::ShortUnsignedDivision`] it does so for unsigned operands too, where those bits may
//! be ones. An `xor` with a zero that LLVM does not know hides the dividend's sign bits.
//!
//! ```llvm
//! %n = sext i16 %x to i32
//! %q = udiv i32 %n, %short
//! ; becomes
//! %n = sext i16 %x to i32
//! %0 = xor i32 %n, %unknown_zero
//! %q = udiv i32 %0, %short
//! ```

use gpupasses_bridge::ir::{Builder, Instruction, Opcode, Value};
use gpupasses_routines::numbers::Format;

use crate::emit::{Int, opaque};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;

register! {
    name: c"amdgpu-fix-short-division",
    summary: "Keep an unsigned division of sign-extended numbers at its full width",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for function in cx.functions().into_iter().filter(|_| cx.gpu.has(Fault::ShortUnsignedDivision))
    {
        let divisions: Vec<_> = function.instructions().filter(|&each| may_shrink(each)).collect();
        if divisions.is_empty() {
            continue;
        }
        let queries: Vec<_> =
            divisions.iter().flat_map(|&at| [(at.operand(0), at), (at.operand(1), at)]).collect();
        let known = cx.host.known_bits(function, &queries);
        for (&division, operands) in divisions.iter().zip(known.chunks(2)) {
            let operands = operands.iter().flatten();
            let are_short = operands.clone().all(|bits| bits.sign_bits > 1);
            if are_short && operands.clone().any(|bits| bits.leading_zeros == 0) {
                let builder = cx.builder;
                let hidden = builder.before(division, || hide(builder, division.operand(0)));
                division.set_operand(0, hidden);
                changed = true;
            }
        }
    }
    changed
}

/// The back end extends narrower operands with zeros.
fn may_shrink(instruction: Instruction) -> bool {
    let ty = instruction.ty();
    (instruction.is(Opcode::UDiv) || instruction.is(Opcode::URem))
        && matches!(ty.int_bits(), Some(32 | 64))
        && ty.has_fixed_size()
}

fn hide<'c>(builder: Builder<'c>, dividend: Value<'c>) -> Value<'c> {
    let is_wide = dividend.ty().int_bits() == Some(64);
    let zero =
        opaque::sign_bit(builder, if is_wide { Format::Double } else { Format::Single }) << 1;
    builder.each_lane(dividend.ty().lanes(), &[dividend], |lane| {
        vec![(Int::new(builder, lane[0]) ^ zero).value]
    })[0]
}
