//! The host machine computes what LLVM's operations do, and its stand-ins keep their stated error.

use gpupasses_routines::conversion::Rounding::NearestEven;
use gpupasses_routines::host::{Host, Number};
use gpupasses_routines::integer::Sign::{Signed, Unsigned};
use gpupasses_routines::math::{Function, Library, Tier};
use gpupasses_routines::numbers::Format::{self, BFloat, Double, Half, Single};
use gpupasses_routines::numbers::{Approximation, Float, Hardware, Int, Machine, Table};
use num_bigint::BigInt;

use crate::conversion::{assert_rounded, to_be_rounded};
use crate::support::exact::Exact;
use crate::support::wide::{SIGNS, near_tie, power_of_two, random_integer, to_number};
use crate::support::{reference, samples, wide};

fn is_poison(number: Int<&Host>) -> bool {
    number.value != number.frozen().value
}

#[test]
fn numbers_are_decoded_exactly_and_rounded_once() {
    for x in samples::all(Half).chain(samples::all(BFloat)) {
        assert!(Exact::from(x.to_f64()).is_same(x.into()), "{x:x?}");
    }
    for format in [Half, BFloat, Single] {
        for x in to_be_rounded(Double, format) {
            assert_rounded(Number::float(format, x.to_f64()), x.into(), format, NearestEven);
        }
    }
}

#[test]
fn float_arithmetic_is_the_processors() {
    let (host, rng): (Host, _) = (Host::default(), &mut samples::generator());
    let mut cases = samples::combinations(&vec![samples::special(Single); 3]);
    cases.extend((0..20_000).map(|_| (0..3).map(|_| samples::anywhere(rng, Single)).collect()));
    for case in cases {
        let [x, y, z] = [0, 1, 2].map(|index| Float::<&Host>::new(&host, case[index]));
        let [a, b, c] = [0, 1, 2].map(|index| f32::from_bits(case[index].to_bits() as u32));
        let results = [x + y, x - y, x * y, x / y, x.fma(y, z), x.trunc()];
        let expected = [a + b, a - b, a * b, a / b, a.mul_add(b, c), a.trunc()];
        for (result, expected) in results.into_iter().zip(expected) {
            assert_rounded(result.value, f64::from(expected).into(), Single, NearestEven);
        }
        let signed = [-x, x.abs(), x.with_sign_of(y)].map(|each| each.value.to_bits() as u32);
        assert_eq!(signed, [-a, a.abs(), a.copysign(b)].map(f32::to_bits));
        let order = [x.eq(y), x.ne(y), x.lt(y), x.le(y), x.gt(y), x.ge(y), x.unordered(y)];
        let expected = [a == b, a != b, a < b, a <= b, a > b, a >= b, a.is_nan() || b.is_nan()];
        assert_eq!(order.map(|holds| holds.value.is_true()), expected, "{a} and {b}");
    }
}

/// Where processors differ, the host does what an NVIDIA GPU does.
#[test]
fn zeros_and_nans_do_not_depend_on_the_processor() {
    let host: Host = Host::default();
    for format in Format::ALL {
        let number = |x| Float::constant(&host, format, x);
        let signaling = Float::new(&host, samples::with_bits(format, format.infinity_bits() + 1));
        let (zero, minus_zero, one) = (number(0.0), number(-0.0), number(1.0));
        for (low, high) in [(minus_zero, zero), (-one, one)] {
            assert_eq!([low.min(high).value, high.min(low).value], [low.value; 2]);
            assert_eq!([low.max(high).value, high.max(low).value], [high.value; 2]);
        }
        for nan in [number(f64::NAN), -number(f64::NAN), signaling] {
            let results = [one.min(nan), nan.min(one), one.max(nan), nan.max(one)];
            assert_eq!(results.map(|result| result.value), [one.value; 4]);
        }
        let infinity = std::hint::black_box(number(f64::INFINITY));
        for nan in [infinity * zero, -signaling + one] {
            assert_eq!(nan.value, number(f64::NAN).value);
        }
    }
}

