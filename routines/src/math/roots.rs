//! `rsqrt`, `cbrt` and `hypot`, of any operands.

use crate::numbers::Format::{Double, Single};
use crate::numbers::{Float, Hardware};

/// Lifts a subnormal operand by an even power of two.
pub fn rsqrt<M: Hardware>(x: Float<M>) -> Float<M> {
    let lift = 2_f64.powi(x.by_width(12, 27));
    if !x.machine.may_approximate() {
        return x.reciprocal_root();
    }
    if x.format() == Single {
        let is_subnormal = x.abs().lt(x.smallest_normal());
        let result = is_subnormal.select(x * (lift * lift), x).reciprocal_root();
        return is_subnormal.select(result * lift, result);
    }
    let rare = || {
        let pole = x.eq(0.0).select(x.like(f64::INFINITY).with_sign_of(x), x.like(f64::NAN));
        let lifted = (x * (lift * lift)).reciprocal_root() * lift;
        x.gt(0.0).select(x.is_infinite().select(x.like(0.0), lifted), pole)
    };
    let usual = x.reciprocal_root();
    x.is_positive_normal().if_usual(|| usual, rare)
}

/// One step of Newton's method for ∛x, given about |x|^(-2/3) / 3. An exact cube gets its root.
fn improve_cube_root<M: Hardware>(root: Float<M>, x: Float<M>, slope: Float<M>) -> Float<M> {
    (root * root).fma(-root, x).fma(slope, root)
}

/// An estimate and one step. A tiny operand is lifted, so that the step's residual is normal.
pub fn cbrt_f32<M: Hardware>(x: Float<M>) -> Float<M> {
    let is_tiny = x.abs().lt(2_f64.powi(-96));
    let lifted = is_tiny.select(x * 2_f64.powi(54), x);
    let estimate = lifted.inverse_cube_root_squared();
    let root = improve_cube_root(lifted * estimate, lifted, estimate * (1.0 / 3.0));
    // Zeros and infinities are their own roots.
    (x + x).eq(x).select(x, is_tiny.select(root * 2_f64.powi(-18), root))
}

/// An estimate in `float` and two steps, on a significand between 1 and 8.
pub fn cbrt_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    let of_normal = |x: Float<M>| {
        // The bias is a multiple of 3.
        let thirds = (x.abs().high_word() >> x.exponent_shift()).udiv(3) - Double.bias() / 3;
        let m = x.abs().add_to_exponent(thirds * -3);
        // Moving bits is faster than converting.
        let rebias = (Double.bias() - Single.bias()) << x.exponent_shift();
        let single = ((m.high_word() - rebias) << 3).as_float(Single).inverse_cube_root_squared();
        let estimate = x.like(0.0).with_high_word(((single.to_bits() + 4) >> 3) + rebias);
        let slope = estimate * (1.0 / 3.0);
        let root = (0..2).fold(m * estimate, |root, _| improve_cube_root(root, m, slope));
        root.add_to_exponent(thirds).with_sign_of(x)
    };
    let rare = || {
        let is_subnormal = x.ne(0.0) & x.is_finite();
        is_subnormal.select(of_normal(x * 2_f64.powi(54)) * 2_f64.powi(-18), x)
    };
    let usual = of_normal(x);
    x.abs().is_positive_normal().if_usual(|| usual, rare)
}

/// √(x² + y²), again with scaled operands where that sum overflows or is close to underflow.
pub fn hypot<M: Hardware>(x: Float<M>, y: Float<M>) -> Float<M> {
    let sum_of_squares = |x: Float<M>, y: Float<M>| x.fma(x, y * y);
    let sum = sum_of_squares(x, y);
    let rare = || {
        let (is_small, factor) = (sum.lt(1.0), 2_f64.powi(x.by_width(100, 640)));
        let scale = x.either(is_small, factor, factor.recip());
        let scaled = sum_of_squares(x * scale, y * scale);
        let length = scaled.root_or_zero() * x.either(is_small, factor.recip(), factor);
        (x.is_infinite() | y.is_infinite()).select(x.like(f64::INFINITY), length)
    };
    let (usual, least) = (sum.root(), 2_f64.powi(x.by_width(-100, -960)));
    sum.is_within(least, f64::INFINITY).if_usual(|| usual, rare)
}
