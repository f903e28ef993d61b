//! `pow` whose exponent is a known, small multiple of ¼: an integer power by repeated squaring,
//! times square roots. A negative exponent starts from the reciprocal. There is no branch, and no
//! partial product overflows or underflows unless the result does.
//!
//! Errors are counted in roundings: relative errors of 2^-24, or 2^-53, each worth up to 1 ULP.
//! Where plain products would exceed `pow`'s bound, each carries its rounding error along.

use super::{Function, Library, Tier};
use crate::numbers::{Float, Format, Hardware, hardware};

/// Beyond this the general routine is about as short.
const LARGEST_EXPONENT: f64 = 32.0;

/// How to compute one power.
#[derive(Clone, Copy)]
pub struct ConstantPower {
    is_negative: bool,
    whole: u32,
    quarters: u32,
    /// Whether the reciprocal and the roots are the hardware's approximations.
    approximates: bool,
    compensates: bool,
}

/// A number, and what it lacks of the intended value.
#[derive(Clone, Copy)]
struct Factor<M: Hardware> {
    value: Float<M>,
    error: Option<Float<M>>,
}

impl ConstantPower {
    /// `None` if the exponent is not of this kind. `format` is `float` or `double`.
    pub fn new(
        exponent: f64,
        format: Format,
        has_approximations: bool,
        flushes: bool,
    ) -> Option<Self> {
        let size = exponent.abs();
        if (4.0 * size).fract() != 0.0 || size > LARGEST_EXPONENT || size == 0.0 || size == 1.0 {
            return None;
        }
        let (whole, quarters) = (size as u32, (4.0 * size.fract()) as u32);
        // The approximations are exact at 1, as C requires of `pow`; gpu-tests checks that.
        let has_formula =
            if whole > 0 { quarters < 3 } else { [0.25, -0.25, 0.75].contains(&exponent) };
        let approximates = has_approximations && format == Format::Single && has_formula;
        let plain =
            Self { is_negative: exponent < 0.0, whole, quarters, approximates, compensates: false };
        let properties = Function::Pow.accurate_routine(Tier::Tuned, format)?;
        let compensates =
            !(approximates && whole == 0) && plain.roundings() + 0.5 > properties.error_bound;
        // The errors of small products are subnormal.
        (!(compensates && flushes)).then_some(Self { compensates, ..plain })
    }

    /// The error of the plain products, before the last of them is rounded.
    fn roundings(self) -> f64 {
        let step = if self.approximates { 2.15 } else { 1.0 };
        let (whole, fraction) = (f64::from(self.whole), f64::from(self.quarters) / 4.0);
        let reciprocal = if self.is_negative { step * (whole + fraction) } else { 0.0 };
        let (roots, factors) = match self.quarters {
            0 => (0.0, 0.0),
            1 => (1.5 * step, 1.0),
            2 => (step, 1.0),
            _ => (2.5 * step, 2.0),
        };
        reciprocal + roots + (whole + factors - 2.0).max(0.0)
    }

    pub fn of<M: Hardware + Library>(self, x: Float<M>) -> Float<M> {
        if self.quarters == 0 {
            return self.product(x);
        }
        let is_undefined = x.lt(0.0) & x.gt(f64::NEG_INFINITY);
        let power = match self.whole {
            0 if self.approximates => self.by_approximate_roots(x.abs()),
            0 if self.is_negative => self.reciprocal_of_roots(x.abs()),
            _ => self.product(x.abs()),
        };
        is_undefined.select(x.like(f64::NAN), power)
    }

    /// The powers ¼, -¼ and ¾, within 3.7 roundings. The instructions flush, so a subnormal `x` is
    /// scaled.
    fn by_approximate_roots<M: Hardware>(self, x: Float<M>) -> Float<M> {
        let is_subnormal = x.lt(x.smallest_normal());
        let root = hardware::root(is_subnormal.select(x * 2_f64.powi(32), x));
        let (fourth, scale) = match self.is_negative || self.quarters == 3 {
            true => (hardware::reciprocal_root(root), 256.0),
            false => (hardware::root(root), 1.0 / 256.0),
        };
        let fourth = is_subnormal.select(fourth * scale, fourth);
        match self.quarters {
            3 => (x.eq(0.0) | x.is_infinite()).select(x, x * fourth),
            _ => fourth,
        }
    }

