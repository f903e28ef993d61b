#![no_std]
#![feature(abi_gpu_kernel, core_intrinsics)]
#![cfg_attr(target_arch = "nvptx64", feature(stdarch_nvptx))]
#![cfg_attr(target_arch = "amdgpu", feature(stdarch_amdgpu))]
#![allow(internal_features)]

use core::intrinsics::{expf64, powif64, sinf64};

fn thread() -> usize {
    #[cfg(target_arch = "nvptx64")]
    // SAFETY: this only reads a register.
    let index = unsafe { core::arch::nvptx::_thread_idx_x() };
    #[cfg(target_arch = "amdgpu")]
    let index = core::arch::amdgpu::workitem_id_x();
    index as usize
}

/// # Safety
/// `data` holds a number for each thread of the one block.
#[unsafe(no_mangle)]
pub unsafe extern "gpu-kernel" fn damped_sine(data: *mut f64, exponent: i32) {
    // SAFETY: each thread has an element of its own.
    let x = unsafe { &mut *data.add(thread()) };
    *x = expf64(-*x) * powif64(sinf64(*x), exponent);
}
