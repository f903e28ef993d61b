//! Conditions, branches and loops. They split the block at the builder's anchor, so they nest,
//! and serve in the middle of a user's function as well as in a routine.

use std::ops::Not;

use gpupasses_bridge::ir::{Block, Builder, Instruction, Opcode, Phi, Type, Value};

use super::{Int, Operand};

expression! {
    /// An `i1`, or a vector of them.
    Bool
}
operators!(Bool: BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor);

impl<'c> Operand<Bool<'c>> for bool {
    fn beside(self, model: Bool<'c>) -> Bool<'c> {
        Bool::new(model.builder, model.ty().const_int(self.into()))
    }
}

impl Not for Bool<'_> {
    type Output = Self;
    fn not(self) -> Self {
        self ^ true
    }
}

/// What a choice yields or a loop carries: nothing, an expression, or a tuple of such.
pub trait State<'c>: Sized {
    fn flatten(self) -> Vec<Value<'c>>;
    fn rebuild(builder: Builder<'c>, values: &mut dyn Iterator<Item = Value<'c>>) -> Self;
}

impl<'c> State<'c> for Value<'c> {
    fn flatten(self) -> Vec<Self> {
        vec![self]
    }

    fn rebuild(_: Builder<'c>, values: &mut dyn Iterator<Item = Self>) -> Self {
        values.next().expect("as many values as were flattened")
    }
}

impl<'c> State<'c> for () {
    fn flatten(self) -> Vec<Value<'c>> {
        Vec::new()
    }

    fn rebuild(_: Builder<'c>, _: &mut dyn Iterator<Item = Value<'c>>) -> Self {}
}

macro_rules! tuple_state {
    ($($part:ident $index:tt),*) => {
        impl<'c, $($part: State<'c>),*> State<'c> for ($($part,)*) {
            fn flatten(self) -> Vec<Value<'c>> {
                [$(self.$index.flatten()),*].concat()
            }

            fn rebuild(builder: Builder<'c>, values: &mut dyn Iterator<Item = Value<'c>>) -> Self {
                ($($part::rebuild(builder, values),)*)
            }
        }
    };
}
tuple_state!(A 0, B 1);
tuple_state!(A 0, B 1, C 2);
tuple_state!(A 0, B 1, C 2, D 3);

/// Splits the block at the anchor. Returns the first half's terminator and the second half.
fn split<'c>(builder: Builder<'c>, name: &str) -> (Instruction<'c>, Block<'c>) {
    let head = builder.anchor().block();
    let tail = builder.split_block(name);
    (head.terminator(), tail)
}

/// A new block before `next`, and the placeholder that ends it.
fn open_block<'c>(
    builder: Builder<'c>,
    next: Block<'c>,
    name: &str,
) -> (Block<'c>, Instruction<'c>) {
    let block = next.insert_before(name);
    (block, builder.start_block(block, builder.anchor().location()))
}

fn phis_from<'c>(builder: Builder<'c>, values: Vec<Value<'c>>, from: Block<'c>) -> Vec<Phi<'c>> {
    let phis: Vec<_> = values.iter().map(|value| builder.phi(value.ty())).collect();
    add_incoming(&phis, values, from);
    phis
}

fn add_incoming<'c>(phis: &[Phi<'c>], values: Vec<Value<'c>>, from: Block<'c>) {
    phis.iter().zip(values).for_each(|(phi, value)| phi.add_incoming(value, from));
}

impl<'c> Bool<'c> {
    /// Chooses between values that are both computed.
    pub fn select<S: State<'c>>(self, yes: S, no: S) -> S {
        let pairs = yes.flatten().into_iter().zip(no.flatten());
        S::rebuild(
            self.builder,
            &mut pairs.map(|(yes, no)| self.builder.select(self.value, yes, no)),
        )
    }

    /// Runs one of two arms. The condition is a scalar, and must not be poison.
    pub fn if_else<S: State<'c>>(self, yes: impl FnOnce() -> S, no: impl FnOnce() -> S) -> S {
        let builder = self.builder;
        let (fork, join) = split(builder, "join");
        let (yes_block, yes_end) = open_block(builder, join, "then");
        let (no_block, no_end) = open_block(builder, join, "else");
        builder.end_with_branch(fork, self.value, yes_block, no_block);

        let (yes, no) = (builder.before(yes_end, yes), builder.before(no_end, no));
        let phis = phis_from(builder, yes.flatten(), yes_end.block());
        add_incoming(&phis, no.flatten(), no_end.block());
        builder.end_with_jump(yes_end, join);
        builder.end_with_jump(no_end, join);
        S::rebuild(builder, &mut phis.iter().map(|phi| phi.value()))
    }

    /// 1 or 0.
    pub fn to_int(self, bits: u32) -> Int<'c> {
        Int::new(self.builder, self.value).resize_unsigned(bits)
    }
}

/// Runs `body` at least once. It returns the next state and whether to go round again; the
/// last state is the result.
pub fn repeat<'c, S: State<'c>>(
    builder: Builder<'c>,
    first: S,
    body: impl FnOnce(S) -> (S, Bool<'c>),
) -> S {
    let (entry, exit) = split(builder, "done");
    let before_loop = entry.block();
    let (header, end) = open_block(builder, exit, "loop");
    builder.end_with_jump(entry, header);

    let phis = builder.before(end, || phis_from(builder, first.flatten(), before_loop));
    let current = S::rebuild(builder, &mut phis.iter().map(|phi| phi.value()));
    let (next, again) = builder.before(end, || body(current));
    let next = next.flatten();
    add_incoming(&phis, next.clone(), end.block());
    builder.end_with_branch(end, again.value, header, exit);
    S::rebuild(builder, &mut next.into_iter())
}
