//! Argument reduction for `sin`, `cos` and `tan`: writes an angle as the nearest point of a grid
//! of multiples of π/2, plus a remainder.
//!
//! From a small angle the multiple is subtracted in two or three parts (Cody and Waite). A large
//! one is multiplied by a window of the bits of 1/2π (Payne and Hanek), in registers and with no
//! loop. The remainder is within 1 ULP for every finite angle, and NaN for the others.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use super::coefficients::{HALF_PI_F32, HALF_PI_F64, TURNS_PER_RADIAN};
use crate::numbers::Format::{self, BFloat, Double, Half};
use crate::numbers::{Float, Int, Machine, Table};

/// The points that an angle is reduced by, for each integer n.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grid {
    /// n · π/2.
    RightAngles,
    /// n · π.
    SineZeros,
    /// n · π - π/2.
    CosineZeros,
}

impl Grid {
    fn right_angles_apart(self) -> f64 {
        if self == Self::RightAngles { 1.0 } else { 2.0 }
    }
}

/// An angle is large from 2 to these powers on.
const LARGE_F32: i32 = 17;
const LARGE_F64: i32 = 40;

static TURNS_TABLE: Table =
    Table { name: "turns_per_radian", bits: 64, entries: &TURNS_PER_RADIAN };

/// The remainder, and an integer whose low bits are those of the grid's n. `x` was widened from
/// the format `source`, whose range and precision decide how much work is needed.
pub fn reduce<M: Machine>(x: Float<M>, source: Format, grid: Grid) -> (Float<M>, Int<M>) {
    let half_pi = x.by_width(&HALF_PI_F32, &HALF_PI_F64);
    let small = reduce_small(
        x,
        grid,
        if matches!(source, Half | BFloat) { &half_pi[..2] } else { half_pi },
    );
    if source == Half {
        return small;
    }
    let is_large = x.reaches(2_f64.powi(x.by_width(LARGE_F32, LARGE_F64)));
    is_large.if_rare(|| reduce_large(x, grid), || small)
}

fn reduce_small<M: Machine>(x: Float<M>, grid: Grid, half_pi: &[f64]) -> (Float<M>, Int<M>) {
    let apart = grid.right_angles_apart();
    let from_origin = if grid == Grid::CosineZeros { x + FRAC_PI_2 } else { x };
    let (n, bits) = from_origin.round_product(x.like(FRAC_2_PI / apart));
    let (multiple, unit) =
        if grid == Grid::CosineZeros { (n.fma(2.0, -1.0), 1.0) } else { (n, apart) };
    (half_pi.iter().fold(x, |rest, part| multiple.fma(-part * unit, rest)), bits)
}

/// The same for a large angle, and for any `double` from 2^-12 on.
pub fn reduce_large<M: Machine>(x: Float<M>, grid: Grid) -> (Float<M>, Int<M>) {
    let turns = fraction_of_turn(x);
    let width = turns.width();
    let eighth = 1_i128 << (width - 3);
    let turns = x.has_sign_bit().select(-turns, turns);
    let turns = if grid == Grid::CosineZeros { turns + 2 * eighth } else { turns };
    let n_bits = if grid == Grid::RightAngles { 2 } else { 1 };
    let n = (turns + (eighth << (2 - n_bits))) >> (width - n_bits);
    let remainder = to_radians(turns << n_bits, grid.right_angles_apart(), x.format());
    (x.reaches(f64::INFINITY).select(x.like(f64::NAN), remainder), n.resize_unsigned(32))
}

/// |x| / 2π modulo 1, in fixed point twice as wide as `x`.
fn fraction_of_turn<M: Machine>(x: Float<M>) -> Int<M> {
    let (width, fraction_bits) = (x.format().bits(), x.format().fraction_bits());
    let hidden_bit = 1_u64 << fraction_bits;
    let significand = (x.to_bits() & (hidden_bit - 1) | hidden_bit).resize_unsigned(2 * width);
    let exponent = (x.abs().high_word() >> x.exponent_shift()) - x.format().bias();
    // Earlier bits of 1/2π would add only whole turns. The table starts with 64 of integer part.
    let first_bit = |exponent: i32| exponent + 64 - fraction_bits as i32;
    let (words, shift) = if x.format() == Double {
        let start = exponent + first_bit(0);
        // A NaN or an infinity, whose exponent is the largest, reads the last four words.
        (TURNS_TABLE.read::<M, 4>(start >> 6).to_vec(), start.resize_unsigned(64))
    } else {
        let start = exponent - LARGE_F32;
        (words_from_selects(first_bit(LARGE_F32) as usize, start), start)
    };
    let [high, middle, low] = [0, 1, 2].map(|index| {
        let window = words[index].funnel_shift_left(words[index + 1], shift);
        significand * window.resize_unsigned(2 * width)
    });
    (high << width) + middle + (low >> width)
}

/// Four 32-bit words of 1/2π, from word `start` / 32 on, counted from bit `origin`. A `float` needs
/// so few that selects are faster than loads.
fn words_from_selects<M: Machine>(origin: usize, start: Int<M>) -> Vec<Int<M>> {
    let word_at = |bit: usize| {
        let pair = u128::from(TURNS_PER_RADIAN[bit / 64]) << 64
            | u128::from(TURNS_PER_RADIAN[bit / 64 + 1]);
        start.like((pair << (bit % 64) >> 96) as u32)
    };
    let all: Vec<_> = (0..7).map(|word| word_at(origin + 32 * word)).collect();
    [(6, 2), (5, 1)].into_iter().fold(all, |words, (bit, skipped)| {
        let skips = start.has_bit(bit);
        words.iter().zip(&words[skipped..]).map(|(&near, &far)| skips.select(far, near)).collect()
    })
}

/// Converts a signed fixed-point fraction of the grid's step to radians, rounding once.
fn to_radians<M: Machine>(fraction: Int<M>, right_angles: f64, format: Format) -> Float<M> {
    let unit = |exponent: i32| HALF_PI_F64.map(|part| part * right_angles * 2_f64.powi(exponent));
    if format != Double {
        return (fraction.signed_to(Double) * unit(-64)[0]).to(format);
    }
    // Three pieces that convert exactly: 53 bits, 53 bits and 22 bits.
    let top = fraction.ashr(75).resize_signed(64).signed_to(Double);
    let middle = ((fraction >> 22).resize_unsigned(64) & ((1_u64 << 53) - 1)).signed_to(Double);
    let bottom = (fraction.resize_unsigned(32) & ((1 << 22) - 1)).signed_to(Double);
    let high = top.fma(2_f64.powi(53), middle);
    let low = bottom.fma(2_f64.powi(-22), top.fma(2_f64.powi(53), -high) + middle);
    let [unit, unit_low, _] = unit(-106);
    high.fma(unit, high.fma(unit_low, low * unit))
}
