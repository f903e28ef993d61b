//! Output to the standard streams, through CUDA's `vprintf` or the host calls of AMD's ockl.
//!
//! Both send a format and its arguments to the host, which prints them. A call whose format is
//! constant and [plain](format::is_plain) goes there directly. Any other goes through
//! [`rewrite`], which makes plain formats of it at run time.

mod format;
mod rewrite;
mod service;

use gpupasses_bridge::ir::{Call, FloatKind, Opcode, TypeKind, Value, Variable};

use super::frame::{DRIVER_CALL, Frame, when};
use crate::emit::{Bool, Int, supplied};
use crate::framework::context::Cx;
use crate::runtime::ownership::{KEPT_PRINTF, is_opencl_printf};
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::nvptx_atomics::is_from_cuda;
use crate::target::spaces::GLOBAL;

// The values of the `FILE *` of each stream. With no `fopen` there is no other.
pub const STDOUT: i128 = 1;
pub const STDERR: i128 = 2;

/// The variadic functions, each with the index of its format. glibc's `_chk` forms add a flag.
const VARIADIC: [(&str, usize); 4] =
    [("printf", 0), ("fprintf", 1), ("__printf_chk", 1), ("__fprintf_chk", 2)];

pub fn format_index(name: &str) -> Option<usize> {
    VARIADIC.iter().find(|row| row.0 == name).map(|row| row.1)
}

impl<'c> Frame<'_, 'c> {
    fn to_stdout(self) -> Bool<'c> {
        self.constant(1, 0).ne(0)
    }

    fn is_stderr(self, stream: usize) -> Bool<'c> {
        self.bytes(stream).address().eq(STDERR)
    }

    /// Whether a function of the `printf` family, which has a stream first or none, writes there.
    fn prints_to_stderr(self) -> Bool<'c> {
        if self.name.contains("fprintf") { self.is_stderr(0) } else { self.to_stdout() }
    }

    fn literal(self, name: &str, text: &str) -> Value<'c> {
        let byte = self.int_type(8);
        let bytes: Vec<_> =
            text.bytes().chain([0]).map(|each| byte.const_int(each.into())).collect();
        let (name, contents) = (format!("format_of_{name}"), byte.const_array(&bytes));
        let variable =
            supplied::variable(self.cx.module, &name, GLOBAL, contents, Variable::define_constant);
        self.generic(variable.value())
    }

    /// Prints `arguments`, which have C's promoted types, and returns what the host answers.
    fn print(self, is_stderr: Bool<'c>, format: Value<'c>, arguments: &[Value<'c>]) -> Int<'c> {
        match format.pointed_string().is_some_and(|format| format::is_plain(&format)) {
            true => service::print(self, is_stderr, format, arguments),
            false => rewrite::print(self, is_stderr, format, service::pack(self, arguments)),
        }
    }
}

/// The type that C passes a variadic `value` in, if `printf` has a conversion for it.
fn promoted_bits(value: Value) -> Option<u32> {
    match value.ty().kind() {
        TypeKind::Int(..=32) => Some(32),
        TypeKind::Int(64) | TypeKind::Pointer { .. } => Some(64),
        _ => value.ty().float_kind().filter(|_| value.ty().lanes().is_none()).map(|_| 64),
    }
}

/// Front ends for other languages than C may leave out the promotions.
fn promote<'c>(frame: Frame<'_, 'c>, value: Value<'c>) -> Value<'c> {
    let builder = frame.builder();
    match value.ty().kind() {
        TypeKind::Pointer { .. } => frame.generic(value),
        TypeKind::Int(1) => Int::new(builder, value).resize_unsigned(32).value,
        TypeKind::Int(bits) => Int::new(builder, value).resize_signed(bits.max(32)).value,
        _ => builder.cast(Opcode::FPExt, value, builder.context().float(FloatKind::Double)),
    }
}

/// Whether `call` is one of an undefined function of [`VARIADIC`], to be lowered where it stands.
fn is_variadic_print<'c>(cx: &Cx<'c>, call: Call<'c>, name: &str) -> bool {
    let is_pointer = |value: &Value| value.ty().address_space().is_some();
    let (Some(index), arguments) = (format_index(name), call.arguments()) else { return false };
    let is_standard = arguments.get(index).is_some_and(is_pointer)
        && (!name.contains("fprintf") || is_pointer(&arguments[0]))
        && matches!(call.ty().kind(), TypeKind::Int(_) | TypeKind::Void);
    // Under `-ffreestanding` another file may define it, so a weak definition serves better.
    let stays_call = call.has_flag("nobuiltin")
        && call.attribute(KEPT_PRINTF).is_none()
        && call.callee().is_some_and(|callee| super::table::row_for(cx, callee).is_some());
    is_standard && !stays_call && !(cx.gpu == Gpu::Amdgpu && is_opencl_printf(call))
}

