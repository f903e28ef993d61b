//! The numbers that lie closest to multiples of π/2, where argument reduction cancels most.

use gpupasses_routines::host::Number;
use gpupasses_routines::numbers::Format;
use num_bigint::BigInt;

/// Bits of fraction in the fixed-point numbers here.
const PRECISION: i32 = 1400;

/// atan(1/`n`), by its Taylor series.
fn arccot(n: i32) -> BigInt {
    let first = (BigInt::from(1) << PRECISION) / n;
    let powers = std::iter::successors(Some(first), |power| Some(power / -(n * n)));
    powers.take_while(|power| power.bits() > 0).zip(0..).map(|(power, k)| power / (2 * k + 1)).sum()
}

/// For each exponent e, m · 2^e is closest to a multiple of π/2 where m is the denominator of a
/// convergent of 2^e / (π/2). These are the last three whose m fits in the significand.
pub fn hard_angles(format: Format) -> Vec<Number> {
    let half_pi: BigInt = 8 * arccot(5) - 2 * arccot(239);
    let precision = format.fraction_bits() as i32 + 1;
    let mut angles = Vec::new();
    for exponent in 1 - precision..=format.bias() + 1 - precision {
        let mut divisor = (BigInt::from(1) << (PRECISION + exponent)) % &half_pi;
        let mut dividend = half_pi.clone();
        let mut denominators = vec![0, 1];
        while let [.., before, last] = denominators[..] {
            match u64::try_from(&dividend / &divisor * last + before) {
                Ok(next) if next < 1 << precision => denominators.push(next),
                _ => break,
            }
            (divisor, dividend) = (dividend % &divisor, divisor);
        }
        let angle = |&m: &u64| Number::float(format, m as f64 * 2_f64.powi(exponent));
        angles.extend(denominators.iter().rev().take(3).map(angle));
    }
    angles
}

#[test]
fn include_the_worst_case_of_double() {
    let worst = Number::float(Format::Double, 6381956970095103.0 * 2_f64.powi(797));
    assert!(hard_angles(Format::Double).contains(&worst));
}
