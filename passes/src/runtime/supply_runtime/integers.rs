//! `abs`, `atoi` and the `strtol` family.

use gpupasses_bridge::ir::Value;

use super::ctype::{is_in_class, to_lower};
use super::frame::{Bytes, Frame, both, is_any_of, when};
use crate::emit::{Bool, Int};

// Linux's numbers, since the headers are the host's.
pub const EINVAL: i128 = 22;
const ERANGE: i128 = 34;

const LARGEST_BASE: i32 = 36;

pub fn absolute<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.returning(frame.int(0).magnitude())
}

/// The value of a digit or a letter, and for any other character one that no base has.
fn digit_value(character: Int<'_>) -> Int<'_> {
    let letter = to_lower(character) - u32::from(b'a' - 10);
    let other = is_in_class("isalpha", character).select(letter, character.like(LARGEST_BASE));
    let digit = character - u32::from(b'0');
    is_in_class("isdigit", character).select(digit, other).resize_unsigned(64)
}

struct Number<'c> {
    is_negative: Bool<'c>,
    magnitude: Int<'c>,
    /// Whether the magnitude has more than 64 bits.
    has_wrapped: Bool<'c>,
    /// The index after the last digit, or 0 if there is none.
    end: Int<'c>,
}

impl<'c> Number<'c> {
    /// `base` is 0, or from 2 to 36. C23 adds the prefix `0b`.
    fn parse(frame: Frame<'_, 'c>, text: Bytes<'c>, base: Int<'c>, is_c23: bool) -> Self {
        let start = frame.first_index(None, |index| !is_in_class("isspace", text.get(index)));
        let sign = text.get(start);
        let start = start + is_any_of(sign, "+-").to_int(64);
        let starts_with_zero = is_any_of(text.get(start), "0");

        let (mut first, mut radix) = (start, base);
        for &(letters, prefixed) in &[("xX", 16), ("bB", 2)][..1 + usize::from(is_c23)] {
            let may_have = starts_with_zero & (base.eq(0) | base.eq(prefixed));
            // A prefix that no digit follows is the number 0.
            let has_prefix =
                both(both(may_have, || is_any_of(text.get(start + 1), letters)), || {
                    digit_value(text.get(start + 2)).ult(prefixed)
                });
            (first, radix) = has_prefix.select((start + 2, base.like(prefixed)), (first, radix));
        }
        let implied = starts_with_zero.select(base.like(8), base.like(10));
        let radix = radix.eq(0).select(implied, radix);

        let (end, magnitude, has_wrapped) = frame.repeat_while(
            (first, base.like(0), sign.eq(0).like(false)),
            |(index, ..)| digit_value(text.get(index)).ult(radix),
            |(index, magnitude, has_wrapped)| {
                let (shifted, product_wraps) = magnitude.overflowing_mul(radix);
                let sum = shifted + digit_value(text.get(index));
                (index + 1, sum, has_wrapped | product_wraps | sum.ult(shifted))
            },
        );
        let end = end.eq(first).select(end.like(0), end);
        Self { is_negative: is_any_of(sign, "-"), magnitude, has_wrapped, end }
    }

    fn wrapped_value(&self) -> Int<'c> {
        self.is_negative.select(-self.magnitude, self.magnitude)
    }

    /// The nearest `long`, and whether that differs from the number.
    fn signed(&self) -> (Int<'c>, Bool<'c>) {
        let limit = self.is_negative.to_int(64) + i64::MAX;
        let overflows = self.has_wrapped | self.magnitude.ugt(limit);
        (overflows.select(limit, self.wrapped_value()), overflows)
    }

    fn unsigned(&self) -> (Int<'c>, Bool<'c>) {
        (self.has_wrapped.select(self.magnitude.like(-1), self.wrapped_value()), self.has_wrapped)
    }
}

fn set_errno(frame: Frame, code: i128) {
    // It takes shared memory, so a whole program that never reads it does without.
    if !frame.cx.options.whole_program || frame.cx.module.function("__errno_location").is_some() {
        frame.at(frame.call("__errno_location", &[])).store(frame.constant(32, code).value);
    }
}

/// `atoi`, `atol` and `atoll`.
pub fn atoi<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.returning(Number::parse(frame, frame.bytes(0), frame.constant(64, 10), false).signed().0)
}

fn convert<'c>(
    frame: Frame<'_, 'c>,
    fit: fn(&Number<'c>) -> (Int<'c>, Bool<'c>),
) -> Option<Value<'c>> {
    let (text, end, base) = (frame.bytes(0), frame.bytes(1), frame.size(2));
    let invalid = || {
        set_errno(frame, EINVAL);
        base.like(0)
    };
    let valid = || {
        let number = Number::parse(frame, text, base, frame.name.starts_with("__isoc23_"));
        when(!end.is_null(), || end.store(text.skip(number.end).start));
        let (value, overflows) = fit(&number);
        when(overflows, || set_errno(frame, ERANGE));
        value
    };
    frame.returning((base.eq(1) | base.ugt(LARGEST_BASE)).if_else(invalid, valid))
}

pub fn strtol<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    convert(frame, Number::signed)
}

pub fn strtoul<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    convert(frame, Number::unsigned)
}
