//! Branches, loops and tables as IR. Each splits the block at the builder's anchor,
//! so they nest, and work in the middle of a user's function as well as in a routine.

use gpupasses_bridge::ir::{Block, Instruction, Value, Variable};
use gpupasses_routines::numbers::{Bool, Machine, State, Table};

use super::{Ir, supplied};
use crate::target::spaces;

/// The weights that LLVM gives to `__builtin_expect`.
const RARE_AND_USUAL: [u32; 2] = [1, 2000];

/// Lets a choice yield a value of any type, such as a pointer.
impl<'c, Caller: Copy> State<Ir<'c, Caller>> for Value<'c> {
    fn zip(self, other: Self, each: &mut impl FnMut(Self, Self) -> Self) -> Self {
        each(self, other)
    }
}

impl<'c, Caller: Copy> Ir<'c, Caller> {
    /// Splits the block at the anchor. Returns the first half's terminator and the second half.
    fn split(self, name: &str) -> (Instruction<'c>, Block<'c>) {
        let head = self.builder.anchor().block();
        let tail = self.builder.split_block(name);
        (head.terminator(), tail)
    }

    /// A new block before `next`, and the placeholder that ends it.
    fn open_block(self, next: Block<'c>, name: &str) -> (Block<'c>, Instruction<'c>) {
        let block = next.insert_before(name);
        (block, self.builder.start_block(block, self.builder.anchor().location()))
    }

    /// A phi for each value of `shape`, which takes that value's counterpart from each edge.
    fn merge<S: State<Self>>(self, shape: S, edges: &[(Vec<Value<'c>>, Block<'c>)]) -> S {
        let mut index = 0;
        shape.map_values(|value| {
            let phi = self.builder.phi(value.ty());
            edges.iter().for_each(|(values, from)| phi.add_incoming(values[index], *from));
            index += 1;
            phi.value()
        })
    }
}

impl<'c, Caller: Copy> Machine for Ir<'c, Caller> {
    fn if_else<S: State<Self>>(
        self,
        condition: Value<'c>,
        yes: impl FnOnce() -> S,
        no: impl FnOnce() -> S,
    ) -> S {
        let builder = self.builder;
        let (fork, join) = self.split("join");
        let (yes_block, yes_end) = self.open_block(join, "then");
        let (no_block, no_end) = self.open_block(join, "else");
        builder.end_with_branch(fork, condition, yes_block, no_block);

        let (yes, no) = (builder.before(yes_end, yes), builder.before(no_end, no));
        let edges = [(yes.values(), yes_end.block()), (no.values(), no_end.block())];
        builder.end_with_jump(yes_end, join);
        builder.end_with_jump(no_end, join);
        self.merge(yes, &edges)
    }

    fn if_rare<S: State<Self>>(
        self,
        condition: Value<'c>,
        rare: impl FnOnce() -> S,
        usual: impl FnOnce() -> S,
    ) -> S {
        let head = self.builder.anchor().block();
        let result = self.if_else(condition, rare, usual);
        head.terminator().set_branch_weights(RARE_AND_USUAL);
        result
    }

    fn repeat<S: State<Self>>(self, first: S, mut body: impl FnMut(S) -> (S, Bool<Self>)) -> S {
        let builder = self.builder;
        let (entry, exit) = self.split("done");
        let preheader = entry.block();
        let (header, latch) = self.open_block(exit, "loop");
        builder.end_with_jump(entry, header);

        let current = builder.before(latch, || self.merge(first, &[(first.values(), preheader)]));
        let (next, again) = builder.before(latch, || body(current));
        for (phi, value) in current.values().into_iter().zip(next.values()) {
            phi.as_phi().expect("made by merge").add_incoming(value, latch.block());
        }
        builder.end_with_branch(latch, again.value, header, exit);
        next
    }

    fn read<const N: usize>(self, table: &Table, first: Value<'c>) -> [Value<'c>; N] {
        let (builder, entry) = (self.builder, self.builder.context().int(table.bits));
        let entries: Vec<_> =
            table.entries.iter().map(|&bits| entry.const_int(bits.into())).collect();
        let variable = supplied::variable(
            builder.module(),
            table.name,
            spaces::GLOBAL,
            entry.const_array(&entries),
            Variable::define_constant,
        );
        let start = builder.element_address(entry, variable.value(), first);
        std::array::from_fn(|offset| {
            let offset = first.ty().const_int(offset as i128);
            builder.load(entry, builder.element_address(entry, start, offset)).value()
        })
    }
}
