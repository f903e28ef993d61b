//! Conditions, branches, loops and tables.

use std::ops::Not;

use super::{Arithmetic, Constant, Int, IntOp, Operand};

/// A machine that can run a whole routine. A condition that it branches on must be a scalar, and
/// not poison.
///
/// A machine that builds code calls every closure once, whatever the conditions will be. So a
/// closure hands on its results by returning them, and never through a captured variable.
pub trait Machine: Arithmetic {
    /// See [`Bool::if_else`].
    fn if_else<S: State<Self>>(
        self,
        condition: Self::Value,
        yes: impl FnOnce() -> S,
        no: impl FnOnce() -> S,
    ) -> S;

    /// See [`Bool::if_rare`].
    fn if_rare<S: State<Self>>(
        self,
        condition: Self::Value,
        rare: impl FnOnce() -> S,
        usual: impl FnOnce() -> S,
    ) -> S {
        self.if_else(condition, rare, usual)
    }

    /// Runs `body` at least once. It returns the next state and whether to iterate again; the last
    /// state is the result.
    fn repeat<S: State<Self>>(self, first: S, body: impl FnMut(S) -> (S, Bool<Self>)) -> S;

    /// See [`Table::read`].
    fn read<const N: usize>(self, table: &Table, first: Self::Value) -> [Self::Value; N];
}

/// What a choice yields or a loop carries: nothing, a number, or a tuple of such.
pub trait State<M: Arithmetic>: Copy {
    /// The state made of what `each` returns for each pair of corresponding values, in order.
    fn zip(self, other: Self, each: &mut impl FnMut(M::Value, M::Value) -> M::Value) -> Self;

    fn map_values(self, mut each: impl FnMut(M::Value) -> M::Value) -> Self {
        self.zip(self, &mut |value, _| each(value))
    }

    fn values(self) -> Vec<M::Value> {
        let mut values = Vec::new();
        self.map_values(|value| {
            values.push(value);
            value
        });
        values
    }
}

impl<M: Arithmetic> State<M> for () {
    fn zip(self, (): Self, _: &mut impl FnMut(M::Value, M::Value) -> M::Value) {}
}

macro_rules! tuple_state {
    ($($part:ident $index:tt),*) => {
        impl<M: Arithmetic, $($part: State<M>),*> State<M> for ($($part,)*) {
            fn zip(self, other: Self, each: &mut impl FnMut(M::Value, M::Value) -> M::Value) -> Self {
                ($(self.$index.zip(other.$index, each),)*)
            }
        }
    };
}
tuple_state!(A 0, B 1);
tuple_state!(A 0, B 1, C 2);
tuple_state!(A 0, B 1, C 2, D 3);

number! {
    /// A condition.
    Bool
}
operators!(Bool, compute_int:
    BitAnd bitand = IntOp::And, BitOr bitor = IntOp::Or, BitXor bitxor = IntOp::Xor
);

impl<M: Arithmetic> Operand<Bool<M>> for bool {
    fn typed_like(self, model: Bool<M>) -> Bool<M> {
        let constant = model.machine.constant(Constant::Int(1, self.into()), Some(model.value));
        Bool::new(model.machine, constant)
    }
}

impl<M: Arithmetic> Not for Bool<M> {
    type Output = Self;
    fn not(self) -> Self {
        self ^ true
    }
}

impl<M: Arithmetic> Bool<M> {
    /// Chooses between values that are both computed.
    pub fn select<S: State<M>>(self, yes: S, no: S) -> S {
        yes.zip(no, &mut |yes, no| self.machine.select(self.value, yes, no))
    }

    /// 1 or 0.
    pub fn to_int(self, bits: u32) -> Int<M> {
        Int::new(self.machine, self.value).resize_unsigned(bits)
    }
}

impl<M: Machine> Bool<M> {
    /// Runs one of two arms.
    pub fn if_else<S: State<M>>(self, yes: impl FnOnce() -> S, no: impl FnOnce() -> S) -> S {
        self.machine.if_else(self.value, yes, no)
    }

    /// The same for a condition that seldom holds, whose arm should cost nothing otherwise.
    pub fn if_rare<S: State<M>>(self, rare: impl FnOnce() -> S, usual: impl FnOnce() -> S) -> S {
        self.machine.if_rare(self.value, rare, usual)
    }

    /// The same for one that seldom fails.
    pub fn if_usual<S: State<M>>(self, usual: impl FnOnce() -> S, rare: impl FnOnce() -> S) -> S {
        (!self).if_rare(rare, usual)
    }
}

/// Constant data that a routine indexes at run time.
pub struct Table {
    /// Part of the table's symbol, and so unique.
    pub name: &'static str,
    /// The width of an entry. A floating-point entry is stored as its bits.
    pub bits: u32,
    pub entries: &'static [u64],
}

impl Table {
    /// `N` entries in a row, from index `first` on. All must lie within the table.
    pub fn read<M: Machine, const N: usize>(&self, first: Int<M>) -> [Int<M>; N] {
        first.machine.read(self, first.value).map(|entry| Int::new(first.machine, entry))
    }
}
