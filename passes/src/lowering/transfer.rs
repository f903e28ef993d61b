//! `memcpy`, `memmove` and `memset` as loads and stores of words. No byte outside the operands is
//! touched.
//!
//! A loop moves one group of words in each iteration, and each set bit of the remaining size gets
//! one smaller group. A group is loaded whole before any of it is stored, so its loads overlap in
//! time, and a `memmove` only has to take the groups in the right order.

use gpupasses_bridge::ir::{Builder, Instruction, Opcode, Type, Value};
use gpupasses_routines::numbers::Machine;

use crate::analysis::slots::is_by_value;
use crate::emit::Int;
use crate::target::spaces::{WIDEST_ACCESS, in_one_space, is_plain_memory};

/// The words of a group, which bound the registers that it needs. A variable size takes half as
/// many, to shorten the code for its remainder.
const GROUP_WORDS: u64 = 8;
/// A constant size of up to this many groups needs no loop.
const UNROLLED_GROUPS: u64 = 4;
/// The alignments that are tried at run time if less than the last is known.
const TESTED_ALIGNMENTS: [u64; 2] = [WIDEST_ACCESS, 4];
/// A constant size of up to this many bytes is not worth that test.
const LONGEST_UNTESTED: u64 = 64;

/// The start of a range of memory.
#[derive(Clone, Copy)]
pub struct Place<'c> {
    pub pointer: Value<'c>,
    pub alignment: u64,
}

impl<'c> Place<'c> {
    pub fn accessed_by(instruction: Instruction<'c>) -> Self {
        let access = instruction.access().expect("a memory access");
        Self { pointer: access.pointer, alignment: access.alignment.into() }
    }
}

/// Calls `llvm.memcpy` or `llvm.memmove`.
pub fn call_copy<'c>(
    builder: Builder<'c>,
    name: &str,
    to: Place<'c>,
    from: Place<'c>,
    size: u64,
    is_volatile: bool,
) -> Value<'c> {
    let size = builder.context().int(64).const_int(size.into());
    call_copy_of_size(builder, name, to, from, size, is_volatile)
}

/// The same, for a size that need not be constant.
pub fn call_copy_of_size<'c>(
    builder: Builder<'c>,
    name: &str,
    to: Place<'c>,
    from: Place<'c>,
    size: Value<'c>,
    is_volatile: bool,
) -> Value<'c> {
    let arguments =
        [to.pointer, from.pointer, size, builder.context().int(1).const_int(is_volatile.into())];
    let copy =
        builder.intrinsic(name, &[to.pointer.ty(), from.pointer.ty(), size.ty()], &arguments);
    for (index, place) in (0..).zip([to, from]).filter(|(_, place)| place.alignment > 1) {
        copy.as_call().expect("a call").set_argument_alignment(index, place.alignment as u32);
    }
    copy
}

/// Calls `llvm.memset` with the byte 0.
pub fn call_clear<'c>(builder: Builder<'c>, to: Place<'c>, size: u64, is_volatile: bool) {
    let number = |bits, number: u64| builder.context().int(bits).const_int(number.into());
    let arguments = [to.pointer, number(8, 0), number(64, size), number(1, is_volatile.into())];
    let fill = builder.intrinsic("llvm.memset", &[to.pointer.ty(), arguments[2].ty()], &arguments);
    fill.as_call().expect("a call").set_argument_alignment(0, to.alignment as u32);
}

