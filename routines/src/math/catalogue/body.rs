//! Lets a row name a plain Rust function as its routine, whatever that takes and returns.

use super::{Function, Part};
use crate::numbers::{Arithmetic, Float, Format, Int, State};

/// The types at which a function is called.
#[derive(Clone, Copy, Debug)]
pub struct Types {
    pub format: Format,
    /// The width of an integer result.
    pub int_bits: u32,
}

impl Types {
    /// Those of the C function, whose `long` has 64 bits.
    pub fn in_c(function: Function, format: Format) -> Self {
        let returns_long = function.row().signature.results.contains(&Part::Long);
        Self { format, int_bits: if returns_long { 64 } else { 32 } }
    }
}

/// As a routine's parameter: the width of the integer that it is to return.
#[derive(Clone, Copy)]
pub struct ResultWidth(pub u32);

/// What is left of a call to hand to the routine's parameters.
pub struct Arguments<'a, M: Arithmetic> {
    pub machine: M,
    pub function: Function,
    pub types: Types,
    pub operands: std::slice::Iter<'a, M::Value>,
}

impl<M: Arithmetic> Arguments<'_, M> {
    fn next_operand(&mut self) -> M::Value {
        *self.operands.next().expect("an operand for each number that the routine takes")
    }
}

/// What a routine can take: the next operand, the function that is called, or one of the call's [`Types`].
pub trait Parameter<M: Arithmetic> {
    fn take(arguments: &mut Arguments<M>) -> Self;
}

impl<M: Arithmetic> Parameter<M> for Float<M> {
    fn take(arguments: &mut Arguments<M>) -> Self {
        Self::new(arguments.machine, arguments.next_operand())
    }
}

impl<M: Arithmetic> Parameter<M> for Int<M> {
    fn take(arguments: &mut Arguments<M>) -> Self {
        Self::new(arguments.machine, arguments.next_operand())
    }
}

impl<M: Arithmetic> Parameter<M> for Function {
    fn take(arguments: &mut Arguments<M>) -> Self {
        arguments.function
    }
}

impl<M: Arithmetic> Parameter<M> for Format {
    fn take(arguments: &mut Arguments<M>) -> Self {
        arguments.types.format
    }
}

impl<M: Arithmetic> Parameter<M> for ResultWidth {
    fn take(arguments: &mut Arguments<M>) -> Self {
        Self(arguments.types.int_bits)
    }
}

/// A Rust function of [`Parameter`]s that returns a number or a tuple of numbers.
pub trait Body<M: Arithmetic, Parameters> {
    fn run(self, arguments: Arguments<M>) -> Vec<M::Value>;
}

macro_rules! body_of {
    ($($parameter:ident),*) => {
        impl<M, F, Results, $($parameter),*> Body<M, ($($parameter,)*)> for F
        where
            M: Arithmetic,
            F: FnOnce($($parameter),*) -> Results,
            Results: State<M>,
            $($parameter: Parameter<M>),*
        {
            fn run(self, mut arguments: Arguments<M>) -> Vec<M::Value> {
                self($($parameter::take(&mut arguments)),*).values()
            }
        }
    };
}
body_of!(A);
body_of!(A, B);
body_of!(A, B, C);
