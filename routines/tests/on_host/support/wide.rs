//! Integers of up to 512 bits: as the host machine's word, and as `BigInt`s for references.

use std::ops::{BitAnd, BitOr, BitXor, Div, Not, Rem, Shl, Shr};

use bnum::types::U512;
use fastrand::Rng;
use gpupasses_routines::host::{Number, Word};
use gpupasses_routines::integer::Sign;
use gpupasses_routines::numbers::{Format, Type};
use num_bigint::BigInt;

pub const SIGNS: [Sign; 2] = [Sign::Signed, Sign::Unsigned];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wide(U512);

macro_rules! operators {
    ($($operator:ident $method:ident($other:pat => $ty:ty) = $operand:ident),*) => {$(
        impl $operator<$ty> for Wide {
            type Output = Self;
            fn $method(self, $other: $ty) -> Self {
                Self(self.0.$method($operand))
            }
        }
    )*};
}
operators!(
    BitAnd bitand(Wide(bits) => Wide) = bits,
    BitOr bitor(Wide(bits) => Wide) = bits,
    BitXor bitxor(Wide(bits) => Wide) = bits,
    Div div(Wide(divisor) => Wide) = divisor,
    Rem rem(Wide(divisor) => Wide) = divisor,
    Shl shl(amount => u32) = amount,
    Shr shr(amount => u32) = amount
);

impl Not for Wide {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl From<u128> for Wide {
    fn from(bits: u128) -> Self {
        Self(bits.into())
    }
}

impl From<Wide> for BigInt {
    fn from(Wide(bits): Wide) -> Self {
        bits.digits().iter().rfold(Self::ZERO, |high, &low| (high << 64) + low)
    }
}

impl Word for Wide {
    const BITS: u32 = U512::BITS;

    fn low_bits(self) -> u128 {
        u128::from(self.0.digits()[1]) << 64 | u128::from(self.0.digits()[0])
    }

    fn wrapping_add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    fn overflowing_mul(self, other: Self) -> (Self, bool) {
        let (product, wraps) = self.0.overflowing_mul(other.0);
        (Self(product), wraps)
    }

    fn leading_zeros(self) -> u32 {
        self.0.leading_zeros()
    }
}

pub fn power_of_two(exponent: u32) -> BigInt {
    BigInt::from(1) << exponent
}

/// The least and the greatest value of a type.
pub fn limits(sign: Sign, width: u32) -> (BigInt, BigInt) {
    match sign {
        Sign::Signed => (-power_of_two(width - 1), power_of_two(width - 1) - 1),
        Sign::Unsigned => (BigInt::ZERO, power_of_two(width) - 1),
    }
}

/// The value of a type that has the low bits of `integer`.
pub fn wrapped(sign: Sign, width: u32, integer: &BigInt) -> BigInt {
    let (least, _) = limits(sign, width);
    ((integer - &least) & (power_of_two(width) - 1)) + least
}

/// The low bits of `integer`.
pub fn to_number<W: Word>(width: u32, integer: &BigInt) -> Number<W> {
    let digits = wrapped(Sign::Unsigned, width, integer).to_u64_digits().1;
    let bits = digits.iter().rfold(W::from(0), |high, &low| high << 64 | W::from(low.into()));
    Number::from_bits(Type::Int(width), bits)
}

/// A value of a type, of any length and often with long runs of equal bits.
pub fn random_integer(rng: &mut Rng, sign: Sign, width: u32) -> BigInt {
    let length = if rng.u8(..4) == 0 { width } else { rng.u32(..=width) };
    let noise = (0..length.div_ceil(64)).fold(BigInt::ZERO, |high, _| (high << 64) + rng.u64(..));
    let top = power_of_two(length) >> 1;
    let pattern: BigInt = match rng.u8(..6) {
        0 => top + rng.i8(-2..=2),
        1 => top + power_of_two(rng.u32(..=length)) * rng.i8(-1..=1) + rng.i8(-1..=1),
        2 => (noise % power_of_two(length)) << rng.u32(..=width - length),
        _ => noise % power_of_two(length),
    };
    wrapped(sign, width, &if rng.u8(..3) == 0 { -pattern } else { pattern })
}

/// A value of a type, often on or next to the midpoint of two numbers of `format`.
pub fn near_tie(rng: &mut Rng, sign: Sign, width: u32, format: Format) -> BigInt {
    let integer = random_integer(rng, sign, width);
    let Some(dropped) = (integer.bits() as u32).checked_sub(format.fraction_bits() + 2) else {
        return integer;
    };
    let offset = power_of_two(rng.u32(..=dropped)) * rng.i8(-1..=1);
    wrapped(sign, width, &((integer >> dropped << dropped) + offset))
}
