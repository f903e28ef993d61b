//! `amdgpu-fix-leading-zeros`: with [`Fault::NarrowLeadingZeros`], AMDGPU counts 32 leading zeros in
//! an `i8` that is 0, and before GFX8 in an `i16` too. This pass counts in a word, with a bit set
//! just below the number.
//!
//! ```llvm
//! %r = call i8 @llvm.ctlz.i8(i8 %x, i1 false)
//! ; becomes
//! %0 = zext i8 %x to i32
//! %1 = shl i32 %0, 24
//! %2 = or i32 %1, 8388608
//! %3 = call i32 @llvm.ctlz.i32(i32 %2, i1 true)
//! %r = trunc i32 %3 to i8
//! ```

use crate::emit::Int;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;

register! {
    name: c"amdgpu-fix-leading-zeros",
    summary: "Count the leading zeros of a short integer in a word, where AMDGPU miscounts those of 0",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

const FIRST_GENERATION_WITH_I16: u32 = 8;

fn run(cx: &Cx) -> bool {
    cx.gpu.has(Fault::NarrowLeadingZeros)
        && cx.rewrite_intrinsics(
            |name| name == "llvm.ctlz",
            |call| {
                let has_i16 = cx.target(call.function()).generation() >= FIRST_GENERATION_WITH_I16;
                let is_defined_for_zero = call.operand(1).is_zero() && call.ty().has_fixed_size();
                let bits = call.ty().int_bits()?;
                (is_defined_for_zero && (bits == 8 || (bits == 16 && !has_i16))).then_some(bits)
            },
            |call, bits| {
                let word = Int::new(cx.builder, call.operand(0)).resize_unsigned(32) << (32 - bits);
                (word | (1_u32 << (31 - bits))).leading_zeros().resize_unsigned(bits).value
            },
        )
}