    /// The reciprocal of a subnormal number overflows, and these powers of it do not.
    fn reciprocal_of_roots<M: Hardware + Library>(self, x: Float<M>) -> Float<M> {
        let root = x.call(Function::Sqrt);
        match self.quarters {
            1 => x.like(1.0) / root.call(Function::Sqrt),
            2 => x.like(1.0) / root,
            _ => {
                let at_an_end = x.eq(0.0).select(x.like(f64::INFINITY), x.like(0.0));
                (x.eq(0.0) | x.is_infinite()).select(at_an_end, root.call(Function::Sqrt) / x)
            }
        }
    }

    /// The approximations flush, which matters only where a power beyond ±1 is 0 or infinite anyway.
    fn product<M: Hardware + Library>(self, x: Float<M>) -> Float<M> {
        let value = match (self.is_negative, self.approximates) {
            (false, _) => x,
            (true, false) => x.like(1.0) / x,
            (true, true) => hardware::reciprocal(x),
        };
        let relative_error = (self.is_negative && self.compensates).then(|| (-x).fma(value, 1.0));
        let base = Factor { value, error: relative_error.map(|error| error * value) };

        // `None` is a squaring. The exponent's bits are taken from the highest down.
        let mut factors = Vec::new();
        if self.whole > 0 {
            factors.push(Some(base));
            for bit in (0..self.whole.ilog2()).rev() {
                factors.push(None);
                factors.extend((self.whole >> bit & 1 == 1).then_some(Some(base)));
            }
        }
        factors.extend(self.roots(x, value, relative_error).into_iter().map(Some));

        let first = factors[0].expect("a squaring is never first");
        let Some((last, middle)) = factors[1..].split_last() else { return first.value };
        let rest = middle
            .iter()
            .fold(first, |power, factor| power.times(factor.unwrap_or(power), self.compensates));
        rest.rounded_product(last.unwrap_or(rest))
    }

    /// The factors of the fractional power of `base`, which is `x` or its reciprocal.
    fn roots<M: Hardware + Library>(
        self,
        x: Float<M>,
        base: Float<M>,
        error_of_base: Option<Float<M>>,
    ) -> Vec<Factor<M>> {
        let plain = |value| Factor { value, error: None };
        if self.quarters == 0 {
            return Vec::new();
        }
        if self.approximates {
            let inner = if self.quarters == 1 { hardware::root(x) } else { x };
            let outer = if self.is_negative { hardware::reciprocal_root } else { hardware::root };
            return vec![plain(outer(inner))];
        }
        let root = base.call(Function::Sqrt);
        let value = if self.quarters == 1 { root.call(Function::Sqrt) } else { root };
        let fraction = f64::from(self.quarters) / 4.0;
        let error = error_of_base.map(|error| error * fraction * value);
        if self.quarters < 3 {
            return vec![Factor { value, error }];
        }
        // The fourth root q lacks (root - q²) / 2q. Times root, that is (root - q²) / 2 times q.
        let fourth = root.call(Function::Sqrt);
        let error = self
            .compensates
            .then(|| (-fourth).fma(fourth, root).fma(0.5, error.unwrap_or(x.like(0.0))));
        vec![Factor { value, error }, plain(fourth)]
    }
}

impl<M: Hardware> Factor<M> {
    /// What the factors' errors add to `start`, to first order.
    fn cross_terms(self, other: Self, start: Option<Float<M>>) -> Option<Float<M>> {
        let terms = [(self.error, other.value), (other.error, self.value)];
        terms.into_iter().fold(start, |sum, (error, value)| match (sum, error) {
            (Some(sum), Some(error)) => Some(error.fma(value, sum)),
            _ => sum.or(error.map(|error| error * value)),
        })
    }

    fn times(self, other: Self, compensates: bool) -> Self {
        let value = self.value * other.value;
        let rounding = compensates.then(|| self.value.fma(other.value, -value));
        Self { value, error: self.cross_terms(other, rounding) }
    }

    fn rounded_product(self, other: Self) -> Float<M> {
        let plain = self.value * other.value;
        self.cross_terms(other, None).map_or(plain, |error| {
            // False for a zero, whose sign the sum would lose, and after an overflow.
            error.abs().lt(plain.abs()).select(self.value.fma(other.value, error), plain)
        })
    }
}