#[test]
fn integer_arithmetic_wraps_at_any_width() {
    let (host, rng): (Host, _) = (Host::default(), &mut samples::generator());
    for _ in 0..20_000 {
        let width = rng.choice([1, 7, 32, 64, 65, 127, 128]).unwrap();
        let (a, b) = (&random_integer(rng, Unsigned, width), &random_integer(rng, Unsigned, width));
        let [signed_a, signed_b] = &[a, b].map(|each| wide::wrapped(Signed, width, each));
        let int = |integer: &BigInt| Int::<&Host>::new(&host, to_number(width, integer));
        let (x, y, places) = (int(a), int(b), u32::try_from(b % width).unwrap());
        let (product, wraps) = x.overflowing_mul(y);
        let cases = [
            (x + y, a + b),
            (x - y, a - b),
            (x * y, a * b),
            (product, a * b),
            (x.urem(y | 1), a % (b | BigInt::from(1))),
            (x & y, a & b),
            (x | y, a | b),
            (x ^ y, a ^ b),
            (x << places, a << places),
            (x >> places, a >> places),
            (x.ashr(places), signed_a >> places),
            (x.smin(y), signed_a.min(signed_b).clone()),
            (x.smax(y), signed_a.max(signed_b).clone()),
            (x.funnel_shift_left(y, y), ((a << width) + b) << places >> width),
            ((x | 1).leading_zeros(), (u64::from(width) - a.bits().max(1)).into()),
        ];
        for (index, (result, expected)) in cases.into_iter().enumerate() {
            assert_eq!(
                result.value,
                int(&expected).value,
                "operation {index} on i{width} {a}, {b}"
            );
        }
        assert_eq!(wraps.value.is_true(), a * b >= power_of_two(width));
        let order = [x.eq(y), x.ne(y), x.ult(y), x.ule(y), x.ugt(y), x.uge(y)];
        let expected = [a == b, a != b, a < b, a <= b, a > b, a >= b];
        assert_eq!(order.map(|holds| holds.value.is_true()), expected);
        let order = [x.slt(y), x.sle(y), x.sgt(y), x.sge(y)].map(|holds| holds.value.is_true());
        let sign = signed_a.cmp(signed_b);
        assert_eq!(order, [sign.is_lt(), sign.is_le(), sign.is_gt(), sign.is_ge()]);
        assert_eq!(x.resize_signed(100).value, to_number(100, signed_a));
        assert_eq!(x.resize_unsigned(100).value, to_number(100, a));
    }
}

#[test]
fn integers_convert_with_one_rounding() {
    let (host, rng): (Host, _) = (Host::default(), &mut samples::generator());
    for _ in 0..20_000 {
        let (sign, format) = (rng.choice(SIGNS).unwrap(), rng.choice([Single, Double]).unwrap());
        let integer = near_tie(rng, sign, 64, format);
        let n = Int::<&Host>::new(&host, to_number(64, &integer));
        let result = if sign == Signed { n.signed_to(format) } else { n.unsigned_to(format) };
        assert_rounded(result.value, Exact::from(&integer), format, NearestEven);
    }
}

#[test]
fn poison_arises_and_spreads_as_in_llvm() {
    let host: Host = Host::default();
    let one = Int::<&Host>::constant(&host, 32, 1);
    let real = |x| Float::constant(&host, Double, x);
    let (poison, yes) = (one << 32, one.eq(1));
    let poisoned = [
        poison,
        one >> 32,
        one.ashr(-1),
        (one - 1).leading_zeros(),
        real(128.0).to_signed(8),
        real(-129.0).to_signed(8),
        real(256.0).to_unsigned(8),
        real(-1.0).to_unsigned(8),
        real(f64::NAN).to_signed(64),
        real(f64::INFINITY).to_unsigned(64),
        poison & (one - 1),
        one + poison,
        poison.overflowing_mul(one).1.to_int(32),
        poison.eq(0).select(one, one),
        poison.ne(0).select(one, one),
        yes.select(poison, one),
        (poison.signed_to(Double) * 0.0).high_word(),
        real(1.0).with_high_word(poison).to_bits(),
        Float::new(&host, host.approximate(Approximation::Root, poison.as_float(Single).value))
            .to_bits(),
    ];
    assert_eq!(poisoned.iter().position(|&number| !is_poison(number)), None);
    let defined = [
        (one << 31, i32::MIN),
        (real(127.9).to_signed(8), 127),
        (real(-128.9).to_signed(8), -128),
        (real(255.9).to_unsigned(8), -1),
        (real(-0.9).to_unsigned(8), 0),
        (yes.select(one, poison), 1),
        (poison.frozen() & (one - 1), 0),
    ];
    for (number, expected) in defined {
        assert_eq!(number.value.to_i128(), expected.into());
    }
}

#[test]
fn undefined_behaviour_panics() {
    static TABLE: Table = Table { name: "two", bits: 8, entries: &[5, 6] };
    let actions: [fn(Int<&Host>); 8] = [
        |one| (one << 32).eq(0).if_else(|| (), || ()),
        |one| one.machine.repeat((), |()| ((), (one << 32).eq(0))),
        |one| _ = one.urem(0),
        |one| _ = one.urem(one << 32),
        |one| _ = TABLE.read::<_, 2>(one),
        |one| _ = TABLE.read::<_, 1>(-one),
        |one| _ = TABLE.read::<_, 1>(one << 32),
        |one| _ = one + one.resize_unsigned(64),
    ];
    let host: Host = Host::default();
    let one = Int::<&Host>::constant(&host, 32, 1);
    assert_eq!(TABLE.read(one - 1).map(|entry| entry.value.to_bits()), [5, 6]);
    for (index, action) in actions.into_iter().enumerate() {
        assert!(std::panic::catch_unwind(|| action(one)).is_err(), "action {index}");
    }
}

