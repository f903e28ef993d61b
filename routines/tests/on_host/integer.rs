//! The wide-integer routines agree with arithmetic on integers of unlimited size.

use fastrand::Rng;
use gpupasses_routines::host::{Host, Number};
use gpupasses_routines::integer::{Sign, convert, divide, fixed_point, funnel_shift, overflow};
use gpupasses_routines::numbers::{Float, Format, Int};
use num_bigint::BigInt;

use crate::support::exact::Exact;
use crate::support::samples;
use crate::support::wide::{
    SIGNS, Wide, limits, near_tie, power_of_two, random_integer, to_number, wrapped,
};

type WideInt<'a> = Int<&'a Host<Wide>>;

const WIDTHS: [u32; 11] = [7, 32, 63, 64, 65, 96, 127, 128, 129, 200, 256];

/// One case of a test: a type, and where to draw its values from.
struct Case<'a> {
    host: &'a Host<Wide>,
    rng: &'a mut Rng,
    sign: Sign,
    width: u32,
}

impl<'a> Case<'a> {
    fn draw(&mut self) -> BigInt {
        random_integer(self.rng, self.sign, self.width)
    }

    fn int(&self, integer: &BigInt) -> WideInt<'a> {
        Int::new(self.host, to_number(self.width, integer))
    }

    fn clamped(&self, integer: BigInt) -> BigInt {
        let (least, greatest) = limits(self.sign, self.width);
        integer.clamp(least, greatest)
    }

    /// `integer` or a neighbour, as far as the type holds it.
    fn next_to(&mut self, integer: BigInt) -> BigInt {
        let step = self.rng.i8(-1..=1);
        self.clamped(integer + step)
    }

    /// `result` has the low bits of `expected`.
    #[track_caller]
    fn assert(&self, result: WideInt, expected: &BigInt, operands: impl std::fmt::Debug) {
        let (sign, width) = (self.sign, self.width);
        assert_eq!(result.value, to_number(width, expected), "{sign:?} i{width} {operands:?}");
    }
}

/// Runs `test` `count` times for each width and signedness.
fn for_each_type(widths: &[u32], count: usize, mut test: impl FnMut(&mut Case)) {
    let (host, rng) = (&Host::default(), &mut samples::generator());
    for &width in widths {
        for sign in SIGNS {
            (0..count).for_each(|_| test(&mut Case { host, rng, sign, width }));
        }
    }
}

#[test]
fn division() {
    for_each_type(&[divide::BITS], 100_000, |case| {
        let (mut n, d) = (case.draw(), case.draw());
        if d == BigInt::ZERO {
            return;
        } else if case.rng.bool() {
            // Next to a multiple, an estimate that is off by one shows.
            n = case.next_to(&n / &d * &d);
        }
        let (quotient, remainder) = divide::divide(case.sign, case.int(&n), case.int(&d));
        case.assert(quotient, &(&n / &d), (&n, &d));
        case.assert(remainder, &(&n % &d), (&n, &d));
    });
}

#[test]
fn to_float() {
    for_each_type(&[65, 96, 127, 128, 129, 200, 256, 512], 4_000, |case| {
        let format = case.rng.choice(Format::ALL).unwrap();
        let integer = near_tie(case.rng, case.sign, case.width, format);
        let result = convert::to_float(case.sign, case.int(&integer), format).value;
        let expected = Exact::from(&integer).nearest(format);
        assert_eq!(Exact::from(result), expected.into(), "i{} {integer} to {format:?}", case.width);
    });
}

