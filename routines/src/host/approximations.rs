//! Stand-ins for the approximation instructions. They have the instructions' special cases and, if
//! asked, their full stated error, but not their exact bits.

use super::{Host, Number, Word};
use crate::math::Tier;
use crate::numbers::{Approximation, Format, Hardware};

impl<W: Word> Hardware for &Host<W> {
    fn may_approximate(self) -> bool {
        self.tier != Tier::Portable
    }

    fn approximate(self, approximation: Approximation, x: Number<W>) -> Number<W> {
        use Approximation::*;
        let format = x.format().expect("a floating-point number");
        let keeps_subnormals = format == Format::Half
            || matches!(approximation, Exp2WithSubnormals | Log2WithSubnormals | Tanh);
        let smallest_normal = 2_f64.powi(1 - format.bias());
        let flushed = |number: f64| match number.abs() < smallest_normal && !keeps_subnormals {
            true => 0_f64.copysign(number),
            false => number,
        };

        let operand = flushed(x.real());
        let exact = match approximation {
            Reciprocal => operand.recip(),
            ReciprocalRoot => operand.sqrt().recip(),
            Root => operand.sqrt(),
            Exp2 | Exp2WithSubnormals => operand.exp2(),
            Log2 | Log2WithSubnormals => operand.log2(),
            Sin => operand.sin(),
            Cos => operand.cos(),
            Tanh => operand.tanh(),
        };
        let is_special = operand == 0.0 || !operand.is_finite() || !exact.is_finite();
        // gpu-tests holds a GPU to this, on which cosh 0 and rsqrt 1 rest.
        let is_exact =
            matches!((approximation, operand), (Reciprocal, 0.5) | (ReciprocalRoot, 1.0));
        let result = if is_special || is_exact || exact == 0.0 {
            exact
        } else {
            let bound = approximation.error(format);
            let error = bound.absolute.max(bound.relative * exact.abs());
            round_within(format, exact, exact + self.skew * error)
        };
        Number::float(format, flushed(result)).poisoned_if(x.is_poison)
    }
}

/// The result nearest to `skewed` that is no further from `exact`, or else the one nearest to
/// `exact`. The result for a `double` has only a high word.
fn round_within(format: Format, exact: f64, skewed: f64) -> f64 {
    let fraction_bits = if format == Format::Double { 20 } else { format.fraction_bits() as i32 };
    let binade = f64::from_bits(skewed.to_bits() & Format::Double.infinity_bits());
    let ulp = binade.max(2_f64.powi(1 - format.bias())) * 2_f64.powi(-fraction_bits);
    let nearest = (exact / ulp).round_ties_even();
    let steps = if skewed > exact {
        (skewed / ulp).floor().max(nearest)
    } else {
        (skewed / ulp).ceil().min(nearest)
    };
    (if skewed == exact { nearest } else { steps }) * ulp
}
