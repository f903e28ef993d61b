//! The traits that a machine implements, and the typed numbers that routines compute with.
//!
//! A number is a scalar or, on a machine that has them, a vector. A Rust literal beside one
//! becomes a constant of its type, so `x.fma(x, 0.5) * 2.0` serves every format and length.

/// Declares a number type, with what all of them can do.
macro_rules! number {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<M: Arithmetic> {
            pub machine: M,
            pub value: M::Value,
        }

        impl<M: Arithmetic> $name<M> {
            pub fn new(machine: impl Into<M>, value: M::Value) -> Self {
                Self { machine: machine.into(), value }
            }

            /// `operand` as a number of this one's type.
            pub fn like(self, operand: impl Operand<Self>) -> Self {
                operand.typed_like(self)
            }

            /// Some fixed value in place of poison, on which a branch would be undefined.
            pub fn frozen(self) -> Self {
                Self { value: self.machine.freeze(self.value), ..self }
            }
        }

        impl<M: Arithmetic> Operand<$name<M>> for $name<M> {
            fn typed_like(self, _: Self) -> Self {
                self
            }
        }

        impl<M: Arithmetic> $crate::numbers::State<M> for $name<M> {
            fn zip(self, other: Self, each: &mut impl FnMut(M::Value, M::Value) -> M::Value) -> Self {
                Self { value: each(self.value, other.value), ..self }
            }
        }
    };
}

/// Implements Rust's binary operators through a method of [`Arithmetic`].
macro_rules! operators {
    ($name:ident, $compute:ident: $($operator:ident $method:ident = $operation:expr),*) => {$(
        impl<M: Arithmetic, Other: Operand<$name<M>>> std::ops::$operator<Other> for $name<M> {
            type Output = Self;
            fn $method(self, other: Other) -> Self {
                let operands = [self.value, self.like(other).value];
                Self { value: self.machine.$compute($operation, &operands), ..self }
            }
        }
    )*};
}

/// Implements comparisons as methods.
macro_rules! comparisons {
    ($name:ident, $compare:ident: $($(#[$doc:meta])* $method:ident = $predicate:expr),*) => {
        impl<M: Arithmetic> $name<M> {$(
            $(#[$doc])*
            pub fn $method(self, other: impl Operand<Self>) -> Bool<M> {
                let result = self.machine.$compare($predicate, self.value, self.like(other).value);
                Bool::new(self.machine, result)
            }
        )*}
    };
}

mod arithmetic;
mod control;
mod float;
mod format;
pub mod hardware;
mod int;

pub use arithmetic::{
    Arithmetic, Constant, Conversion, FloatOp, FloatPredicate, IntOp, IntPredicate, Type,
};
pub use control::{Bool, Machine, State, Table};
pub use float::Float;
pub use format::{Format, formats};
pub use hardware::{Approximation, Hardware};
pub use int::Int;

/// What can be an operand beside a number of type `T`: another such number, or a Rust literal.
pub trait Operand<T> {
    fn typed_like(self, model: T) -> T;
}
