//! The functions of `string.h` that compare, measure and copy. None accesses memory outside its
//! operands, so most work byte by byte.

use gpupasses_bridge::ir::Value;

use super::ctype::to_lower;
use super::frame::{Bytes, Frame, for_each_index, when};
use crate::emit::{Bool, Int};
use crate::lowering::transfer::{Place, Source, Transfer};

impl<'c> Frame<'_, 'c> {
    fn place(self, index: usize) -> Place<'c> {
        Place { pointer: self.arguments[index], alignment: 1 }
    }

    /// An `int` argument that stands for an `unsigned char`.
    pub fn byte(self, index: usize) -> Int<'c> {
        self.int(index).resize_unsigned(8)
    }

    /// The length limit of a function such as `strncmp`, or `None` for one such as `strcmp`.
    fn limit(self, index: usize) -> Option<Int<'c>> {
        (index < self.arguments.len()).then(|| self.size(index))
    }

    pub fn length(self, text: Bytes<'c>, limit: Option<Int<'c>>) -> Int<'c> {
        self.first_index(limit, |index| text.get(index).eq(0))
    }
}

/// The difference of the first two arguments at the first byte for which `stops` holds. Each byte
/// goes through `fold` first.
fn order<'c>(
    frame: Frame<'_, 'c>,
    fold: fn(Int<'c>) -> Int<'c>,
    stops: impl Fn(Int<'c>, Int<'c>) -> Bool<'c>,
) -> Option<Value<'c>> {
    let limit = frame.limit(2);
    let byte = |argument, index| fold(frame.bytes(argument).get(index));
    let end = frame.first_index(limit, |index| stops(byte(0, index), byte(1, index)));
    let difference = || byte(0, end).resize_unsigned(32) - byte(1, end).resize_unsigned(32);
    frame.returning(match limit {
        Some(limit) => end.ne(limit).if_else(difference, || frame.constant(32, 0)),
        None => difference(),
    })
}

pub fn memcmp<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    order(frame, |byte| byte, |left, right| left.ne(right))
}

/// `strcmp` and `strncmp`.
pub fn compare<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    order(frame, |byte| byte, |left, right| left.ne(right) | left.eq(0))
}

/// `strcasecmp` and `strncasecmp`.
pub fn compare_ignoring_case<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    order(frame, to_lower, |left, right| left.ne(right) | left.eq(0))
}

/// `strlen` and `strnlen`.
pub fn length<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.returning(frame.length(frame.bytes(0), frame.limit(1)))
}

fn transfer<'c>(frame: Frame<'_, 'c>, source: Source<'c>) -> Option<Value<'c>> {
    Transfer::new(frame.place(0), source, frame.arguments[2]).emit(frame.builder());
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

pub fn mempcpy<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.call("memcpy", frame.arguments);
    Some(frame.bytes(0).skip(frame.size(2)).start)
}

pub fn memccpy<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (to, from, size) = (frame.bytes(0), frame.bytes(1), frame.size(3));
    let last = frame.first_index(Some(size), |index| {
        let byte = from.get(index);
        to.set(index, byte);
        byte.eq(frame.byte(2))
    });
    to.address_if(last.ne(size), last + 1)
}

pub fn bcopy<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.call("memmove", &[frame.arguments[1], frame.arguments[0], frame.arguments[2]]);
    None
}

pub fn bzero<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.call("memset", &[frame.arguments[0], frame.constant(32, 0).value, frame.arguments[1]]);
    None
}

/// `stpcpy` and `stpncpy`, which return the end of the copy.
pub fn copy_to_end<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (to, from, size) = (frame.bytes(0), frame.bytes(1), frame.limit(2));
    let length = frame.length(from, size);
    to.copy_from(from, length);
    match size {
        Some(size) => for_each_index(size - length, |index| to.set(length + index, 0)),
        None => to.set(length, 0),
    }
    Some(to.skip(length).start)
}

/// `strcpy` and `strncpy`.
pub fn copy<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    copy_to_end(frame);
    Some(frame.arguments[0])
}

/// `strcat` and `strncat`.
pub fn append<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (to, from) = (frame.bytes(0), frame.bytes(1));
    let (end, length) = (to.skip(frame.length(to, None)), frame.length(from, frame.limit(2)));
    end.copy_from(from, length);
    end.set(length, 0);
    Some(to.start)
}

pub fn strlcpy<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (to, from, size) = (frame.bytes(0), frame.bytes(1), frame.size(2));
    let length = frame.length(from, None);
    when(size.ne(0), || {
        let kept = length.ult(size).select(length, size - 1);
        to.copy_from(from, kept);
        to.set(kept, 0);
    });
    frame.returning(length)
}

pub fn strlcat<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (to, size) = (frame.bytes(0), frame.size(2));
    let used = frame.length(to, Some(size));
    let arguments = [to.skip(used).start, frame.arguments[1], (size - used).value];
    frame.returning(used + Int::new(frame.builder(), frame.call("strlcpy", &arguments)))
}

/// `strdup` and `strndup`.
pub fn duplicate<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let length = frame.length(frame.bytes(0), frame.limit(1));
    let copy = frame.at(frame.call("malloc", &[(length + 1).value]));
    when(!copy.is_null(), || {
        copy.copy_from(frame.bytes(0), length);
        copy.set(length, 0);
    });
    Some(copy.start)
}
