//! The machine that computes at once, with the host's own numbers.
//!
//! It has scalars only. It tracks poison as LLVM defines it, and panics where a GPU's behaviour
//! would be undefined, such as at a branch on poison.

mod approximations;
mod arithmetic;
mod number;

pub use number::{Number, Word};

use crate::math::{Conditions, Function, Library, Routine, Tier, Types};
use crate::numbers::{Arithmetic, Bool, Conversion, Format, Int, Machine, State, Table, Type};

/// Computes a function that has no routine, as a back end or a vendor's library would.
pub type Fallback<W> = fn(Function, &[Number<W>]) -> Vec<Number<W>>;

/// A reference to this is a [`Machine`]. Its integers have at most as many bits as `W`.
#[derive(Clone, Copy)]
pub struct Host<W = u128> {
    /// How much of its stated error each approximation makes, from -1 to 1. With 0 it is correctly
    /// rounded.
    pub skew: f64,
    /// The routines that calls of other functions get before the generic ones.
    pub tier: Tier,
    pub fallback: Fallback<W>,
    /// What routines are told. The host's arithmetic keeps subnormal numbers regardless.
    pub flushes_subnormals: bool,
    pub optimizes_for_size: bool,
    /// Whether routines are told the value of an integer operand, as if it were a constant.
    pub reveals_operands: bool,
}

impl<W> Default for Host<W> {
    fn default() -> Self {
        Self {
            skew: 0.0,
            tier: Tier::Tuned,
            fallback: |function, _| panic!("the host has no fallback for {function:?}"),
            flushes_subnormals: false,
            optimizes_for_size: false,
            reveals_operands: false,
        }
    }
}

impl<W: Word> Host<W> {
    /// The host on which [`Library::call`] gives the bits of the `portable` parameter.
    pub fn portable() -> Self {
        Self { tier: Tier::Portable, ..Self::default() }
    }

    /// Runs `routine` on operands of the function's own types, converting as the plugin does.
    pub fn run(&self, routine: Routine, types: Types, operands: &[Number<W>]) -> Vec<Number<W>> {
        let (format, inner) = (types.format, routine.operand_format(types.format));
        if inner == format {
            return routine.run(self, types, operands);
        }
        let convert = |numbers: &[Number<W>], from, to| -> Vec<_> {
            let convert = |&number: &Number<W>| match number.ty() == Type::Float(from) {
                true => self.convert(Conversion::Signed, number, Type::Float(to)),
                false => number,
            };
            numbers.iter().map(convert).collect()
        };
        convert(&routine.run(self, types, &convert(operands, format, inner)), inner, format)
    }
}

impl<W: Word> Machine for &Host<W> {
    fn if_else<S: State<Self>>(
        self,
        condition: Number<W>,
        yes: impl FnOnce() -> S,
        no: impl FnOnce() -> S,
    ) -> S {
        if condition.is_true() { yes() } else { no() }
    }

    fn repeat<S: State<Self>>(self, first: S, mut body: impl FnMut(S) -> (S, Bool<Self>)) -> S {
        let mut state = first;
        loop {
            let (next, again) = body(state);
            if !again.value.is_true() {
                return next;
            }
            state = next;
        }
    }

    fn read<const N: usize>(self, table: &Table, first: Number<W>) -> [Number<W>; N] {
        let entries = &table.entries[first.to_i128() as usize..];
        std::array::from_fn(|offset| Number::int(table.bits, entries[offset].into()))
    }
}

impl<W: Word> Library for &Host<W> {
    fn call(self, function: Function, operands: &[Number<W>]) -> Vec<Number<W>> {
        let format = operands.iter().find_map(|operand| operand.format()).expect("a real operand");
        let conditions = Conditions { format, afn: false, has_instruction: &|_, _| true };
        let routine = |tier| function.routine(tier, conditions);
        match routine(self.tier).or_else(|| routine(Tier::Generic)) {
            Some(routine) => self.run(routine, Types::in_c(function, format), operands),
            None => (self.fallback)(function, operands),
        }
    }

    fn flushes_subnormals(self, _: Format) -> bool {
        self.flushes_subnormals
    }

    fn optimizes_for_size(self) -> bool {
        self.optimizes_for_size
    }

    fn known_value(self, number: Int<Self>) -> Option<i64> {
        self.reveals_operands.then(|| number.value.to_i128() as i64)
    }
}
