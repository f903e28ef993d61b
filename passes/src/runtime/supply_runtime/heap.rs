//! Allocation, from the heap of CUDA's driver or of AMD's ockl.
//!
//! Neither can align a block or tell its size. So a block gets a header with its size, and with the
//! address that the vendor's allocator gave. On NVPTX `malloc` and `free` are the driver's own,
//! until a module needs one of those two things.

use gpupasses_bridge::ir::{Function, Value};

use super::frame::{Body, Bytes, DRIVER_CALL, Frame, when};
use super::integers::EINVAL;
use crate::emit::Int;
use crate::framework::context::Cx;
use crate::lowering::declared;
use crate::target::Gpu;
use crate::target::spaces::GLOBAL;

const ENOMEM: i128 = 12;

/// That of `max_align_t` on the hosts.
const ALIGNMENT: i128 = 16;
const HEADER_SIZE: i128 = 16;
const SIZE_OFFSET: i32 = -8;
const START_OFFSET: i32 = -16;

/// No heap is this large, and CUDA's allocator wraps around on the largest sizes instead of failing.
const TOO_LARGE: i64 = 1 << 60;

/// Takes a size, and an alignment that is a power of two.
fn allocate_with_header<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (size, alignment) = (frame.size(0), frame.size(1));
    let allocate = || {
        let total = [(size + alignment + HEADER_SIZE).value];
        let start = frame.at(match frame.cx.gpu {
            Gpu::Nvptx => frame.call_driver("malloc", frame.pointer_type(), &total),
            Gpu::Amdgpu => {
                let global = frame.builder().context().pointer(GLOBAL);
                frame.generic(frame.call_external("__ockl_dm_alloc", global, &total).value())
            }
        });
        let padding = -(start.address() + HEADER_SIZE) & (alignment - 1);
        let block = start.skip(padding + HEADER_SIZE);
        when(!start.is_null(), || {
            block.skip(SIZE_OFFSET).store(size.value);
            block.skip(START_OFFSET).store(start.start);
        });
        start.is_null().select(frame.null(), block.start)
    };
    Some((size | alignment).ult(TOO_LARGE).if_else(allocate, || frame.null()))
}

fn allocate<'c>(frame: Frame<'_, 'c>, size: Int<'c>, alignment: Int<'c>) -> Value<'c> {
    let alignment = alignment.ult(ALIGNMENT).select(alignment.like(ALIGNMENT), alignment);
    let (result, arguments) = (frame.pointer_type(), [size.value, alignment.value]);
    frame.call_outlined("allocate", result, &arguments, allocate_with_header)
}

pub fn malloc<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    Some(allocate(frame, frame.size(0), frame.constant(64, ALIGNMENT)))
}

fn free_with_header<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    when(!frame.bytes(0).is_null(), || {
        let (start, void) = (frame.bytes(0).skip(START_OFFSET).follow(), frame.void_type());
        match frame.cx.gpu {
            Gpu::Nvptx => frame.call_driver("free", void, &[start.start]),
            Gpu::Amdgpu => {
                frame.call_external("__ockl_dm_dealloc", void, &[start.address().value]).value()
            }
        };
    });
    None
}

pub fn free<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    // Out of line, ockl's large function is there once, and no optimizer sees the header as lying
    // outside the block.
    frame.call_outlined("release", frame.void_type(), frame.arguments, free_with_header);
    None
}

/// Where some of an NVPTX module's blocks have a header, gives one to all: the other uses of the
/// driver's `malloc` and `free` go to wrappers. After a link those may come from another module.
pub fn wrap_driver_heap(cx: &Cx) -> bool {
    let driver_calls = |function: Function<'_>| {
        let calls = function.users().into_iter().filter_map(Value::as_call);
        calls.filter(|call| call.attribute(DRIVER_CALL).is_some()).count()
    };
    if cx.gpu != Gpu::Nvptx || cx.module.function("malloc").is_none_or(|f| driver_calls(f) == 0) {
        return false;
    }
    let mut changed = false;
    for (name, body) in [("malloc", malloc as Body), ("free", free)] {
        let is_used_elsewhere = |&driver: &Function| driver.users().len() > driver_calls(driver);
        let Some(driver) = cx.module.function(name).filter(is_used_elsewhere) else { continue };
        let (target, signature) =
            (declared::target_for(cx, driver), super::table::signature(cx, name));
        let frame =
            Frame { cx, target: &target, name, arguments: &[], result: driver.result_type() };
        let wrapper = frame.helper(name, signature, body);
        let mut kept: Vec<_> = driver.users().into_iter().filter_map(Value::as_call).collect();
        kept.retain(|call| call.attribute(DRIVER_CALL).is_some());
        driver.replace_uses_with(wrapper.value());
        kept.into_iter().for_each(|call| call.set_callee(driver));
        changed = true;
    }
    changed
}