/// clang has made `vprintf` of `printf` on NVPTX, whatever the format. In CUDA that is as specified.
fn is_misprinted<'c>(cx: &Cx<'c>, call: Call<'c>, name: &str) -> bool {
    let is_drivers = cx.gpu == Gpu::Nvptx && name == "vprintf" && !is_from_cuda(cx.module);
    is_drivers
        && call.signature() == super::table::signature(cx, name)
        && call.attribute(DRIVER_CALL).is_none()
        && !call.operand(0).pointed_string().is_some_and(|format| format::is_plain(&format))
}

/// Lowers the calls of `printf` and its kin.
pub fn lower_calls<'c>(cx: &Cx<'c>) -> bool {
    let choose = |call: Call<'c>| {
        let name = call.called_value().as_function().filter(|f| f.is_declaration())?.name();
        if is_misprinted(cx, call, &name) {
            return Some(name);
        }
        let first = format_index(&name).filter(|_| is_variadic_print(cx, call, &name))? + 1;
        let arguments = call.arguments();
        let is_unprintable = |&index: &usize| {
            promoted_bits(arguments[index]).is_none() || call.by_value_type(index as u32).is_some()
        };
        let Some(index) = (first..arguments.len()).find(is_unprintable) else { return Some(name) };
        let ty = call.by_value_type(index as u32).unwrap_or(arguments[index].ty());
        cx.refuse(call, format!("{name} cannot print {ty}; pass integers, doubles and pointers"));
        None
    };
    cx.rewrite_calls(choose, |call, name| {
        let (target, arguments) = (cx.target(call.function()), call.arguments());
        let frame =
            Frame { cx, target: &target, name: &name, arguments: &arguments, result: call.ty() };
        let printed = match format_index(&name) {
            Some(index) => {
                let promoted: Vec<_> =
                    arguments[index..].iter().map(|&argument| promote(frame, argument)).collect();
                frame.returning(frame.print(frame.prints_to_stderr(), promoted[0], &promoted[1..]))
            }
            None => vprintf(frame),
        };
        printed.unwrap_or(frame.null())
    })
}

pub fn can_define_variadic(cx: &Cx) -> bool {
    !cx.gpu.has(Fault::VariadicDefinition)
}

/// `printf` and `fprintf`, for the uses that [`lower_calls`] leaves.
pub fn printf<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (list, format) = (frame.local(8), frame.arguments[frame.arguments.len() - 1]);
    frame.builder().intrinsic("llvm.va_start", &[frame.pointer_type()], &[list.start]);
    frame.returning(rewrite::print(frame, frame.prints_to_stderr(), format, list.follow()))
}

/// `vprintf` and `vfprintf`.
pub fn vprintf<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let list = frame.arguments.len() - 1;
    let format = frame.arguments[list - 1];
    frame.returning(rewrite::print(frame, frame.prints_to_stderr(), format, frame.bytes(list)))
}

/// Whether a function such as `fputs`, which has a stream second or none, writes to `stderr`.
fn puts_to_stderr<'c>(frame: Frame<'_, 'c>) -> Bool<'c> {
    if frame.arguments.len() > 1 { frame.is_stderr(1) } else { frame.to_stdout() }
}

/// `puts` and `fputs`.
pub fn puts<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let format = frame.literal(frame.name, if frame.name == "puts" { "%s\n" } else { "%s" });
    frame.returning(frame.print(puts_to_stderr(frame), format, &frame.arguments[..1]))
}

/// `putchar`, `putc` and `fputc`.
pub fn putchar<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let character = frame.int(0) & 0xff;
    frame.print(puts_to_stderr(frame), frame.literal("putchar", "%c"), &[character.value]);
    frame.returning(character)
}

pub fn fwrite<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (size, count) = (frame.size(1), frame.size(2));
    rewrite::write(frame, frame.is_stderr(3), frame.bytes(0), size * count);
    frame.returning(size.eq(0).select(size, count))
}

/// The host decides when to write.
pub fn fflush<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.returning(frame.constant(32, 0))
}

pub fn assert_fail<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let &[condition, file, line, function] = frame.arguments else { unreachable!() };
    match frame.cx.gpu {
        Gpu::Nvptx => {
            let arguments = [condition, file, line, function, frame.constant(64, 1).value];
            frame.call_external("__assertfail", frame.void_type(), &arguments);
        }
        Gpu::Amdgpu if super::missing_service(frame.cx).is_some() => {}
        Gpu::Amdgpu => when(!service::host_call_buffer(frame).is_null(), || {
            let format = frame.literal("assert", "%s:%u: %s: Assertion `%s' failed.\n");
            frame.print(!frame.to_stdout(), format, &[file, line, function, condition]);
        }),
    }
    frame.trap();
    None
}
