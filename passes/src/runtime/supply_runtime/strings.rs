//! The functions of `string.h`. None accesses memory outside its operands, so those that search
//! work byte by byte.

use gpupasses_bridge::ir::{Builder, Value};
use gpupasses_routines::numbers::Machine;

use super::basic::Frame;
use crate::emit::{Bool, Int, Ir};
use crate::lowering::transfer::{Place, Source, Transfer};

const INDEX_BITS: u32 = 64;

#[derive(Clone, Copy)]
struct Bytes<'c> {
    builder: Builder<'c>,
    start: Value<'c>,
}

impl<'c> Bytes<'c> {
    fn skip(self, count: Int<'c>) -> Self {
        let byte = self.builder.context().int(8);
        Self { start: self.builder.element_address(byte, self.start, count.value), ..self }
    }

    fn get(self, index: Int<'c>) -> Int<'c> {
        let byte = self.builder.context().int(8);
        Int::new(self.builder, self.builder.load(byte, self.skip(index).start).value())
    }

    fn set(self, index: Int<'c>, byte: Int<'c>) {
        self.builder.store(byte.resize_unsigned(8).value, self.skip(index).start);
    }

    fn length(self, limit: Option<Int<'c>>) -> Int<'c> {
        first_index(self.builder, limit, |index| self.get(index).eq(0))
    }

    fn copy_from(self, source: Self, count: Int<'c>) {
        for_each_index(count, |index| self.set(index, source.get(index)));
    }

    fn address_if(self, is_found: Bool<'c>, index: Int<'c>) -> Option<Value<'c>> {
        Some(is_found.select(self.skip(index).start, self.start.ty().zero()))
    }
}

impl<'c> Frame<'_, 'c> {
    fn bytes(self, index: usize) -> Bytes<'c> {
        Bytes { builder: self.builder, start: self.arguments[index] }
    }

    fn place(self, index: usize) -> Place<'c> {
        Place { pointer: self.arguments[index], alignment: 1 }
    }

    fn byte(self, index: usize) -> Int<'c> {
        self.int(index).resize_unsigned(8)
    }

    fn size(self, index: usize) -> Int<'c> {
        self.int(index).resize_unsigned(INDEX_BITS)
    }

    /// The length limit of a function such as `strncmp`, or `None` for one such as `strcmp`.
    fn limit(self, index: usize) -> Option<Int<'c>> {
        (index < self.arguments.len()).then(|| self.size(index))
    }
}

/// The first index at which `stops` holds, or else `limit`.
fn first_index<'c>(
    builder: Builder<'c>,
    limit: Option<Int<'c>>,
    stops: impl Fn(Int<'c>) -> Bool<'c>,
) -> Int<'c> {
    let past = Ir::from(builder).repeat(Int::constant(builder, INDEX_BITS, 0), |index| {
        let is_done = match limit.map(|limit| index.eq(limit)) {
            Some(is_at_limit) => is_at_limit.if_else(|| is_at_limit, || stops(index)),
            None => stops(index),
        };
        (index + 1, !is_done)
    });
    past - 1
}

fn for_each_index<'c>(count: Int<'c>, body: impl Fn(Int<'c>)) {
    let run = || {
        count.machine.repeat(count.like(0), |index| {
            body(index);
            (index + 1, (index + 1).ne(count))
        });
    };
    count.ne(0).if_else(run, || ());
}

/// The difference of the first two arguments at the first byte for which `stops` holds.
fn order<'c>(
    frame: Frame<'_, 'c>,
    stops: impl Fn(Int<'c>, Int<'c>) -> Bool<'c>,
) -> Option<Value<'c>> {
    let (left, right, limit) = (frame.bytes(0), frame.bytes(1), frame.limit(2));
    let end = first_index(frame.builder, limit, |index| stops(left.get(index), right.get(index)));
    let difference = || left.get(end).resize_unsigned(32) - right.get(end).resize_unsigned(32);
    frame.returning(match limit {
        Some(limit) => end.ne(limit).if_else(difference, || Int::constant(frame.builder, 32, 0)),
        None => difference(),
    })
}

pub fn memcmp<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    order(frame, |left, right| left.ne(right))
}

/// `strcmp` and `strncmp`.
pub fn compare<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    order(frame, |left, right| left.ne(right) | left.eq(0))
}

/// `strlen` and `strnlen`.
pub fn length<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.returning(frame.bytes(0).length(frame.limit(1)))
}

pub fn memchr<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (bytes, wanted, size) = (frame.bytes(0), frame.byte(1), frame.size(2));
    let end = first_index(frame.builder, Some(size), |index| bytes.get(index).eq(wanted));
    bytes.address_if(end.ne(size), end)
}

pub fn strchr<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (text, wanted) = (frame.bytes(0), frame.byte(1));
    let end = first_index(frame.builder, None, |index| {
        let byte = text.get(index);
        byte.eq(wanted) | byte.eq(0)
    });
    text.address_if(text.get(end).eq(wanted), end)
}

pub fn strrchr<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (text, wanted) = (frame.bytes(0), frame.byte(1));
    let last = text.length(None);
    let back = first_index(frame.builder, Some(last + 1), |back| text.get(last - back).eq(wanted));
    text.address_if(back.ule(last), last - back)
}

fn transfer<'c>(frame: Frame<'_, 'c>, source: Source<'c>) -> Option<Value<'c>> {
    Transfer::new(frame.place(0), source, frame.arguments[2]).emit(frame.builder);
    Some(frame.arguments[0])
}

pub fn memcpy<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    transfer(frame, Source::Disjoint(frame.place(1)))
}

pub fn memmove<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    transfer(frame, Source::Overlapping(frame.place(1)))
}

pub fn memset<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    transfer(frame, Source::Byte(frame.byte(1).value))
}

pub fn strcpy<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.bytes(0).copy_from(frame.bytes(1), frame.bytes(1).length(None) + 1);
    Some(frame.arguments[0])
}

pub fn strncpy<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (to, from, size) = (frame.bytes(0), frame.bytes(1), frame.size(2));
    let length = from.length(Some(size));
    to.copy_from(from, length);
    for_each_index(size - length, |index| to.set(length + index, index.like(0)));
    Some(to.start)
}

/// `strcat` and `strncat`.
pub fn append<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (to, from) = (frame.bytes(0), frame.bytes(1));
    let (end, length) = (to.skip(to.length(None)), from.length(frame.limit(2)));
    end.copy_from(from, length);
    end.set(length, length.like(0));
    Some(to.start)
}
