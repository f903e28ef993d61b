//! Corrects the results that AMD's library, OCML, gets wrong. It is right on all other operands,
//! and a version without these faults loses nothing.

use super::angle_reduction::{Grid, reduce_large};
use super::{Function, Library};
use crate::numbers::{Float, Format};

/// Below this, `tgamma` on `float` leaves its bound.
const LEAST_GAMMA_OPERAND: f64 = -6.0;
/// OCML's reduction of a large `double` angle has an absolute error near 2^-104. A remainder below
/// this size is computed again, and is its own sine and tangent.
const TINY_REMAINDER: f64 = 1.0 / (1_u64 << 40) as f64;
/// A smaller angle is not that near to a multiple of π/2 other than 0, or is reduced exactly enough.
const LARGE_ANGLE: f64 = (1_u64 << 30) as f64;

/// Takes the operand and OCML's result, and returns the right result.
type Correction<M> = fn(Float<M>, Float<M>) -> Float<M>;

/// The correction of result number `index` of `function`, if it needs one.
pub fn ocml_correction<M: Library>(
    function: Function,
    format: Format,
    index: usize,
) -> Option<Correction<M>> {
    use Function::*;
    Some(match (function, index, format) {
        (Expm1 | Log1p, ..) => |x, result| result.with_sign_of(x),
        (J1, ..) => |x, result| x.abs().lt(1.0).select(result.with_sign_of(x), result),
        (SinPi | SinCosPi, 0, _) => {
            |x, result| result.eq(0.0).select(result.with_sign_of(x), result)
        }
        (CosPi, ..) | (SinCosPi, 1, _) => |_, result| result + 0.0,
        (Tgamma, _, Format::Single) => gamma_in_double,
        (Sin | SinCos, 0, Format::Double) => |x, result| sine_near_zero(x, result, 0),
        (Cos, _, Format::Double) | (SinCos, 1, Format::Double) => {
            |x, result| sine_near_zero(x, result, 1)
        }
        (Tan, _, Format::Double) => tangent_near_zero_or_pole,
        _ => return None,
    })
}

fn gamma_in_double<M: Library>(x: Float<M>, result: Float<M>) -> Float<M> {
    let in_double = || x.to(Format::Double).call(Function::Tgamma).to(x.format());
    x.lt(LEAST_GAMMA_OPERAND).if_else(in_double, || result)
}

/// `result` is the sine of `x` plus that many right angles.
fn sine_near_zero<M: Library>(x: Float<M>, result: Float<M>, right_angles: i32) -> Float<M> {
    let again = || {
        let (remainder, quadrant) = reduce_large(x, Grid::RightAngles);
        remainder.negate_by_bit(quadrant + right_angles, 1)
    };
    (x.abs().ge(LARGE_ANGLE) & result.abs().lt(TINY_REMAINDER)).if_else(again, || result)
}

fn tangent_near_zero_or_pole<M: Library>(x: Float<M>, result: Float<M>) -> Float<M> {
    let again = || {
        let (remainder, quadrant) = reduce_large(x, Grid::RightAngles);
        quadrant.has_bit(0).select(x.like(-1.0) / remainder, remainder)
    };
    let is_near = result.abs().lt(TINY_REMAINDER) | result.abs().gt(1.0 / TINY_REMAINDER);
    (x.abs().ge(LARGE_ANGLE) & is_near).if_else(again, || result)
}
