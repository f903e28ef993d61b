//! References for the functions that glibc 2.35 lacks, in integers of any size.

use std::sync::LazyLock;

use gpupasses_routines::host::Number;
use gpupasses_routines::math::Function;
use gpupasses_routines::numbers::Format;
use num_bigint::BigInt;

use super::c_library::Value;
use super::exact::Exact;
use super::reference::Reference;

/// The bits of fraction in a fixed-point number.
const POINT: i32 = 120;

/// `integer` · 2^`scale`, which is not zero.
fn scaled(integer: &BigInt, scale: i32) -> Value {
    let exact = Exact::from(integer);
    Value::Real(Exact { exponent: exact.exponent + scale, ..exact })
}

/// sin πr for |r| ≤ ½, by Taylor's series for its ratio to r.
fn sine_of_half_turns(r: f64) -> Value {
    static PI: LazyLock<BigInt> = LazyLock::new(|| {
        let minus_one = Number::float(Format::Double, -1.0);
        match Reference::of(Function::Acos, Format::Double).call(&[minus_one])[0] {
            Value::Real(pi) => pi.truncated(POINT),
            Value::Int(_) => panic!("acos has a real result"),
        }
    });
    if r == 0.0 || r.is_nan() || r.abs() == 0.5 {
        return Value::Real((2.0 * r).into());
    }
    let r = Exact::from(r);
    let square = (r.truncated(POINT) * &*PI).pow(2) >> (3 * POINT);
    let series = (1..14).rev().fold(BigInt::from(1) << POINT, |sum, n| {
        (BigInt::from(1) << POINT) - ((&square * sum) >> POINT) / (2 * n * (2 * n + 1))
    });
    scaled(&(r.truncated(POINT - r.exponent) * series * &*PI), r.exponent - 3 * POINT)
}

pub fn sin_pi(operands: &[Number]) -> Vec<Value> {
    let x = operands[0].to_f64();
    let nearest = x.round();
    let r = if nearest % 2.0 == 0.0 { x - nearest } else { nearest - x };
    vec![sine_of_half_turns(if r == 0.0 { 0_f64.copysign(x) } else { r })]
}

pub fn cos_pi(operands: &[Number]) -> Vec<Value> {
    let turn = operands[0].to_f64().abs() % 2.0;
    let r = turn.min(2.0 - turn);
    if r >= 0.25 || r == 0.0 || r.is_nan() {
        return vec![sine_of_half_turns(0.5 - r)];
    }
    // Here ½ - r would be rounded, so it is 1 - 2 sin² (πr/2).
    let Value::Real(sine) = sine_of_half_turns(r / 2.0) else { panic!("a real sine") };
    let one = BigInt::from(1) << (2 * POINT);
    vec![scaled(&(one - 2 * sine.truncated(POINT).pow(2)), -2 * POINT)]
}

pub fn sin_cos_pi(operands: &[Number]) -> Vec<Value> {
    [sin_pi(operands), cos_pi(operands)].concat()
}

pub fn rsqrt(operands: &[Number]) -> Vec<Value> {
    let x = operands[0].to_f64();
    if !(x > 0.0 && x.is_finite()) {
        return vec![Value::Real(x.sqrt().recip().into())];
    }
    let half_exponent = Exact::from(x).exponent >> 1;
    let significand = Exact::from(x).truncated(POINT - 2 * half_exponent);
    let root = ((BigInt::from(1) << (3 * POINT)) / significand).sqrt();
    vec![scaled(&root, -half_exponent - POINT)]
}
