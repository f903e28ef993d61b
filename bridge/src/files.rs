//! Modules to and from bytes.

use std::ptr::null_mut;

use llvm_sys::bit_writer::LLVMWriteBitcodeToMemoryBuffer;
use llvm_sys::core::*;
use llvm_sys::debuginfo::*;
use llvm_sys::ir_reader::LLVMParseIRInContext;
use llvm_sys::prelude::LLVMMemoryBufferRef;

use crate::ffi;
use crate::ir::{Context, Module, OwnedModule};

/// Copies and frees a buffer that LLVM handed over.
pub(crate) fn take_buffer(buffer: LLVMMemoryBufferRef) -> Vec<u8> {
    // SAFETY: the buffer is ours, and is freed only after it has been copied.
    unsafe {
        let copy = ffi::bytes(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)).to_vec();
        LLVMDisposeMemoryBuffer(buffer);
        copy
    }
}

impl<'c> OwnedModule<'c> {
    /// Reads textual IR or bitcode. The error is LLVM's message, which cites `name`.
    pub fn parse(context: Context<'c>, name: &str, source: &[u8]) -> Result<Self, String> {
        let (name, start) = (ffi::c_string(name), source.as_ptr().cast());
        let buffer =
            llvm!(LLVMCreateMemoryBufferWithMemoryRangeCopy(start, source.len(), name.as_ptr()));
        let (mut module, mut message) = (null_mut(), null_mut());
        // SAFETY: the parser takes over the buffer, which is not used again.
        if unsafe { LLVMParseIRInContext(context.raw(), buffer, &mut module, &mut message) } != 0 {
            return Err(ffi::take(message));
        }
        if llvm!(LLVMGetModuleDebugMetadataVersion(module)) != llvm!(LLVMDebugMetadataVersion()) {
            llvm!(LLVMStripModuleDebugInfo(module));
        }
        Ok(Self::wrap(module))
    }
}

impl Module<'_> {
    pub fn to_bitcode(self) -> Vec<u8> {
        take_buffer(llvm!(LLVMWriteBitcodeToMemoryBuffer(self.raw())))
    }
}
