//! The operands on which a function is checked. They follow from its row alone.

use fastrand::Rng;
use gpupasses_routines::host::Number;
use gpupasses_routines::math::{Function, Part, Routine, Tier};
use gpupasses_routines::numbers::Format;

use crate::support::c_library::Value;
use crate::support::hard_angles::hard_angles;
use crate::support::reference::Reference;
use crate::support::samples::{self, anywhere, near, near_landmark, uniform, within_exponent};

/// An integer that comes first is an order, and the time to compute a function grows with that.
const GREATEST_ORDER: i64 = 60;

pub struct Operands {
    format: Format,
    hard_angles: Vec<Number>,
}

impl Operands {
    pub fn new(format: Format) -> Self {
        Self { format, hard_angles: hard_angles(format) }
    }

    /// Passes each list of operands to `check`.
    pub fn for_each(&self, routine: Routine, mut check: impl FnMut(&[Number])) {
        let (format, row) = (self.format, routine.function.row());
        let parts = row.signature.operands;
        if parts == [Part::Real] && format.bits() == 16 {
            return samples::all(format).for_each(|x| check(&[x]));
        }
        let rng = &mut samples::generator();
        let mut check = |mut operands: Vec<Number>| {
            if parts[0] == Part::Int {
                operands[0] = Number::int(32, operands[0].to_i128() % i128::from(GREATEST_ORDER));
            }
            check(&operands)
        };
        let special: Vec<_> = parts.iter().map(|&part| self.special(part)).collect();
        samples::combinations(&special).into_iter().for_each(&mut check);

        for place in (0..parts.len()).filter(|&place| parts[place] == Part::Real) {
            let mut numbers = samples::every_exponent(rng, format);
            if parts == [Part::Real] {
                numbers.extend(self.hard_angles.iter().flat_map(|&x| [x, samples::negated(x)]));
                numbers.extend(self.near_zeros(routine.function));
            }
            for x in numbers {
                let mut operands = self.mixed(rng, routine);
                operands[place] = x;
                check(operands);
            }
        }

        // A routine that approximates is the likeliest to fail on a few operands only.
        for _ in 0..if routine.tier == Tier::Generic { 4_000 } else { 12_000 } {
            let ordinary =
                row.ordinary_ranges().map(|(part, range)| self.ordinary(rng, part, range));
            check(ordinary.collect());
            check(self.mixed(rng, routine));
            if parts.starts_with(&[Part::Real, Part::Real]) {
                check(self.related(rng, parts.len()));
            }
        }
    }

    /// The numbers around each change of sign in the ordinary range, where terms may cancel.
    fn near_zeros(&self, function: Function) -> Vec<Number> {
        let reference = Reference::of(function, self.format);
        let is_negative = |x| match reference.call(&[Number::float(self.format, x)])[0] {
            Value::Real(exact) => exact.is_negative,
            Value::Int(number) => number < 0,
        };
        let (_, (low, high)) = function.row().ordinary_ranges().next().expect("an operand");
        let grid = |index: i32| low + (high - low) * f64::from(index) / 255.0;
        let cells = (0..255).map(|index| (grid(index), grid(index + 1)));
        let bisect = |(a, b): (f64, f64), _| match is_negative(a) == is_negative(a.midpoint(b)) {
            true => (a.midpoint(b), b),
            false => (a, a.midpoint(b)),
        };
        (cells.filter(|&(a, b)| is_negative(a) != is_negative(b)))
            .map(|cell| Number::float(self.format, (0..60).fold(cell, bisect).0))
            .flat_map(|zero| (-8..=8).map(move |steps| samples::stepped(zero, steps)))
            .collect()
    }

    fn format_of(&self, part: Part) -> Option<Format> {
        match part {
            Part::Real => Some(self.format),
            Part::LongDouble => Some(Format::Double),
            Part::Int | Part::Long | Part::Text => None,
        }
    }

    fn special(&self, part: Part) -> Vec<Number> {
        let bias = i64::from(self.format.bias());
        let sizes = [0, 1, 2, 3, 31, 32, 33, bias, 2 * bias, (1 << 31) - 1, 1 << 31, 1 << 32];
        let integers = sizes.into_iter().flat_map(|n| [n, -n]).chain([i64::MIN, i64::MAX]);
        self.format_of(part).map_or(integers.map(|n| integer(part, n)).collect(), samples::special)
    }

    fn ordinary(&self, rng: &mut Rng, part: Part, range: (f64, f64)) -> Number {
        let x = uniform(rng, range);
        match self.format_of(part) {
            // This fills the low bits, which are zero where the range's ends have cancelled.
            Some(format) => samples::stepped(Number::float(format, x), rng.i64(0..4)),
            None => integer(part, x.round() as i64),
        }
    }

    /// Operands that are each drawn in any way.
    fn mixed(&self, rng: &mut Rng, routine: Routine) -> Vec<Number> {
        let draw = |(part, range)| match (self.format_of(part), rng.u8(..6)) {
            (_, 0) => self.ordinary(rng, part, range),
            (Some(format), 1) => anywhere(rng, format),
            (Some(format), 2) => within_exponent(rng, format, 8),
            (Some(format), 3) => within_exponent(rng, format, format.bits() as i32),
            (Some(format), _) => near_landmark(rng, format),
            (None, 1) => integer(part, rng.i64(..) >> rng.u32(..64)),
            (None, _) => integer(part, rng.i64(..) >> rng.u32(51..64)),
        };
        routine.function.row().ordinary_ranges().map(draw).collect()
    }

    /// Real operands that are hard together.
    fn related(&self, rng: &mut Rng, count: usize) -> Vec<Number> {
        let format = self.format;
        let number = |x| Number::float(format, x);
        let (y, moderate) = (anywhere(rng, format), within_exponent(rng, format, 3));
        let (x, y) = match rng.u8(..4) {
            // A quotient that is close to an integer or to a tie.
            0 => {
                let multiple = y.to_f64() * (rng.i64(..) >> rng.u32(10..64)) as f64 * 0.5;
                (samples::stepped(number(multiple), rng.i64(-1..=1)), y)
            }
            // Operands of one size, anywhere in the range.
            1 => (number(y.to_f64() * moderate.to_f64()), y),
            // A power anywhere in the range, or just outside.
            kind => {
                let base = if kind == 2 { near_landmark(rng, format) } else { moderate };
                let log2_of_power = uniform(rng, (-1.2, 1.05)) * f64::from(format.bias());
                let exponent = log2_of_power / base.to_f64().abs().log2();
                (base, number(if base.to_f64() < 0.0 { exponent.round() } else { exponent }))
            }
        };
        if count == 2 {
            return vec![x, y];
        }
        // An addend that cancels the product, or one that only breaks a tie.
        let cancelling = near(rng, format, -x.to_f64() * y.to_f64());
        let short = number(f64::from(rng.u8(1..8)) / 4.0);
        let small = number(y.to_f64() * moderate.to_f64() * 0.5_f64.powi(rng.i32(0..60)));
        if rng.bool() { vec![x, y, cancelling] } else { vec![y, short, small] }
    }
}

fn integer(part: Part, number: i64) -> Number {
    Number::int(if part == Part::Int { 32 } else { 64 }, number.into())
}
