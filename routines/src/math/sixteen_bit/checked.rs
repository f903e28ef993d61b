//! A 16-bit function that is correctly rounded by construction, with Ziv's strategy: the `float`
//! function and, where its error leaves the rounding in doubt, the `double` one.

use crate::conversion::double_to_odd_single;
use crate::math::{Function, Library, Tier, bessel};
use crate::numbers::Format::{self, Double, Single};
use crate::numbers::{Bool, Float};

/// Any function of one operand.
pub fn checked<M: Library>(x: Float<M>, function: Function, format: Format) -> Float<M> {
    let estimate = x.call(function);
    let routine = function.accurate_routine(Tier::Portable, Single).expect("a float routine");
    // A midpoint is itself a `float`, and so a whole number of ULP from the estimate.
    let is_near = is_near_midpoint(estimate, format, routine.error_bound as u32);
    // Here the error is only absolutely small.
    let is_in_doubt = match function {
        Function::Lgamma => is_near | x.lt(0.0),
        _ if function.row().is_absolute_near_zeros => is_near | x.reaches(bessel::FAR),
        _ => is_near,
    };
    is_in_doubt.if_rare(|| double_to_odd_single(x.to(Double).call(function)), || estimate)
}

/// True if a midpoint of two numbers of `format` lies within so many `float`s of `y`.
fn is_near_midpoint<M: Library>(y: Float<M>, format: Format, distance: u32) -> Bool<M> {
    // A subnormal `half` has the spacing of the least normal ones.
    let least_normal = 2_f64.powi(1 - format.bias());
    let aligned = match format {
        Format::Half => y.abs().lt(least_normal).select(y.abs() + least_normal, y),
        _ => y,
    };
    // The bits that rounding drops, moved to the top of a word. A midpoint has only the first set.
    let kept = 32 - (Single.fraction_bits() - format.fraction_bits());
    let margin = distance << kept;
    ((aligned.to_bits() << kept) + ((1 << 31) + margin)).ule(2 * margin)
}
