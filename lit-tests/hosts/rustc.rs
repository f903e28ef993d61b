// Without `core`, which takes minutes to build; examples/rust.test uses the real one.

// REQUIRES: rustc, ld.lld
// DEFINE: %{rustc} = env %find-plugin rustc -Zllvm-plugins=libgpupasses.so --edition=2024 --crate-type=lib -Ccodegen-units=1 %s
// DEFINE: %{nvptx} = %{rustc} --target=nvptx64-nvidia-cuda -Ctarget-cpu=sm_90 --emit=asm -o %t.ptx
// DEFINE: %{amdgpu} = %{rustc} --target=amdgcn-amd-amdhsa -Ctarget-cpu=gfx90a

// RUN: %{nvptx} -O && ptxas -arch=sm_90 %t.ptx -o %t.cubin
// RUN: %{nvptx} && ptxas -arch=sm_90 %t.ptx -o %t.cubin

// Stock rustc exits 0 here, and drops the exponential.
// RUN: %{amdgpu} -O --emit=asm -o - | FileCheck %s --check-prefix=AMD
// AMD: v_ldexp_f64

// RUN: not env GPUPASSES_ROCM_BITCODE=%t.absent %{amdgpu} -O --emit=obj -o %t.o 2>&1 | FileCheck %s --check-prefix=ERROR --implicit-check-not=SIG
// ERROR: error: {{.*}}__ocml_exp_f64 is needed, but cannot use

#![feature(no_core, lang_items, intrinsics)]
#![allow(internal_features)]
#![no_core]

#[path = "../Inputs/lang_items.rs"]
mod lang_items;

#[rustc_intrinsic]
fn expf64(x: f64) -> f64;
#[rustc_intrinsic]
fn powif64(x: f64, n: i32) -> f64;

#[unsafe(no_mangle)]
pub extern "C" fn exponential_power(x: f64, n: i32) -> f64 {
    powif64(expf64(x), n)
}
