//! The overflow check of a signed product, through the unsigned one that every back end has.

use super::Sign;
use crate::emit::{Bool, Int};

pub fn signed_product<'c>(a: Int<'c>, b: Int<'c>) -> (Int<'c>, Bool<'c>) {
    let builder = a.builder;
    let magnitudes = [a.magnitude().value, b.magnitude().value];
    let checked = builder.intrinsic("llvm.umul.with.overflow", &[a.ty()], &magnitudes);
    let magnitude = Int::new(builder, builder.field(checked, 0));
    let wraps = Bool::new(builder, builder.field(checked, 1));

    let is_negative = (a ^ b).slt(0);
    let (least, greatest) = Sign::Signed.limits(a);
    let overflows = wraps | magnitude.ugt(is_negative.select(least, greatest));
    (is_negative.select(-magnitude, magnitude), overflows)
}