#[derive(Clone, Copy)]
pub enum Source<'c> {
    /// `memcpy`'s, which is the destination itself or does not overlap it.
    Disjoint(Place<'c>),
    /// `memmove`'s.
    Overlapping(Place<'c>),
    /// `memset`'s.
    Byte(Value<'c>),
}

#[derive(Clone, Copy)]
pub struct Transfer<'c> {
    pub to: Place<'c>,
    pub source: Source<'c>,
    pub size: Value<'c>,
    /// A power of two that is known to divide the size.
    pub size_multiple: u64,
}

impl<'c> Transfer<'c> {
    pub fn new(to: Place<'c>, source: Source<'c>, size: Value<'c>) -> Self {
        Self { to, source, size, size_multiple: 1 }
    }

    pub fn constant_size(self) -> Option<u64> {
        let bits = self.size.ty().int_bits()?.min(u64::BITS);
        Some(self.size.as_int()? as u64 & (u64::MAX >> (u64::BITS - bits)))
    }

    pub fn places(self) -> impl Iterator<Item = Place<'c>> {
        let from = match self.source {
            Source::Disjoint(from) | Source::Overlapping(from) => Some(from),
            Source::Byte(_) => None,
        };
        [self.to].into_iter().chain(from)
    }

    fn common_alignment(self) -> u64 {
        self.places().map(|place| place.alignment).fold(WIDEST_ACCESS, u64::min)
    }

    /// The bytes of a word. The back end splits the accesses of a less aligned end, in four at most.
    pub fn word_size(self) -> u64 {
        let best = self.places().map(|place| place.alignment).fold(1, u64::max);
        best.min(4 * self.common_alignment()).min(WIDEST_ACCESS)
    }

    /// The bytes of a word that is never split, and leaves no remainder.
    pub fn compact_word_size(self) -> u64 {
        self.common_alignment().min(self.size_multiple)
    }

    pub fn emit(self, builder: Builder<'c>) {
        let is_worth_testing = self.common_alignment() < 4
            && self.constant_size().is_none_or(|size| size > LONGEST_UNTESTED)
            && self.places().all(|place| {
                is_plain_memory(place.pointer)
                    && !place.pointer.underlying_objects().into_iter().any(is_by_value)
            });
        self.emit_testing(builder, if is_worth_testing { &TESTED_ALIGNMENTS } else { &[] });
    }

    /// A plain loop, as long as one over bytes.
    pub fn emit_compact(self, builder: Builder<'c>) {
        let word = self.compact_word_size();
        Expansion { builder, transfer: self, word, group: word, unrolled_groups: 1 }.emit();
    }

    fn emit_testing(self, builder: Builder<'c>, alignments: &[u64]) {
        let Some((&alignment, lesser)) = alignments.split_first() else {
            let word = self.word_size();
            let words = if self.constant_size().is_some() { GROUP_WORDS } else { GROUP_WORDS / 2 };
            let (group, unrolled_groups) = (words * word, UNROLLED_GROUPS);
            return Expansion { builder, transfer: self, word, group, unrolled_groups }.emit();
        };
        let low_bits = |place: Place<'c>| {
            Int::new(
                builder,
                builder.cast(Opcode::PtrToInt, place.pointer, builder.context().int(32)),
            )
        };
        let doubtful = self.places().filter(|place| place.alignment < alignment).map(low_bits);
        let bits = doubtful.reduce(|left, right| left | right).expect("an end is less aligned");
        (bits & (alignment - 1)).eq(0).if_else(
            || self.with_alignments(|_| alignment).emit_testing(builder, &[]),
            || self.emit_testing(builder, lesser),
        );
    }

    /// Raises the alignment of each end to what `known` gives.
    pub fn with_alignments(self, known: impl Fn(Place<'c>) -> u64) -> Self {
        let raise =
            |place: Place<'c>| Place { alignment: place.alignment.max(known(place)), ..place };
        let source = match self.source {
            Source::Disjoint(from) => Source::Disjoint(raise(from)),
            Source::Overlapping(from) => Source::Overlapping(raise(from)),
            byte @ Source::Byte(_) => byte,
        };
        Self { to: raise(self.to), source, ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Upward,
    Downward,
}

impl Direction {
    fn order<T>(self, mut ascending: Vec<T>) -> Vec<T> {
        if self == Self::Downward {
            ascending.reverse();
        }
        ascending
    }
}

/// A piece of a transfer.
enum Step {
    /// A loop over all whole groups.
    Loop,
    /// A group at a constant offset.
    Fixed { offset: u64, bytes: u64 },
    /// A group of this many bytes, if the size has that bit.
    SizeBit(u64),
}

#[derive(Clone, Copy)]
struct Expansion<'c> {
    builder: Builder<'c>,
    transfer: Transfer<'c>,
    /// The bytes of a word and of a group, both powers of two.
    word: u64,
    group: u64,
    unrolled_groups: u64,
}

impl<'c> Expansion<'c> {
    fn number(self, number: u64) -> Int<'c> {
        Int::constant(self.builder, u64::BITS, number.into())
    }

    fn emit(self) {
        // One large group is faster than two small ones, and needs no direction.
        let largest_group = self.group * self.unrolled_groups.div_ceil(2);
        if let Some(size) = self.transfer.constant_size().filter(|&size| size <= largest_group) {
            return self.emit_group(self.number(0), size);
        }
        let Source::Overlapping(from) = self.transfer.source else {
            return self.emit_steps(Direction::Upward);
        };
        let (to, from) = in_one_space(self.builder, self.transfer.to.pointer, from.pointer);
        (Int::new(self.builder, to).ule(Int::new(self.builder, from))).if_else(
            || self.emit_steps(Direction::Upward),
            || self.emit_steps(Direction::Downward),
        );
    }

    /// By ascending address.
    fn steps(self) -> Vec<Step> {
        let Some(size) = self.transfer.constant_size() else {
            let bits = (0..self.group.ilog2()).rev().map(|bit| 1 << bit);
            let possible = bits.filter(|&bytes| bytes >= self.transfer.size_multiple);
            return [Step::Loop].into_iter().chain(possible.map(Step::SizeBit)).collect();
        };
        let has_loop = size / self.group > self.unrolled_groups;
        let start = if has_loop { size - size % self.group } else { 0 };
        let fixed = (start..size)
            .step_by(self.group as usize)
            .map(|offset| Step::Fixed { offset, bytes: self.group.min(size - offset) });
        has_loop.then_some(Step::Loop).into_iter().chain(fixed).collect()
    }

    fn emit_steps(self, direction: Direction) {
        let size = Int::new(self.builder, self.transfer.size).resize_unsigned(u64::BITS);
        let rounded_down = |multiple: u64| match multiple <= self.transfer.size_multiple {
            true => size,
            false => size & -i128::from(multiple),
        };
        for step in direction.order(self.steps()) {
            match step {
                Step::Loop => self.emit_loop(rounded_down(self.group), direction),
                Step::Fixed { offset, bytes } => self.emit_group(self.number(offset), bytes),
                Step::SizeBit(bytes) => (size & bytes)
                    .ne(0)
                    .if_else(|| self.emit_group(rounded_down(2 * bytes), bytes), || ()),
            }
        }
    }

    fn emit_loop(self, end: Int<'c>, direction: Direction) {
        let run = || {
            let first = if direction == Direction::Upward { self.number(0) } else { end };
            end.machine.repeat(first, |edge| {
                let (offset, next, last) = match direction {
                    Direction::Upward => (edge, edge + self.group, end),
                    Direction::Downward => {
                        let below = edge - self.group;
                        (below, below, self.number(0))
                    }
                };
                self.emit_group(offset, self.group);
                (next, next.ne(last))
            });
        };
        if self.transfer.constant_size().is_some() { run() } else { end.ne(0).if_else(run, || ()) }
    }

    /// `offset` is a multiple of the largest word that fits in `bytes`.
    fn emit_group(self, offset: Int<'c>, bytes: u64) {
        let (mut words, mut position) = (Vec::new(), 0);
        while position < bytes {
            let size = self.word.min(1 << (bytes - position).ilog2());
            words.push((position, size));
            position += size;
        }
        let alignment = |place: Place, size| place.alignment.min(size) as u32;
        let values: Vec<_> = match self.transfer.source {
            Source::Byte(byte) => {
                words.iter().map(|&(_, size)| self.repeated(byte, size)).collect()
            }
            Source::Disjoint(from) | Source::Overlapping(from) => {
                let start = self.advance(from.pointer, offset);
                let load = |&(position, size): &(u64, u64)| {
                    let address = self.advance(start, self.number(position));
                    let load = self.builder.load(self.word_type(size), address);
                    load.set_alignment(alignment(from, size));
                    load.value()
                };
                words.iter().map(load).collect()
            }
        };
        let start = self.advance(self.transfer.to.pointer, offset);
        for ((position, size), value) in words.into_iter().zip(values) {
            let store = self.builder.store(value, self.advance(start, self.number(position)));
            store.set_alignment(alignment(self.transfer.to, size));
        }
    }

    fn advance(self, pointer: Value<'c>, bytes: Int<'c>) -> Value<'c> {
        if bytes.value.is_zero() {
            return pointer;
        }
        self.builder.element_address(self.builder.context().int(8), pointer, bytes.value)
    }

    fn word_type(self, size: u64) -> Type<'c> {
        let lane = self.builder.context().int(8 * size.min(4) as u32);
        if size > 4 { lane.vector(size as u32 / 4) } else { lane }
    }

    /// A word with `byte` in each of its bytes.
    fn repeated(self, byte: Value<'c>, size: u64) -> Value<'c> {
        let bits = 8 * size.min(4) as u32;
        let ones = 0x0101_0101_u32 >> (32 - bits);
        let lane = (Int::new(self.builder, byte).resize_unsigned(bits) * ones).value;
        if size > 4 { self.builder.vector(&vec![lane; size as usize / 4]) } else { lane }
    }
}
