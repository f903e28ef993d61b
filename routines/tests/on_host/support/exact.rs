//! A reference value, its rounding and the distance from it. None of this uses the host machine's
//! own encoding of numbers.

use gpupasses_routines::conversion::Rounding;
use gpupasses_routines::host::{Number, Word};
use gpupasses_routines::numbers::{Format, Type};
use num_bigint::{BigInt, Sign};

/// The exponent of infinity, and the negated exponent of zero.
const BEYOND_RANGE: i32 = 1 << 20;

/// A floating-point number with 128 bits of significand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exact {
    pub is_negative: bool,
    pub is_nan: bool,
    /// That of the significand's top bit, which is set unless the number is zero.
    pub exponent: i32,
    pub significand: u128,
}

impl Exact {
    /// ± `integer` · 2^`scale`.
    fn finite(is_negative: bool, integer: u128, scale: i32) -> Self {
        let exponent = integer.checked_ilog2().map_or(-BEYOND_RANGE, |top| top as i32 + scale);
        let significand = integer.unbounded_shl(integer.leading_zeros());
        Self { is_negative, is_nan: false, exponent, significand }
    }

    /// Reads an IEEE 754 number that is `width` bits wide.
    pub fn decode(bits: u128, width: u32, fraction_bits: u32) -> Self {
        let (is_negative, leading_one) = (bits >> (width - 1) == 1, 1 << fraction_bits);
        let top_field = (1 << (width - fraction_bits - 1)) - 1;
        let (field, fraction) = ((bits >> fraction_bits) as i32 & top_field, bits % leading_one);
        let scale = field.max(1) - top_field / 2 - fraction_bits as i32;
        match field {
            0 => Self::finite(is_negative, fraction, scale),
            _ if field < top_field => Self::finite(is_negative, leading_one + fraction, scale),
            _ => Self { is_nan: fraction != 0, ..Self::finite(is_negative, 1, BEYOND_RANGE) },
        }
    }

    pub fn is_zero(self) -> bool {
        self.significand == 0
    }

    pub fn is_finite(self) -> bool {
        self.exponent != BEYOND_RANGE
    }

    /// Whether both are NaN, or are equal and have one sign.
    pub fn is_same(self, other: Self) -> bool {
        self == other || (self.is_nan && other.is_nan)
    }

    pub fn nearest(self, format: Format) -> Number {
        self.round(format, Rounding::NearestEven)
    }

    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.nearest(Format::Double).to_bits() as u64)
    }

    /// This times 2^`scale`, rounded toward zero. Infinity becomes an integer far beyond any
    /// format, and NaN becomes 0.
    pub fn truncated(self, scale: i32) -> BigInt {
        let exponent = self.exponent + scale;
        if self.is_nan || exponent < 0 {
            return BigInt::ZERO;
        }
        let magnitude: BigInt = BigInt::from(self.significand) << exponent.min(4000) >> 127;
        if self.is_negative { -magnitude } else { magnitude }
    }

    pub fn round(self, format: Format, rounding: Rounding) -> Number {
        const HALF: u64 = 1 << 63;
        let (below, rest) = self.truncate(format);
        let grows = match rounding {
            Rounding::NearestEven => rest > HALF || (rest == HALF && below % 2 == 1),
            Rounding::NearestAway => rest >= HALF,
            Rounding::TowardZero => false,
            Rounding::Upward => rest > 0 && !self.is_negative,
            Rounding::Downward => rest > 0 && self.is_negative,
        };
        let sign = u64::from(self.is_negative) << (format.bits() - 1);
        Number::from_bits(Type::Float(format), (sign | (below + u64::from(grows))).into())
    }

    /// The bits of the magnitude rounded toward zero, and what that drops in 2^-64 ULP, rounded to
    /// odd.
    fn truncate(self, format: Format) -> (u64, u64) {
        let (infinity, fraction_bits) = (format.infinity_bits(), format.fraction_bits());
        if !self.is_finite() {
            return (infinity | u64::from(self.is_nan) << (fraction_bits - 1), 0);
        } else if self.exponent > format.bias() {
            return (infinity - 1, u64::MAX);
        }
        let binade = self.binade(format);
        let shift = 63 - fraction_bits + (binade - self.exponent) as u32;
        let kept = self.significand.unbounded_shr(shift);
        let sticky = u64::from(kept.unbounded_shl(shift) != self.significand);
        let field = ((binade + format.bias() - 1) as u64) << fraction_bits;
        (field + (kept >> 64) as u64, kept as u64 | sticky)
    }

    fn binade(self, format: Format) -> i32 {
        self.exponent.clamp(1 - format.bias(), format.bias())
    }

    /// How far `other` lies from this, in ULP of `scale`. Neither is NaN. Whatever overflows
    /// `format` counts as the power of two at which that begins.
    pub fn distance(self, other: Self, format: Format, scale: Self) -> f64 {
        let unit = scale.binade(format) - format.fraction_bits() as i32;
        let in_units = |number: Self| {
            let (exponent, significand) = match number.exponent > format.bias() {
                true => (format.bias() + 1, 1 << 127),
                false => (number.exponent, number.significand),
            };
            let weight = 2_f64.powi((exponent - unit).clamp(-800, 800) - 127);
            let low = significand % (1 << 75);
            let weight = if number.is_negative { -weight } else { weight };
            [significand - low, low].map(|part| part as f64 * weight)
        };
        let ([high, low], [other_high, other_low]) = (in_units(self), in_units(other));
        ((high - other_high) + (low - other_low)).abs()
    }
}

impl From<f64> for Exact {
    fn from(x: f64) -> Self {
        Self::decode(x.to_bits().into(), 64, 52)
    }
}

impl<W: Word> From<Number<W>> for Exact {
    fn from(x: Number<W>) -> Self {
        let format = x.format().expect("a floating-point number");
        Self::decode(x.to_bits().low_bits(), format.bits(), format.fraction_bits())
    }
}

/// Rounds to odd, so that a later rounding is the only one that counts.
impl From<&BigInt> for Exact {
    fn from(integer: &BigInt) -> Self {
        let dropped = integer.bits().saturating_sub(128);
        let kept = u128::try_from(integer.magnitude() >> dropped).unwrap();
        let sticky = integer.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        Self::finite(integer.sign() == Sign::Minus, kept | u128::from(sticky), dropped as i32)
    }
}

#[test]
fn rounds_as_the_processor_does() {
    let mut rng = super::samples::generator();
    for _ in 0..100_000 {
        let x = super::samples::near_tie(&mut rng, Format::Double, Format::Single).to_f64();
        assert_eq!(Exact::from(x).to_f64().to_bits(), x.to_bits());
        assert_eq!(Exact::from(x).nearest(Format::Single).to_bits(), (x as f32).to_bits().into());
    }
}

#[test]
fn measures_distance_in_ulp() {
    let distance = |exact: f64, x: f64| {
        Exact::from(exact).distance(x.into(), Format::Half, Exact::from(exact))
    };
    assert_eq!(distance(1.0, 1.0 - 1.0 / 2048.0), 0.5);
    assert_eq!(distance(-2049.5, -2048.0), 0.75);
    assert_eq!(distance(2_f64.powi(-24), -2_f64.powi(-24)), 2.0);
    assert_eq!(distance(65504.0, f64::INFINITY), 1.0);
    assert_eq!(distance(1e9, f64::INFINITY), 0.0);
}