#[test]
fn calls_get_a_tuned_routine_only_if_that_is_allowed() {
    let (x, marker) = (Number::float(Single, 8.0), Number::float(Single, -1.0));
    let fallback = |_, _: &[Number]| vec![Number::float(Single, -1.0)];
    let tuned = Host { fallback, ..reference::host() };
    let generic = Host { tier: Tier::Generic, ..tuned };
    assert_eq!(tuned.call(Function::Log2, &[x]), [Number::float(Single, 3.0)]);
    assert_eq!(generic.call(Function::Log2, &[x]), [marker]);
    assert_eq!(generic.call(Function::Fdim, &[x, marker]), [Number::float(Single, 9.0)]);
}

/// Each instruction, the formats that it takes, and its exact function.
type Instruction = (Approximation, &'static [Format], fn(f64) -> f64);
const INSTRUCTIONS: [Instruction; 10] = [
    (Approximation::Reciprocal, &[Single, Double], |x| 1.0 / x),
    (Approximation::ReciprocalRoot, &[Single, Double], |x| 1.0 / x.sqrt()),
    (Approximation::Root, &[Single], f64::sqrt),
    (Approximation::Exp2, &[Single, Half, BFloat], f64::exp2),
    (Approximation::Exp2WithSubnormals, &[Single], f64::exp2),
    (Approximation::Log2, &[Single], f64::log2),
    (Approximation::Log2WithSubnormals, &[Single], f64::log2),
    (Approximation::Sin, &[Single], f64::sin),
    (Approximation::Cos, &[Single], f64::cos),
    (Approximation::Tanh, &[Single, Half, BFloat], f64::tanh),
];

fn approximate(approximation: Approximation, skew: f64, x: Number) -> Number {
    Host { skew, ..Host::default() }.approximate(approximation, x)
}

#[test]
fn stand_ins_reach_their_stated_error_and_never_exceed_it() {
    let rng = &mut samples::generator();
    for (approximation, formats, function) in INSTRUCTIONS {
        for (&format, skew) in formats.iter().flat_map(|format| [(format, -1.0), (format, 1.0)]) {
            let (bound, mut largest_share) = (approximation.error(format), 0_f64);
            for _ in 0..3_000 {
                let x = Number::float(format, samples::uniform(rng, (0.01, 6.0)));
                let (result, exact) = (approximate(approximation, skew, x), function(x.to_f64()));
                let allowed = bound.absolute.max(bound.relative * exact.abs());
                let share = (result.to_f64() - exact) / allowed;
                assert!(share.abs() <= 1.0, "{approximation:?} of {x:x?} errs by {share}");
                largest_share = largest_share.max(share * skew);
                if format == Double {
                    assert_eq!(result.to_bits() as u32, 0, "the low word is written");
                } else {
                    assert_eq!(approximate(approximation, 0.0, x), Number::float(format, exact));
                }
            }
            assert!(largest_share > 0.9, "{approximation:?} on {format:?}: {largest_share}");
        }
    }
}

#[test]
fn stand_ins_have_the_special_cases_of_the_instructions() {
    use Approximation::*;
    for (approximation, formats, function) in INSTRUCTIONS {
        for &format in formats {
            for x in [0.0, -0.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN] {
                let result = approximate(approximation, 1.0, Number::float(format, x));
                assert_rounded(result, function(x).into(), format, NearestEven);
            }
        }
    }
    let subnormal = 2_f64.powi(-130);
    let cases = [
        (Reciprocal, Single, -subnormal, f64::NEG_INFINITY),
        (Reciprocal, Single, -2_f64.powi(127), -0.0),
        (Reciprocal, Double, 2_f64.powi(1023), 0.0),
        (Root, Single, -subnormal, -0.0),
        (Exp2, Single, -130.0, 0.0),
        (Exp2, Single, 128.0, f64::INFINITY),
        (Exp2, BFloat, -130.0, 0.0),
        (Exp2, Half, -20.0, 2_f64.powi(-20)),
        (Exp2WithSubnormals, Single, -130.0, subnormal),
        (Log2, Single, subnormal, f64::NEG_INFINITY),
        (Log2WithSubnormals, Single, subnormal, -130.0),
        (Tanh, Single, subnormal, subnormal),
    ];
    for (approximation, format, x, expected) in cases {
        let result = approximate(approximation, 0.0, Number::float(format, x));
        assert_eq!(result, Number::float(format, expected), "{approximation:?} of {x:e}");
    }
}
