//! The overflow check of a signed product, through the unsigned one that every back end has.

use super::Sign;
use crate::numbers::{Bool, Int, Machine};

pub fn signed_product<M: Machine>(a: Int<M>, b: Int<M>) -> (Int<M>, Bool<M>) {
    let (magnitude, wraps) = a.magnitude().overflowing_mul(b.magnitude());
    let is_negative = (a ^ b).slt(0);
    let (least, greatest) = Sign::Signed.limits(a);
    let overflows = wraps | magnitude.ugt(is_negative.select(least, greatest));
    (is_negative.select(-magnitude, magnitude), overflows)
}
