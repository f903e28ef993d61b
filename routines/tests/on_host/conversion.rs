//! The conversions to a floating-point format round once, in the direction asked for.

use gpupasses_routines::conversion::{self, Rounding};
use gpupasses_routines::host::{Host, Number};
use gpupasses_routines::numbers::Format::{self, BFloat, Double, Half, Single};
use gpupasses_routines::numbers::{Float, Int};

use crate::support::exact::Exact;
use crate::support::samples;
use crate::support::wide::{SIGNS, near_tie, to_number};

const ROUNDINGS: [Rounding; 5] = [
    Rounding::NearestEven,
    Rounding::NearestAway,
    Rounding::TowardZero,
    Rounding::Upward,
    Rounding::Downward,
];

/// Numbers of the `wide` format that are hard to round to the `narrow` one.
pub fn to_be_rounded(wide: Format, narrow: Format) -> Vec<Number> {
    let rng = &mut samples::generator();
    let mut numbers = [samples::special(wide), samples::every_exponent(rng, wide)].concat();
    // The ties at both ends of the range.
    let greatest = samples::with_bits(narrow, narrow.infinity_bits() - 1).to_f64();
    let least = samples::with_bits(narrow, 1).to_f64();
    for tie in [least / 2.0, (greatest + 2_f64.powi(narrow.bias() + 1)) / 2.0] {
        let around = [-1, 0, 1].map(|steps| samples::stepped(Number::float(wide, tie), steps));
        numbers.extend(around.into_iter().flat_map(|x| [x, samples::negated(x)]));
    }
    numbers.extend((0..50_000).map(|_| samples::near_tie(rng, wide, narrow)));
    numbers
}

#[track_caller]
pub fn assert_rounded(result: Number, exact: Exact, format: Format, rounding: Rounding) {
    let expected = exact.round(format, rounding);
    assert!(
        result.format() == Some(format) && Exact::from(result).is_same(expected.into()),
        "{exact:x?} rounded {rounding:?} is {expected:x?}, not {result:x?}"
    );
}

#[test]
fn narrow() {
    let host: Host = Host::default();
    let pairs =
        [(Double, Single), (Double, Half), (Double, BFloat), (Single, Half), (Single, BFloat)];
    for (from, to) in pairs {
        for x in to_be_rounded(from, to) {
            for rounding in ROUNDINGS {
                let result = conversion::narrow(Float::<&Host>::new(&host, x), to, rounding);
                assert_rounded(result.value, x.into(), to, rounding);
            }
        }
    }
}

#[test]
fn to_bfloat() {
    let host: Host = Host::default();
    for x in [Single, Double].into_iter().flat_map(|from| to_be_rounded(from, BFloat)) {
        let result = conversion::to_bfloat(Float::<&Host>::new(&host, x));
        assert_rounded(result.value, x.into(), BFloat, Rounding::NearestEven);
    }
}

#[test]
fn from_bfloat() {
    let host: Host = Host::default();
    for x in samples::all(BFloat) {
        for to in [Single, Double] {
            let result = conversion::from_bfloat(Float::<&Host>::new(&host, x), to);
            assert_rounded(result.value, x.into(), to, Rounding::NearestEven);
        }
    }
}

/// `odd` rounds to both 16-bit formats, in every direction, as `exact` does.
#[track_caller]
fn assert_rounds_alike(odd: Number, exact: Exact) {
    for format in [Half, BFloat] {
        for rounding in ROUNDINGS {
            assert_rounded(Exact::from(odd).round(format, rounding), exact, format, rounding);
        }
    }
}

#[test]
fn int_to_odd_single() {
    let (host, rng): (Host, _) = (Host::default(), &mut samples::generator());
    for _ in 0..100_000 {
        let (sign, width) = (rng.choice(SIGNS).unwrap(), rng.choice([25, 32, 54, 64]).unwrap());
        let format = rng.choice([Half, BFloat]).unwrap();
        let integer = near_tie(rng, sign, width, format);
        let number = Int::<&Host>::new(&host, to_number(width, &integer));
        assert_rounds_alike(conversion::int_to_odd_single(sign, number).value, (&integer).into());
    }
}

#[test]
fn double_to_odd_single() {
    let host: Host = Host::default();
    for x in [Half, BFloat].into_iter().flat_map(|narrow| to_be_rounded(Double, narrow)) {
        let odd = conversion::double_to_odd_single(Float::<&Host>::new(&host, x));
        assert_rounds_alike(odd.value, x.into());
    }
}
