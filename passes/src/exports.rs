//! The symbols that `libgpupasses.so` exports.

use gpupasses_bridge::plugin::{self, PluginInfo};

use crate::plugin::GpuPasses;

/// The entry point of an LLVM plugin. LLVM declares it as returning a struct whose size
/// depends on the host's version, so it must not be written whole. On x86-64 the address of
/// such a result is the first argument, and is returned.
#[cfg(target_arch = "x86_64")]
#[unsafe(no_mangle)]
unsafe extern "C" fn llvmGetPassPluginInfo(result: *mut PluginInfo) -> *mut PluginInfo {
    // SAFETY: the host made room there for its own version of the struct.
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