/// Calls `malloc`, which may be the module's own.
fn try_malloc<'c>(frame: Frame<'_, 'c>, size: Int<'c>) -> Bytes<'c> {
    frame.at(size.ult(TOO_LARGE).if_else(|| frame.call("malloc", &[size.value]), || frame.null()))
}

/// The product of two arguments, or a size that no allocation gets if that overflows.
fn array_size<'c>(frame: Frame<'_, 'c>, first: usize) -> Int<'c> {
    let (size, overflows) = frame.size(first).overflowing_mul(frame.size(first + 1));
    overflows.select(size.like(TOO_LARGE), size)
}

pub fn calloc<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let size = array_size(frame, 0);
    let block = try_malloc(frame, size);
    when(!block.is_null(), || {
        frame.call("memset", &[block.start, frame.constant(32, 0).value, size.value]);
    });
    Some(block.start)
}

pub fn realloc<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (old, size) = (frame.bytes(0), frame.size(1));
    let new = allocate(frame, size, frame.constant(64, ALIGNMENT));
    when(!old.is_null() & !frame.at(new).is_null(), || {
        let old_size = old.skip(SIZE_OFFSET).load(64);
        frame.call("memcpy", &[new, old.start, old_size.ult(size).select(old_size, size).value]);
        frame.call("free", &[old.start]);
    });
    Some(new)
}

pub fn reallocarray<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    Some(frame.call("realloc", &[frame.arguments[0], array_size(frame, 1).value]))
}

pub fn aligned_alloc<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (alignment, size) = (frame.size(0), frame.size(1));
    let is_valid = (alignment & (alignment - 1)).eq(0);
    Some(is_valid.if_else(|| allocate(frame, size, alignment), || frame.null()))
}

pub fn posix_memalign<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (alignment, code) = (frame.size(1), |code| frame.constant(32, code));
    let allocate = || {
        let block = frame.at(frame.call("aligned_alloc", &frame.arguments[1..]));
        when(!block.is_null(), || frame.bytes(0).store(block.start));
        block.is_null().select(code(ENOMEM), code(0))
    };
    let is_valid = (alignment & (alignment - 1)).eq(0) & alignment.uge(8);
    frame.returning(is_valid.if_else(allocate, || code(EINVAL)))
}

// The forms of `new` and `delete` that a program replaces first. The others call them.
pub const NEW: &str = "_Znwm";
pub const ALIGNED_NEW: &str = "_ZnwmSt11align_val_t";
pub const DELETE: &str = "_ZdlPv";
pub const ALIGNED_DELETE: &str = "_ZdlPvSt11align_val_t";

fn is_aligned_form(frame: Frame) -> bool {
    frame.name.contains("align_val_t")
}

/// The basic form of `new` for the form being defined, and its arguments.
fn basic_new<'a, 'c>(frame: Frame<'a, 'c>) -> (&'static str, &'a [Value<'c>]) {
    match is_aligned_form(frame) {
        true => (ALIGNED_NEW, &frame.arguments[..2]),
        false => (NEW, &frame.arguments[..1]),
    }
}

fn try_new<'c>(frame: Frame<'_, 'c>) -> Bytes<'c> {
    // Each object needs an address of its own.
    let size = frame.size(0) + frame.size(0).eq(0).to_int(64);
    match is_aligned_form(frame) {
        true => frame.at(frame.call("aligned_alloc", &[frame.arguments[1], size.value])),
        false => try_malloc(frame, size),
    }
}

pub fn new<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let block = try_new(frame);
    when(block.is_null(), || frame.trap());
    Some(block.start)
}

pub fn new_array<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (name, arguments) = basic_new(frame);
    Some(frame.call(name, arguments))
}

pub fn new_nothrow<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let basic = frame.cx.module.function(basic_new(frame).0);
    match basic.is_some_and(super::is_users_definition) {
        true => new_array(frame),
        false => Some(try_new(frame).start),
    }
}

pub fn delete<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.call("free", &frame.arguments[..1]);
    None
}

pub fn other_delete<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    // The alignment follows the size, if there is one.
    let alignment = frame.arguments.iter().rfind(|argument| argument.ty().int_bits().is_some());
    match alignment.filter(|_| is_aligned_form(frame)) {
        Some(&alignment) => frame.call(ALIGNED_DELETE, &[frame.arguments[0], alignment]),
        None => frame.call(DELETE, &frame.arguments[..1]),
    };
    None
}
