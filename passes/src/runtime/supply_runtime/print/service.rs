//! Sends a plain format and its arguments to the host.

use gpupasses_bridge::ir::Value;

use crate::emit::{Bool, Int};
use crate::libraries::controls::Controls;
use crate::runtime::supply_runtime::frame::{Bytes, Frame};
use crate::target::Gpu;

/// The call with which LLVM starts a message to `stdout`.
const BEGIN: &str = "__ockl_printf_begin";
/// How many arguments one call of ockl takes.
const GROUP: usize = 7;

/// The alignment of a variadic argument of `size` bytes in a `va_list`.
pub fn slot_alignment(gpu: Gpu, size: u32) -> u32 {
    if gpu == Gpu::Nvptx { size } else { 4 }
}

/// A `va_list` of `arguments`.
pub fn pack<'c>(frame: Frame<'_, 'c>, arguments: &[Value<'c>]) -> Bytes<'c> {
    if arguments.is_empty() {
        return frame.at(frame.null());
    }
    let (list, mut offset) = (frame.local(8 * arguments.len() as u64), 0_u32);
    for &argument in arguments {
        let size = frame.cx.module.size_of(argument.ty()) as u32;
        let alignment = slot_alignment(frame.cx.gpu, size);
        offset = offset.next_multiple_of(alignment);
        frame.builder().store(argument, list.skip(offset).start).set_alignment(alignment);
        offset += size;
    }
    list
}

fn vprintf<'c>(frame: Frame<'_, 'c>, format: Value<'c>, list: Bytes<'c>) -> Int<'c> {
    Int::new(
        frame.builder(),
        frame.call_driver("vprintf", frame.int_type(32), &[format, list.start]),
    )
}

fn call_ockl<'c>(frame: Frame<'_, 'c>, name: &str, arguments: &[Value<'c>]) -> Value<'c> {
    frame.call_external(name, frame.int_type(64), arguments).value()
}

fn begin_message<'c>(frame: Frame<'_, 'c>, is_stderr: Bool<'c>) -> Value<'c> {
    is_stderr.if_else(
        || call_ockl(frame, "__ockl_fprintf_stderr_begin", &[]),
        || call_ockl(frame, BEGIN, &[frame.constant(64, 0).value]),
    )
}

/// Prints with a constant format. CUDA has no `stderr`.
pub fn print<'c>(
    frame: Frame<'_, 'c>,
    is_stderr: Bool<'c>,
    format: Value<'c>,
    arguments: &[Value<'c>],
) -> Int<'c> {
    let builder = frame.builder();
    if frame.cx.gpu == Gpu::Nvptx {
        return vprintf(frame, format, pack(frame, arguments));
    }
    let (block, previous) = (builder.anchor().block(), builder.anchor().previous());
    let printed = builder.amdgpu_printf(&[&[format], arguments].concat());
    if !is_stderr.value.is_zero() {
        let first = previous.map_or(block.instructions().next(), |previous| previous.next());
        let begin = first.filter(|first| {
            first.as_call().is_some_and(|call| call.called_value().name() == BEGIN)
        });
        let begin = begin.expect("LLVM begins the message first");
        frame.cx.replace(begin, builder.before(begin, || begin_message(frame, is_stderr)));
    }
    Int::new(builder, printed)
}

/// Prints a format of `size` bytes with its terminator, whose `count` arguments are 64-bit numbers.
pub fn print_words<'c>(
    frame: Frame<'_, 'c>,
    is_stderr: Bool<'c>,
    (format, size): (Bytes<'c>, Int<'c>),
    (words, count): (Bytes<'c>, Int<'c>),
) -> Int<'c> {
    if frame.cx.gpu == Gpu::Nvptx {
        return vprintf(frame, format.start, words);
    }
    let is_last = |sent: Int<'c>| sent.eq(count).to_int(32).value;
    let start = [begin_message(frame, is_stderr), format.start, size.value, is_last(count.like(0))];
    let (_, answer) = frame.repeat_while(
        (count.like(0), call_ockl(frame, "__ockl_printf_append_string_n", &start)),
        |(index, _)| index.ne(count),
        |(index, message)| {
            let one = [message, frame.constant(32, 1).value, words.skip(index * 8).load(64).value];
            let arguments = [&one[..], &[count.like(0).value; GROUP - 1], &[is_last(index + 1)]];
            (index + 1, call_ockl(frame, "__ockl_printf_append_args", &arguments.concat()))
        },
    );
    Int::new(frame.builder(), answer).resize_signed(32)
}

/// The buffer through which ockl calls the host. It is null under a loader that serves none.
pub fn host_call_buffer<'c>(frame: Frame<'_, 'c>) -> Bytes<'c> {
    let controls =
        Controls { module: frame.cx.module, target: frame.target, needs_processor: false };
    let is_before_version_5 = controls.constant("__oclc_ABI_version") < Some(500);
    let hidden_arguments = frame.builder().intrinsic("llvm.amdgcn.implicitarg.ptr", &[], &[]);
    frame.at(hidden_arguments).skip(if is_before_version_5 { 24 } else { 80 }).follow()
}
