//! The faster divisions agree with the host's own.

use std::cell::Cell;

use fastrand::Rng;
use gpupasses_routines::float_division;
use gpupasses_routines::host::{Host, Number};
use gpupasses_routines::integer::{Divided, Sign, divide_word};
use gpupasses_routines::numbers::{Float, Format, Int, formats};

use crate::support::samples;
use crate::support::wide::SIGNS;

/// Checks `n / d`, and says whether the routine did without its fallback.
#[track_caller]
fn check_quotient(n: Number, d: Number) -> bool {
    let (host, format): (Host, _) = (Host::default(), n.format().unwrap());
    let (x, y) = (n.to_f64(), d.to_f64());
    let exact = if format == Format::Double { x / y } else { (x as f32 / y as f32).into() };
    let is_fast = Cell::new(true);
    let divisor = float_division::Divisor::<&Host>::new(Float::new(&host, d));
    let got = divisor.divide(Float::new(&host, n), || {
        is_fast.set(false);
        Float::constant(&host, format, exact)
    });
    if is_fast.get() {
        assert_eq!(got.value.to_f64().to_bits(), exact.to_bits(), "{format:?} {x:e} / {y:e}");
        // The host cannot flush, so check that flushing would find nothing. The remainder is a
        // multiple of `granule`.
        let granule = x * 2_f64.powi(-2 * (format.fraction_bits() as i32 + 1));
        let is_normal = |value: &f64| value.abs() >= 2_f64.powi(1 - format.bias());
        assert!([y, y.recip()].iter().all(is_normal), "{x:e} / {y:e}");
        assert!(x == 0.0 || [exact / 2.0, granule].iter().all(is_normal), "{x:e} / {y:e}");
    }
    is_fast.get()
}

/// Significands whose quotient is as close to a midpoint as any with this divisor: for an odd m of
/// p + 1 bits, m·d differs by `distance` from n times a power of two.
fn near_midpoint(precision: u32, d: u64, distance: i64) -> impl Iterator<Item = u64> {
    // Each of Newton's steps doubles the right bits of the inverse modulo 2^64.
    let inverse = (0..5).fold(d, |x, _| x.wrapping_mul(2_u64.wrapping_sub(d.wrapping_mul(x))));
    let midpoint = inverse.wrapping_mul(distance as u64) & ((1 << precision) - 1) | 1 << precision;
    let product = i128::from(midpoint) * i128::from(d) - i128::from(distance);
    [precision, precision + 1]
        .into_iter()
        .filter(move |&shift| product % (1 << shift) == 0 && product >> shift < 1 << precision)
        .map(move |shift| (product >> shift) as u64)
}

/// `significand`, scaled to have this exponent.
fn scaled(format: Format, significand: u64, exponent: i32) -> Number {
    let fraction = significand as f64 * 2_f64.powi(-(significand.ilog2() as i32));
    Number::float(format, fraction * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2))
}

#[test]
fn float_quotients_nearest_to_midpoints() {
    let rng = &mut samples::generator();
    for &format in formats::F32_F64 {
        let precision = format.fraction_bits() + 1;
        let (least, limit) = (1_u64 << (precision - 1), 1_u64 << precision);
        let exponents = -format.bias() - precision as i32..=format.bias();
        let mut count = 0;
        // The proof has the least room for the greatest divisors.
        for step in 0..40_000 {
            for d in [limit - 1 - 2 * step, least + 1 + 2 * step, rng.u64(least..limit) | 1] {
                for n in [-3, -1, 1, 3].into_iter().flat_map(|by| near_midpoint(precision, d, by)) {
                    assert!(check_quotient(scaled(format, n, 0), scaled(format, d, 0)));
                    let [n, d] = [n, d].map(|x| scaled(format, x, rng.i32(exponents.clone())));
                    check_quotient(n, if rng.bool() { d } else { samples::negated(d) });
                    count += 1;
                }
            }
        }
        assert!(count > 100_000, "only {count} hard cases");
    }
}

#[test]
fn float_quotients_of_the_greatest_and_least_significands() {
    for &format in formats::F32_F64 {
        let one = Number::float(format, 1.0);
        let around_one: Vec<_> = (-100..100).map(|steps| samples::stepped(one, steps)).collect();
        for pair in samples::combinations(&[around_one.clone(), around_one]) {
            assert!(check_quotient(pair[0], pair[1]));
        }
    }
}

