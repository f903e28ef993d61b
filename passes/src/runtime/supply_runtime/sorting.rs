//! `qsort` and `bsearch`.

use gpupasses_bridge::ir::Value;
use gpupasses_routines::numbers::Machine;

use super::frame::{Bytes, Frame, both, for_each_index, when};
use crate::emit::{Int, Ir};

/// Calls the comparison, which is the last argument.
fn compare<'c>(frame: Frame<'_, 'c>, left: Bytes<'c>, right: Bytes<'c>) -> Int<'c> {
    let (builder, comparison) = (frame.builder(), frame.arguments[frame.arguments.len() - 1]);
    let order = builder.call_address(frame.int_type(32), comparison, &[left.start, right.start]);
    Int::new(builder, order.value())
}

/// A heapsort, since that needs neither recursion nor memory. It is not stable.
pub fn qsort<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (count, size) = (frame.size(1), frame.size(2));
    let element = |index: Int<'c>| frame.bytes(0).skip(index * size);
    let is_less = |left, right| compare(frame, element(left), element(right)).slt(0);
    let swap = |left, right| {
        let (left, right) = (element(left), element(right));
        for_each_index(size, |index| {
            let byte = left.get(index);
            left.set(index, right.get(index));
            right.set(index, byte);
        });
    };
    let sift_down = |root: Int<'c>, end: Int<'c>| {
        Ir::from(frame.builder()).repeat(root, |parent| {
            let (left, right) = (parent * 2 + 1, parent * 2 + 2);
            let child = both(right.ult(end), || is_less(left, right)).select(right, left);
            let sinks = both(child.ult(end), || is_less(parent, child));
            when(sinks, || swap(parent, child));
            (child, sinks)
        });
    };
    // The heap grows down to index 0, and then gives up its largest element until one is left.
    frame.repeat_while(
        (count >> 1, count),
        |(_, end)| end.ugt(1),
        |(start, end)| {
            let shrink = || {
                swap(start, end - 1);
                (start, end - 1)
            };
            let (start, end) = start.ne(0).if_else(|| (start - 1, end), shrink);
            sift_down(start, end);
            (start, end)
        },
    );
    None
}

pub fn bsearch<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (key, count, size) = (frame.bytes(0), frame.size(2), frame.size(3));
    let (.., found) = frame.repeat_while(
        (count.like(0), count, frame.null()),
        |(low, high, found)| low.ult(high) & frame.at(found).is_null(),
        |(low, high, _)| {
            let middle = low + ((high - low) >> 1);
            let element = frame.bytes(1).skip(middle * size);
            let order = compare(frame, key, element);
            let (low, high) = order.slt(0).select((low, middle), (middle + 1, high));
            (low, high, order.eq(0).select(element.start, frame.null()))
        },
    );
    Some(found)
}
