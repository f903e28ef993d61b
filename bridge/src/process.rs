//! LLVM's process-wide state, which the command may set. The plugin and the library never do.

use std::ffi::c_char;
use std::io::{Write, stderr};

use llvm_sys::error_handling::LLVMInstallFatalErrorHandler;
use llvm_sys::support::LLVMParseCommandLineOptions;
use llvm_sys::target::*;

use crate::ffi;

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

/// On a fatal error in LLVM, prints one line and exits with status 1 instead of aborting.
pub fn exit_on_fatal_error() {
    extern "C" fn report(reason: *const c_char) {
        // `eprintln!` would panic if standard error is a closed pipe.
        let _ = writeln!(stderr(), "error: LLVM cannot go on: {}", ffi::copy(reason).trim_end());
        std::process::exit(1);
    }
    llvm!(LLVMInstallFatalErrorHandler(Some(report)));
}

/// Keeps the parser from aborting on an invalid module with debug information, so that the
/// module can be repaired or reported. Call it at most once.
pub fn parse_without_verifying() {
    let arguments = [c"gpupasses".as_ptr(), c"-disable-auto-upgrade-debug-info".as_ptr()];
    llvm!(LLVMParseCommandLineOptions(2, arguments.as_ptr(), c"".as_ptr()));
}
