//! A typed layer over the IR builder, so that a routine reads like its mathematics.
//!
//! An expression is a scalar or a vector. A Rust number beside one becomes a constant of its
//! type, so `x.fma(x, 0.5) * 2.0` serves every floating-point type and vector length.

/// Declares an expression type and what all of them can do.
macro_rules! expression {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'c> {
            pub builder: Builder<'c>,
            pub value: Value<'c>,
        }

        impl<'c> $name<'c> {
            pub fn new(builder: Builder<'c>, value: Value<'c>) -> Self {
                Self { builder, value }
            }

            pub fn ty(self) -> Type<'c> {
                self.value.ty()
            }

            /// `operand` as an expression of this one's type.
            pub fn like(self, operand: impl Operand<Self>) -> Self {
                operand.beside(self)
            }

            fn binary(self, opcode: Opcode, other: impl Operand<Self>) -> Self {
                Self::new(self.builder, self.builder.binary(opcode, self.value, self.like(other).value))
            }
        }

        impl<'c> Operand<$name<'c>> for $name<'c> {
            fn beside(self, _: Self) -> Self {
                self
            }
        }

        impl<'c> super::State<'c> for $name<'c> {
            fn flatten(self) -> Vec<Value<'c>> {
                vec![self.value]
            }

            fn rebuild(builder: Builder<'c>, values: &mut dyn Iterator<Item = Value<'c>>) -> Self {
                Self::new(builder, super::State::rebuild(builder, values))
            }
        }
    };
}

/// Implements Rust's binary operators as LLVM's.
macro_rules! operators {
    ($name:ident: $($operator:ident $method:ident $opcode:ident),*) => {$(
        impl<'c, Other: Operand<$name<'c>>> std::ops::$operator<Other> for $name<'c> {
            type Output = Self;
            fn $method(self, other: Other) -> Self {
                self.binary(Opcode::$opcode, other)
            }
        }
    )*};
}

/// Implements comparisons as methods.
macro_rules! comparisons {
    ($name:ident, $compare:ident: $($(#[$doc:meta])* $method:ident = $predicate:expr),*) => {
        impl<'c> $name<'c> {$(
            $(#[$doc])*
            pub fn $method(self, other: impl Operand<Self>) -> Bool<'c> {
                let result = self.builder.$compare($predicate, self.value, self.like(other).value);
                Bool::new(self.builder, result)
            }
        )*}
    };
}

mod control;
mod float;
mod int;
pub mod supplied;

pub use control::{Bool, State, repeat};
pub use float::Float;
pub use int::Int;

/// What can stand beside an expression of type `T`: another, or a Rust number.
pub trait Operand<T> {
    fn beside(self, model: T) -> T;
}
