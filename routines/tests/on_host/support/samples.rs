//! Floating-point operands that are special, random, or close to where results are hard to get.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, LN_2, LOG10_2, SQRT_2};

use fastrand::Rng;
use gpupasses_routines::host::Number;
use gpupasses_routines::numbers::{Format, Type};

/// Every run draws the same operands.
pub fn generator() -> Rng {
    Rng::with_seed(1)
}

pub fn with_bits(format: Format, bits: u64) -> Number {
    Number::from_bits(Type::Float(format), bits.into())
}

pub fn rounded(format: Format, x: f64) -> f64 {
    <Number>::float(format, x).to_f64()
}

/// All 65,536 numbers of a 16-bit format.
pub fn all(format: Format) -> impl Iterator<Item = Number> {
    assert_eq!(format.bits(), 16);
    (0..1 << 16).map(move |bits| with_bits(format, bits))
}

pub fn negated(x: Number) -> Number {
    let format = x.format().unwrap();
    with_bits(format, x.to_bits() as u64 ^ 1 << (format.bits() - 1))
}

fn either_sign(rng: &mut Rng, x: Number) -> Number {
    if rng.bool() { negated(x) } else { x }
}

/// The number that lies `steps` further from zero, between zero and infinity.
pub fn stepped(x: Number, steps: i64) -> Number {
    let format = x.format().unwrap();
    let (bits, sign_bit) = (x.to_bits() as u64, 1 << (format.bits() - 1));
    let magnitude = (bits & !sign_bit).saturating_add_signed(steps).min(format.infinity_bits());
    with_bits(format, bits & sign_bit | magnitude)
}

/// Zeros, infinities, NaNs, the ends of the ranges, and where integers change their parity.
pub fn special(format: Format) -> Vec<Number> {
    let (infinity, normal) = (format.infinity_bits(), 1 << format.fraction_bits());
    let patterns =
        [0, 1, normal - 1, normal, infinity - 1, infinity, infinity + 1, infinity + normal / 2];
    let whole = normal as f64;
    let numbers = [0.5, 1.0, 1.5, 2.0, 2.5, 3.0, whole - 0.5, 2.0 * whole - 1.0, 2.0 * whole];
    let neighbours = [(0.5, -1), (1.0, -1), (1.0, 1)];
    (patterns.into_iter().map(|bits| with_bits(format, bits)))
        .chain(numbers.map(|x| Number::float(format, x)))
        .chain(neighbours.map(|(x, steps)| stepped(Number::float(format, x), steps)))
        .flat_map(|x| [x, negated(x)])
        .collect()
}

/// Every way to take one item from each list.
pub fn combinations<T: Copy>(lists: &[Vec<T>]) -> Vec<Vec<T>> {
    lists.iter().fold(vec![vec![]], |starts, list| {
        let extend = |start: &[T], item| [start, &[item]].concat();
        starts.iter().flat_map(|start| list.iter().map(move |&item| extend(start, item))).collect()
    })
}

/// For each exponent, subnormal ones too: the power of two, its neighbours and a random number, in
/// both signs.
pub fn every_exponent(rng: &mut Rng, format: Format) -> Vec<Number> {
    let normal = 1 << format.fraction_bits();
    let subnormal = (0..format.fraction_bits()).map(|bit| 1 << bit);
    let powers = subnormal.chain((normal..format.infinity_bits()).step_by(normal as usize));
    powers
        .flat_map(|power| [power - 1, power, power + 1, power + rng.u64(..power.min(normal))])
        .flat_map(|bits| [with_bits(format, bits), negated(with_bits(format, bits))])
        .collect()
}

pub fn uniform(rng: &mut Rng, (low, high): (f64, f64)) -> f64 {
    low + (high - low) * rng.f64()
}

/// A number whose bits are random from the sign down.
pub fn anywhere(rng: &mut Rng, format: Format) -> Number {
    let magnitude = with_bits(format, rng.u64(..format.infinity_bits()));
    either_sign(rng, magnitude)
}

/// A number between 2^-`exponent` and 2^`exponent` in size, with a uniform logarithm.
pub fn within_exponent(rng: &mut Rng, format: Format, exponent: i32) -> Number {
    let magnitude = (1.0 + rng.f64()) * 2_f64.powi(rng.i32(-exponent..exponent));
    either_sign(rng, Number::float(format, magnitude))
}

/// `x` itself, a neighbour, or a number that shares any count of leading bits with it.
pub fn near(rng: &mut Rng, format: Format, x: f64) -> Number {
    let reach = 1 << rng.u32(..format.fraction_bits());
    stepped(Number::float(format, x), rng.i64(-reach..=reach))
}

/// A number near one where functions have a zero or a pole or overflow, or routines change method.
pub fn near_landmark(rng: &mut Rng, format: Format) -> Number {
    let (top, precision) = (f64::from(format.bias()), f64::from(format.fraction_bits() + 1));
    let range_ends = [top + 1.0, top + 2.0, top - 1.0, top + precision - 1.0, precision / 2.0];
    let multiple_bits = rng.u32(1..format.fraction_bits());
    let landmark = match rng.u8(..6) {
        0 => 1.0,
        1 => rng.choice([1.0, SQRT_2]).unwrap() * 2_f64.powi(rng.i32(-6..6)),
        2 => f64::from(rng.u8(1..80)) * rng.choice([0.5, LN_2 / 4.0, FRAC_PI_4]).unwrap(),
        3 => rng.choice(range_ends).unwrap() * rng.choice([1.0, LN_2, LOG10_2]).unwrap(),
        4 => rng.u64(1..1 << multiple_bits) as f64 * 0.5,
        _ => rng.u64(1..1 << multiple_bits) as f64 * FRAC_PI_2,
    };
    let magnitude = near(rng, format, landmark);
    either_sign(rng, magnitude)
}

/// A number of the `wide` format on or near a number of the `narrow` one, or the midpoint of two.
pub fn near_tie(rng: &mut Rng, wide: Format, narrow: Format) -> Number {
    let below = anywhere(rng, narrow);
    let ulp = match stepped(below, 1).to_f64() {
        above if above.is_finite() => above - below.to_f64(),
        _ => below.to_f64() - stepped(below, -1).to_f64(),
    };
    let target = below.to_f64() + ulp * rng.choice([0.0, 0.5, 0.5]).unwrap();
    match rng.bool() {
        true => stepped(Number::float(wide, target), rng.i64(-1..=1)),
        false => near(rng, wide, target),
    }
}