#[test]
fn from_float() {
    let special = Format::ALL.map(samples::special).concat();
    for_each_type(&WIDTHS, 4_000, |case| {
        let format = case.rng.choice(Format::ALL).unwrap();
        let x = match case.rng.u8(..5) {
            0 => *case.rng.choice(&special).unwrap(),
            1 => samples::anywhere(case.rng, format),
            2 => samples::within_exponent(case.rng, format, case.width as i32),
            _ => {
                let limit = 2_f64.powi(case.width as i32 - case.rng.i32(0..=1));
                let limit = if case.rng.bool() { limit } else { -limit };
                samples::near(case.rng, format, limit)
            }
        };
        let operand = Float::new(case.host, Number::from_bits(x.ty(), x.to_bits().into()));
        let run = |saturates| convert::from_float(case.sign, saturates, operand, case.width);
        let exact = Exact::from(x).truncated(0);
        let clamped = case.clamped(exact.clone());
        case.assert(run(true), &clamped, x);
        if exact == clamped && x.to_f64().is_finite() {
            case.assert(run(false), &exact, x);
        } else {
            assert_eq!(run(false).value, run(false).frozen().value, "{x:?} gives poison");
        }
    });
}

#[test]
fn signed_product_with_overflow() {
    for_each_type(&WIDTHS, 2_000, |case| {
        case.sign = Sign::Signed;
        let (a, mut b) = (case.draw(), case.draw());
        if a != BigInt::ZERO && case.rng.bool() {
            let limit = power_of_two(case.width - 1) * case.rng.choice([-1, 1, 2]).unwrap();
            b = case.next_to(limit / &a);
        }
        let (product, overflows) = overflow::signed_product(case.int(&a), case.int(&b));
        let exact = &a * &b;
        case.assert(product, &exact, (&a, &b));
        assert_eq!(overflows.value.is_true(), case.clamped(exact.clone()) != exact, "{a} * {b}");
    });
}

#[test]
fn funnel_shifts() {
    for_each_type(&WIDTHS, 1_000, |case| {
        case.sign = Sign::Unsigned;
        let (high, low, amount) = (case.draw(), case.draw(), case.draw());
        let run = |is_left| {
            funnel_shift::shift(is_left, case.int(&high), case.int(&low), case.int(&amount))
        };
        let both = (&high << case.width) + &low;
        let places = u32::try_from(&amount % case.width).unwrap();
        case.assert(run(true), &(&both << places >> case.width), (&high, &low, &amount));
        case.assert(run(false), &(&both >> places), (&high, &low, &amount));
    });
}

/// Checks a fixed-point `routine` with and without saturation. `exact` gives its unlimited result.
fn check_fixed_point(
    exact: impl Fn(&BigInt, &BigInt, u32) -> Option<BigInt>,
    routine: impl for<'a> Fn(Sign, bool, [WideInt<'a>; 3]) -> WideInt<'a>,
) {
    for_each_type(&WIDTHS, 1_500, |case| {
        let (a, b) = (case.draw(), case.draw());
        let scale = case.rng.u32(..case.width + u32::from(case.sign == Sign::Unsigned));
        let Some(exact) = exact(&a, &b, scale) else { return };
        let operands = [case.int(&a), case.int(&b), Int::constant(case.host, 32, scale.into())];
        case.assert(routine(case.sign, false, operands), &exact, (&a, &b, scale));
        case.assert(routine(case.sign, true, operands), &case.clamped(exact), (&a, &b, scale));
    });
}

#[test]
fn fixed_point_product() {
    check_fixed_point(
        |a, b, scale| Some((a * b) >> scale),
        |sign, saturates, [a, b, scale]| fixed_point::product(sign, saturates, a, b, scale),
    );
}

/// The division that a caller of the fixed-point quotient supplies.
fn plain_quotient<'a>(sign: Sign, n: WideInt<'a>, d: WideInt<'a>) -> WideInt<'a> {
    let width = n.width();
    let value = |x: WideInt| wrapped(sign, width, &x.value.to_bits().into());
    Int::new(n.machine, to_number(width, &(value(n) / value(d))))
}

#[test]
fn fixed_point_quotient() {
    let rounded_down = |a: &BigInt, b: &BigInt, scale: u32| {
        let quotient = (a << scale).checked_div(b)?;
        let is_too_high = ((a << scale) - &quotient * b) * b < BigInt::ZERO;
        Some(quotient - u8::from(is_too_high))
    };
    check_fixed_point(rounded_down, |sign, saturates, [a, b, scale]| {
        fixed_point::quotient(sign, saturates, a, b, scale, |n, d| plain_quotient(sign, n, d))
    });
}
