//! Errors, warnings and remarks, sent through the context's diagnostic handler.

use std::ffi::{CStr, c_char};
use std::ptr::null_mut;

use llvm_sys::prelude::{LLVMContextRef, LLVMMetadataRef, LLVMModuleRef, LLVMValueRef};

use crate::ffi::{Sink, Text};
use crate::ir::{Context, Function, Location, Module};

unsafe extern "C" {
    fn gp_diagnose(
        module: LLVMModuleRef,
        function: LLVMValueRef,
        location: LLVMMetadataRef,
        is_error: bool,
        message: Text,
    );
    fn gp_demangle(symbol: Text, out: Sink);
    fn gp_remarks_wanted(context: LLVMContextRef) -> bool;
    fn gp_remark(
        pass: *const c_char,
        function: LLVMValueRef,
        location: LLVMMetadataRef,
        missed: bool,
        message: Text,
    );
    fn gp_catch_errors(context: LLVMContextRef, errors: Sink);
    fn gp_stop_catching_errors(context: LLVMContextRef);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// Fails the build. `opt` exits at once, while other hosts go on to the back end.
    Error,
    Warning,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RemarkKind {
    /// Shown by `-pass-remarks`.
    Passed,
    /// Shown by `-pass-remarks-missed`.
    Missed,
}

/// Reports a problem in `function` if given, or else in the module as a whole.
pub fn diagnose(
    module: Module,
    function: Option<Function>,
    location: Option<Location>,
    severity: Severity,
    message: &str,
) {
    let function = function.map_or(null_mut(), |function| function.raw());
    let (location, is_error) = (Location::raw(location), severity == Severity::Error);
    llvm!(gp_diagnose(module.raw(), function, location, is_error, Text::new(message)));
}

/// The source's name for a C++ symbol, and any other symbol as it is.
pub fn demangle(symbol: &str) -> String {
    let mut name = String::new();
    llvm!(gp_demangle(Text::new(symbol), Sink::new(&mut name)));
    name
}

pub fn remarks_wanted(context: Context) -> bool {
    llvm!(gp_remarks_wanted(context.raw()))
}

pub fn remark(
    pass: &'static CStr,
    function: Function,
    location: Option<Location>,
    kind: RemarkKind,
    message: &str,
) {
    assert!(!function.is_declaration(), "a remark needs a body");
    let (location, missed) = (Location::raw(location), kind == RemarkKind::Missed);
    llvm!(gp_remark(pass.as_ptr(), function.raw(), location, missed, Text::new(message)));
}

/// Runs `work`, and returns the errors it reports instead of letting them end the process.
pub fn catch_errors<T>(context: Context, work: impl FnOnce() -> T) -> Result<T, String> {
    struct Catching<'c>(Context<'c>);
    impl Drop for Catching<'_> {
        fn drop(&mut self) {
            llvm!(gp_stop_catching_errors(self.0.raw()));
        }
    }

    let mut errors = String::new();
    // SAFETY: `catching` removes the handler before `errors` is read or dropped.
    unsafe { gp_catch_errors(context.raw(), Sink::new(&mut errors)) };
    let catching = Catching(context);
    let result = work();
    drop(catching);
    if errors.is_empty() { Ok(result) } else { Err(errors.trim_end().to_owned()) }
}
