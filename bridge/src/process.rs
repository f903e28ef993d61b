//! LLVM's process-wide state, which the command may set. The plugin and the library never do.

use std::ffi::{c_char, c_void};
use std::io::{Write, stderr};
use std::ptr::null_mut;

use llvm_sys::LLVMDiagnosticSeverity;
use llvm_sys::core::{
    LLVMContextSetDiagnosticHandler, LLVMGetDiagInfoDescription, LLVMGetDiagInfoSeverity,
};
use llvm_sys::error_handling::LLVMInstallFatalErrorHandler;
use llvm_sys::prelude::LLVMDiagnosticInfoRef;
use llvm_sys::support::LLVMParseCommandLineOptions;
use llvm_sys::target::*;

use crate::diagnostics::demangle;
use crate::ffi::{self, Sink};
use crate::ir::Context;

unsafe extern "C" {
    fn gp_exit_on_crash(explain: extern "C" fn());
    fn gp_running_passes(out: Sink);
}

/// Initializes both GPU back ends. Inlined, so that the plugin, whose host may lack one, never
/// refers to them.
#[inline]
pub fn start_back_ends() {
    llvm!(LLVMInitializeNVPTXTargetInfo());
    llvm!(LLVMInitializeNVPTXTarget());
    llvm!(LLVMInitializeNVPTXTargetMC());
    llvm!(LLVMInitializeNVPTXAsmPrinter());
    llvm!(LLVMInitializeAMDGPUTargetInfo());
    llvm!(LLVMInitializeAMDGPUTarget());
    llvm!(LLVMInitializeAMDGPUTargetMC());
    llvm!(LLVMInitializeAMDGPUAsmPrinter());
    llvm!(LLVMInitializeAMDGPUAsmParser());
}

/// Makes a fatal error in LLVM, or a crash on this thread, print an error and exit with status 1.
/// No destructor runs, so no temporary file may exist while LLVM works.
pub fn exit_on_fatal_error() {
    extern "C" fn report(reason: *const c_char) {
        // `eprintln!` would panic if standard error is a closed pipe.
        let _ = writeln!(stderr(), "error: LLVM cannot go on: {}", ffi::copy(reason).trim_end());
        name_running_pass();
        std::process::exit(1);
    }
    llvm!(LLVMInstallFatalErrorHandler(Some(report)));
    llvm!(gp_exit_on_crash(name_running_pass));
}

extern "C" fn name_running_pass() {
    let mut lines = String::new();
    llvm!(gp_running_passes(Sink::new(&mut lines)));
    // Such as: Running pass 'Machine Sink' on function '@k'
    let unquoted = |text: &str| text.trim_matches(['"', '\'', '@']).to_owned();
    let running_on = |unit: &str| {
        lines.lines().find_map(|line| {
            let (pass, name) = line.strip_prefix("Running pass ")?.split_once(unit)?;
            Some((unquoted(pass.split(['(', '<']).next()?), unquoted(name)))
        })
    };
    let (pass, subject) = match (running_on(" on function "), running_on(" on module ")) {
        (Some((pass, function)), _) => (pass, format!("@{}", demangle(&function))),
        (None, Some((pass, _))) => (pass, "the module as a whole".to_owned()),
        (None, None) => return,
    };
    let _ = writeln!(stderr(), "  while compiling {subject}, in the pass '{pass}'");
}

/// Prints each warning of `context` as a line. An error that nothing catches ends the process.
pub fn print_diagnostics(context: Context) {
    extern "C" fn print(diagnostic: LLVMDiagnosticInfoRef, _: *mut c_void) {
        let label = match llvm!(LLVMGetDiagInfoSeverity(diagnostic)) {
            LLVMDiagnosticSeverity::LLVMDSError => "error",
            LLVMDiagnosticSeverity::LLVMDSWarning => "warning",
            _ => return,
        };
        let message = ffi::take(llvm!(LLVMGetDiagInfoDescription(diagnostic)));
        let message = message.trim_start_matches("<unknown>:0:0: ").trim_end();
        let _ = writeln!(stderr(), "{label}: {message}");
        if label == "error" {
            std::process::exit(1);
        }
    }
    llvm!(LLVMContextSetDiagnosticHandler(context.raw(), Some(print), null_mut()));
}

/// Keeps the parser from aborting on an invalid module with debug information, so that the
/// module can be repaired or reported. Call it at most once.
pub fn parse_without_verifying() {
    let arguments = [c"gpupasses".as_ptr(), c"-disable-auto-upgrade-debug-info".as_ptr()];
    llvm!(LLVMParseCommandLineOptions(2, arguments.as_ptr(), c"".as_ptr()));
}
