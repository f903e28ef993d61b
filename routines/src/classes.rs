//! Tests a number's class with integer instructions, which no denormal mode affects.

use crate::numbers::{Arithmetic, Bool, Float};

/// `classes` is a mask as for `llvm.is.fpclass`: signalling and quiet NaNs, and then from negative
/// infinity through the normal, subnormal and zero numbers of both signs to positive infinity.
pub fn is_in_classes<M: Arithmetic>(x: Float<M>, classes: u32) -> Bool<M> {
    let format = x.format();
    let (sign, infinity) = (1_u64 << (format.bits() - 1), format.infinity_bits());
    let least_normal = 1_u64 << format.fraction_bits();
    // Where each class of one sign begins, in the order of the bit patterns.
    let starts = [0, 1, least_normal, infinity, infinity + 1, infinity + least_normal / 2, sign];
    let wanted = |bits: [u32; 6]| bits.map(|bit| classes >> bit & 1 == 1);
    let (positive, negative) = (wanted([6, 7, 8, 9, 0, 1]), wanted([5, 4, 3, 2, 0, 1]));

    let (bits, sides) = match positive == negative {
        true => (x.to_bits() & (sign - 1), vec![(0, positive)]),
        false => (x.to_bits(), vec![(0, positive), (sign, negative)]),
    };
    let mut ranges: Vec<(u64, u64)> = Vec::new();
    for (offset, side) in sides {
        for class in (0..side.len()).filter(|&class| side[class]) {
            let (first, last) = (offset + starts[class], offset + (starts[class + 1] - 1));
            match ranges.last_mut() {
                Some(range) if range.1 + 1 == first => range.1 = last,
                _ => ranges.push((first, last)),
            }
        }
    }
    let tests = ranges.into_iter().map(|(first, last)| (bits - first).ule(last - first));
    tests.reduce(|any, test| any | test).unwrap_or_else(|| bits.ult(0))
}
