//! The symbols that `libgpupasses.so` exports. `include/gpupasses.h` documents the C API.

use std::ffi::{CStr, CString, c_char, c_uint, c_void};
use std::ptr::{NonNull, null_mut};

use gpupasses_bridge::LLVM_MAJOR;
use gpupasses_bridge::ir::Module;
use gpupasses_bridge::machine::Machine;
use gpupasses_bridge::plugin::{self, Loadable};

use crate::api::embed::{self, MachineRef, ModuleRef};
use crate::api::plugin::GpuPasses;

/// The entry point of an LLVM plugin. LLVM declares it as returning a struct whose size
/// depends on the host's version, so it must not be written whole. On x86-64 the address of
/// such a result is the first argument, and is returned.
#[cfg(target_arch = "x86_64")]
#[unsafe(no_mangle)]
unsafe extern "C" fn llvmGetPassPluginInfo(
    result: *mut plugin::PluginInfo,
) -> *mut plugin::PluginInfo {
    // SAFETY: the host has allocated its own version of the struct.
    unsafe { plugin::describe::<GpuPasses>(result) };
    result
}

/// As on x86-64, except that the address of the result arrives in `x8`.
#[cfg(target_arch = "aarch64")]
#[unsafe(no_mangle)]
#[unsafe(naked)]
unsafe extern "C" fn llvmGetPassPluginInfo() {
    core::arch::naked_asm!("mov x0, x8", "b {}", sym plugin::describe::<GpuPasses>)
}

impl ModuleRef<'_> {
    /// Borrows an `LLVMModuleRef`.
    ///
    /// # Safety
    /// The module outlives the result, and no other thread uses its context meanwhile.
    pub unsafe fn from_raw(module: NonNull<c_void>) -> Self {
        // SAFETY: the caller guarantees it.
        Self(unsafe { Module::from_raw(module) })
    }
}

impl MachineRef<'_> {
    /// Borrows an `LLVMTargetMachineRef`.
    ///
    /// # Safety
    /// The machine outlives the result, and no other thread uses it meanwhile.
    pub unsafe fn from_raw(machine: NonNull<c_void>) -> Self {
        // SAFETY: the caller guarantees it.
        Self(unsafe { Machine::from_raw(machine) })
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gpupasses_run(
    module: *mut c_void,
    machine: *mut c_void,
    pipeline: *const c_char,
    parameters: *const c_char,
) -> *mut c_char {
    // SAFETY: the header asks for null, or else live handles and terminated strings.
    let (module, machine, [pipeline, parameters]) = unsafe {
        (
            NonNull::new(module).map(|module| ModuleRef::from_raw(module)),
            NonNull::new(machine).map(|machine| MachineRef::from_raw(machine)),
            [pipeline, parameters]
                .map(|text| (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy())),
        )
    };
    let pipeline = pipeline.as_deref().unwrap_or("gpu-legalize");
    // `embed::run` catches panics, and nothing else here can panic.
    let message =
        match module.map(|module| embed::run(module, machine, pipeline, parameters.as_deref())) {
            Some(Ok(())) => return null_mut(),
            Some(Err(error)) => error.to_string(),
            None => "gpupasses_run was given no module".to_owned(),
        };
    CString::new(message.replace('\0', "")).unwrap_or_default().into_raw()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gpupasses_dispose_message(message: *mut c_char) {
    if !message.is_null() {
        // SAFETY: the header asks for a message of `gpupasses_run`, disposed of once.
        drop(unsafe { CString::from_raw(message) });
    }
}

#[unsafe(no_mangle)]
extern "C" fn gpupasses_version() -> *const c_char {
    GpuPasses::VERSION.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn gpupasses_llvm_major() -> c_uint {
    LLVM_MAJOR
}
