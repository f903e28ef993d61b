//! Functions and variables that nothing defines. They are errors where `whole-program` says that no link follows.

use gpupasses_bridge::ir::{Function, Instruction, Value, Variable};

use crate::analysis::liveness::live_globals;
use crate::framework::context::Cx;
use crate::libraries;
use crate::target::is_from_openmp;
use crate::target::spaces::SHARED;

const LIBC_ADVICE: &str = "link LLVM's libc for GPUs, or keep it out of GPU code";

/// What programs most often want of the C library, and `gpu-supply-runtime` does not have.
const LEFT_TO_LIBC: &str = "\
    clearerr fclose fdopen feof ferror fgetc fgetpos fgets fopen fread freopen fscanf fseek \
    fseeko fsetpos ftell ftello getc getchar perror remove rename rewind scanf setbuf setvbuf \
    tmpfile ungetc asprintf snprintf sprintf sscanf vasprintf vsnprintf vsprintf vsscanf atof \
    strtod strtof strtold freelocale localeconv mbstowcs mbtowc newlocale setlocale strcoll \
    strerror strftime strxfrm uselocale wcstombs wctomb clock exit getenv rand srand time";

/// The name that the programmer wrote, where glibc's headers or LLVM have put another.
fn written_name(symbol: &str) -> &str {
    let versioned =
        ["__isoc99_", "__isoc23_"].iter().find_map(|prefix| symbol.strip_prefix(prefix));
    let checked = || symbol.strip_prefix("__")?.strip_suffix("_chk");
    let with_large_files = || symbol.strip_suffix("64").filter(|name| is_left_to_libc(name));
    let lowered = || (symbol == "__printf_alloc").then_some("printf");
    versioned.or_else(checked).or_else(with_large_files).or_else(lowered).unwrap_or(symbol)
}

fn is_left_to_libc(name: &str) -> bool {
    LEFT_TO_LIBC.split(' ').any(|listed| listed == name)
}

/// OpenCL's builtins are mangled like C++ functions outside any namespace.
fn is_opencl_builtin(cx: &Cx, symbol: &str) -> bool {
    let is_unscoped = |rest: &str| rest.starts_with(char::is_numeric);
    symbol.strip_prefix("_Z").is_some_and(is_unscoped)
        && cx.module.has_named_metadata("opencl.ocl.version")
}

fn advice<'c>(cx: &Cx<'c>, function: Function<'c>) -> &'static str {
    let symbol = function.name();
    let is_in_std = |prefix| symbol.starts_with(prefix);
    if libraries::has_library_name(function) {
        "check its name against the vendor library"
    } else if symbol == "__printf_alloc" {
        "LLVM has lowered it for OpenCL's runtime, so link OpenCL's library, or for C and C++ run the front end with the plugin"
    } else if is_opencl_builtin(cx, &symbol) {
        "for OpenCL's builtins, link libclc first"
    } else if is_left_to_libc(written_name(&symbol)) {
        LIBC_ADVICE
    } else if ["_ZSt", "_ZNS", "_ZNKS", "__dynamic_cast"].into_iter().any(is_in_std) {
        "it is in the compiled part of the C++ library, which no GPU has; keep it out of GPU code"
    } else {
        "define it, or link it in first"
    }
}

pub fn problem<'c>(cx: &Cx<'c>, user: Instruction<'c>) -> Option<String> {
    cx.options.whole_program.then(|| user.operands())?.find_map(|used| {
        let is_called = user.as_call().is_some_and(|call| call.called_value() == used);
        undefined_function(cx, used, if is_called { "calls" } else { "refers to" })
    })
}

pub fn undefined_function<'c>(cx: &Cx<'c>, used: Value<'c>, verb: &str) -> Option<String> {
    let function = used.as_function().filter(|f| cx.options.whole_program && f.is_declaration())?;
    let name = function.name();
    if name.starts_with("llvm.") || cx.gpu.provides(&name) {
        return None;
    }
    let shown = match written_name(&name) {
        written if written != name => format!("@{written}"),
        _ => used.to_string(),
    };
    Some(format!("{verb} {shown}, which is not defined; {}", advice(cx, function)))
}

/// Shared memory is left out, since the launch gives an external array its size.
pub fn undefined_variable<'c>(cx: &Cx<'c>, variable: Variable<'c>) -> Option<String> {
    let is_missing = cx.options.whole_program
        && variable.is_declaration()
        && variable.is_used()
        && !variable.is_weak()
        && variable.ty().address_space() != Some(SHARED);
    is_missing.then(|| "the variable is not defined; define it, or link it in first".into())
}

/// Where a link may follow, its error would not say where to get a function of the C library.
pub fn warn_of_c_library(cx: &Cx) {
    if cx.options.whole_program || cx.options.no_runtime || is_from_openmp(cx.module) {
        return;
    }
    let mut missing = cx.module.functions();
    missing.retain(|function| {
        function.is_declaration() && is_left_to_libc(written_name(&function.name()))
    });
    if missing.is_empty() {
        return;
    }
    let live = live_globals(cx.module);
    for function in missing {
        let mut calls = function.call_sites().into_iter().rev();
        if let Some(call) = calls.find(|call| live.contains(&call.function())) {
            let name = written_name(&function.name()).to_owned();
            cx.warn(call, format!("calls @{name}, which another file must define; {LIBC_ADVICE}"));
        }
    }
}
