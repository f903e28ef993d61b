//! The functions of `string.h` that search and split. None reads past its operands.

use gpupasses_bridge::ir::Value;

use super::frame::{Bytes, Frame, both, when};
use super::per_thread;
use crate::emit::Int;

pub fn memchr<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (bytes, wanted, size) = (frame.bytes(0), frame.byte(1), frame.size(2));
    let end = frame.first_index(Some(size), |index| bytes.get(index).eq(wanted));
    bytes.address_if(end.ne(size), end)
}

/// The last of the first `size` bytes that equals the second argument.
fn find_last<'c>(frame: Frame<'_, 'c>, size: Int<'c>) -> Option<Value<'c>> {
    let (bytes, wanted, last) = (frame.bytes(0), frame.byte(1), size - 1);
    let back = frame.first_index(Some(size), |back| bytes.get(last - back).eq(wanted));
    bytes.address_if(back.ne(size), last - back)
}

pub fn memrchr<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    find_last(frame, frame.size(2))
}

pub fn strrchr<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    find_last(frame, frame.length(frame.bytes(0), None) + 1)
}

/// The index of `wanted` in `text`, or else of the terminator.
fn index_or_end<'c>(frame: Frame<'_, 'c>, text: Bytes<'c>, wanted: Int<'c>) -> Int<'c> {
    frame.first_index(None, |index| {
        let byte = text.get(index);
        byte.eq(wanted) | byte.eq(0)
    })
}

pub fn strchr<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (text, wanted) = (frame.bytes(0), frame.byte(1));
    let end = index_or_end(frame, text, wanted);
    text.address_if(text.get(end).eq(wanted), end)
}

pub fn strchrnul<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let text = frame.bytes(0);
    Some(text.skip(index_or_end(frame, text, frame.byte(1))).start)
}

/// How many bytes at the start of `text` are in the set that the second argument lists, or with
/// `are_members` false, are not.
fn span<'c>(frame: Frame<'_, 'c>, text: Bytes<'c>, are_members: bool) -> Int<'c> {
    let set = frame.bytes(1);
    frame.first_index(None, |index| {
        let byte = text.get(index);
        byte.eq(0) | (set.get(index_or_end(frame, set, byte)).ne(0) ^ are_members)
    })
}

pub fn strspn<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.returning(span(frame, frame.bytes(0), true))
}

pub fn strcspn<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.returning(span(frame, frame.bytes(0), false))
}

pub fn strpbrk<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let text = frame.bytes(0);
    let end = span(frame, text, false);
    text.address_if(text.get(end).ne(0), end)
}

pub fn memmem<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (haystack, size) = (frame.bytes(0), frame.size(1));
    let (needle, length) = (frame.bytes(2), frame.size(3));
    let places = length.ule(size).select(size - length + 1, size.like(0));
    let found = frame.first_index(Some(places), |start| {
        let differs = |index: Int<'c>| haystack.get(start + index).ne(needle.get(index));
        frame.first_index(Some(length), differs).eq(length)
    });
    haystack.address_if(found.ne(places), found)
}

pub fn strstr<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (haystack, needle) = (frame.bytes(0), frame.bytes(1));
    let matches_at = |start: Int<'c>| {
        let end = frame.first_index(None, |index| {
            let byte = needle.get(index);
            !both(byte.ne(0), || byte.eq(haystack.get(start + index)))
        });
        needle.get(end).eq(0)
    };
    let found = frame.first_index(None, |start| matches_at(start) | haystack.get(start).eq(0));
    // Only an empty needle matches at the terminator.
    haystack.address_if(haystack.get(found).ne(0) | needle.get(0).eq(0), found)
}

/// Ends the token at `start` at the first delimiter. Returns what follows that, or null if the
/// string ends there.
fn cut_token<'c>(frame: Frame<'_, 'c>, start: Bytes<'c>) -> Value<'c> {
    let end = start.skip(span(frame, start, false));
    let has_more = end.get(0).ne(0);
    when(has_more, || end.set(0, 0));
    has_more.select(end.skip(1).start, frame.null())
}

pub fn strsep<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let token = frame.bytes(0).follow();
    when(!token.is_null(), || frame.bytes(0).store(cut_token(frame, token)));
    Some(token.start)
}

pub fn strtok_r<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (given, saved) = (frame.bytes(0), frame.bytes(2));
    let rest = frame.at(given.is_null().if_else(|| saved.follow().start, || given.start));
    let next_token = || {
        let token = rest.skip(span(frame, rest, true));
        let is_empty = token.get(0).eq(0);
        saved.store(cut_token(frame, token));
        is_empty.select(frame.null(), token.start)
    };
    Some(rest.is_null().if_else(|| frame.null(), next_token))
}

pub fn strtok<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let saved = per_thread::address(frame, "strtok_state", frame.pointer_type());
    Some(frame.call("strtok_r", &[frame.arguments[0], frame.arguments[1], saved]))
}