#[test]
fn float_quotients_over_the_whole_range() {
    let rng = &mut samples::generator();
    for &format in formats::F32_F64 {
        let (special, everywhere) =
            (samples::special(format), samples::every_exponent(rng, format));
        for &x in special.iter().chain(&everywhere) {
            let any = (0..8).map(|_| samples::anywhere(rng, format));
            for y in special.iter().copied().step_by(3).chain(any) {
                check_quotient(x, y);
                check_quotient(y, x);
            }
        }
        for pair in samples::combinations(&[special.clone(), special]) {
            check_quotient(pair[0], pair[1]);
        }
        for _ in 0..50_000 {
            let [n, d] = [(); 2].map(|()| samples::within_exponent(rng, format, 45));
            assert!(check_quotient(n, d), "ordinary operands take the fallback");
            // Quotients that all but overflow or underflow.
            let end = 2_f64.powi(rng.choice([format.bias(), -format.bias()]).unwrap());
            check_quotient(samples::near(rng, format, d.to_f64() * end * 2.0), d);
        }
    }
}

/// A number of up to `bits` bits, of any length, and often next to a power of two.
fn draw(rng: &mut Rng, sign: Sign, bits: u32) -> i128 {
    let power = 1 << rng.u32(..=bits);
    let number = if rng.bool() { rng.i128(0..power) } else { power + rng.i128(-2..=2) };
    wrapped(sign, bits, if sign == Sign::Signed && rng.bool() { -number } else { number })
}

fn wrapped(sign: Sign, bits: u32, number: i128) -> i128 {
    let least = if sign == Sign::Signed { -1 << (bits - 1) } else { 0 };
    (number - least).rem_euclid(1 << bits) + least
}

type Routine = for<'a> fn(Sign, [Int<&'a Host>; 2]) -> Divided<&'a Host>;

/// Divides `width`-bit integers that fit in `bits`, at and beside the multiples of the divisor.
fn check_integers(host: &Host, width: u32, bits: u32, divide: Routine) {
    let rng = &mut samples::generator();
    for sign in SIGNS {
        for _ in 0..15_000 {
            let (any, d) = (draw(rng, sign, bits), draw(rng, sign, bits));
            if d == 0 {
                continue;
            }
            let greatest = (1 << (bits - u32::from(sign == Sign::Signed))) - 1;
            let multiples = [any, greatest].map(|n| n - n % d);
            let beside = multiples.into_iter().flat_map(|n| [n - 1, n, n + 1, n - d / 2]);
            for n in beside.chain([any, greatest]).map(|n| wrapped(sign, bits, n)) {
                let int = |x| Int::constant(host, width, x);
                let (quotient, remainder) = divide(sign, [n, d].map(int));
                assert_eq!(quotient.value, int(n / d).value, "{sign:?} {n} / {d}");
                assert_eq!(remainder.value, int(n % d).value, "{sign:?} {n} % {d}");
            }
        }
    }
}

#[test]
fn integers_by_a_multiplier() {
    let host = &Host::default();
    let in_32_bits: Routine = |sign, [n, d]| divide_word::Divisor::new(sign, 32, d).divide(n);
    check_integers(host, 32, 32, in_32_bits);
    check_integers(host, 64, 32, in_32_bits);
    check_integers(host, 64, 64, |sign, [n, d]| divide_word::Divisor::new(sign, 64, d).divide(n));
}

/// The host panics if it divides by 0.
#[test]
fn preparing_a_divisor_of_zero_divides_by_no_zero() {
    let host: Host = Host::default();
    for (bits, d) in [(32, 0), (64, 0), (32, 1 << 32)] {
        divide_word::Divisor::<&Host>::new(Sign::Signed, bits, Int::constant(&host, 64, d));
    }
}

#[test]
fn narrowed_integers() {
    check_integers(&Host::default(), 64, 32, |sign, [n, d]| divide_word::narrowed(sign, n, d));
}

#[test]
fn integers_through_double() {
    check_integers(&Host::default(), 64, 64, |sign, [n, d]| divide_word::general(sign, n, d));
    for skew in [-1.0, 0.0, 1.0] {
        let host = Host { skew, ..Host::default() };
        check_integers(&host, 64, 64, |sign, [n, d]| divide_word::through_double(sign, n, d));
    }
}
