#![no_std]
#![feature(abi_gpu_kernel, core_intrinsics)]
#![cfg_attr(target_arch = "nvptx64", feature(stdarch_nvptx))]
#![cfg_attr(target_arch = "amdgpu", feature(stdarch_amdgpu))]
#![allow(internal_features)]

extern crate alloc;

mod heap;

use alloc::format;
use alloc::vec::Vec;
use core::intrinsics::{expf64, powif64, sinf64};

unsafe extern "C" {
    fn puts(line: *const u8) -> i32;
}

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

#[unsafe(no_mangle)]
pub extern "gpu-kernel" fn hello() {
    let mut random = fastrand::Rng::with_seed(thread() as u64);
    let mut dice: Vec<u8> = (0..5).map(|_| random.u8(1..=6)).collect();
    dice.sort_unstable();
    let mean = f64::from(dice.iter().sum::<u8>()) / 5.0;
    let line = format!("thread {} rolled {dice:?}, or {mean:.1} on average\0", thread());
    // SAFETY: the line ends in a NUL.
    unsafe { puts(line.as_ptr()) };
}
