// rustc marks neither functions nor inline assembly as convergent, so by itself it copies each
// barrier below into both arms of the branches around it. Its own jump threading would do the
// same before LLVM sees the code, so that is turned off.

// REQUIRES: rustc
// DEFINE: %{rustc} = env %find-plugin rustc --edition=2024 --crate-type=lib -Ccodegen-units=1 -O \
// DEFINE:   --target=nvptx64-nvidia-cuda -Ctarget-cpu=sm_90 -Zmir-enable-passes=-JumpThreading --emit=asm -o - %s

// RUN: %{rustc} | grep -c 'bar.*sync\|call.uni' | grep -x 6
// RUN: %{rustc} -Zllvm-plugins=libgpupasses.so | grep -c 'bar.*sync\|call.uni' | grep -x 3

#![feature(no_core, lang_items, link_llvm_intrinsics, rustc_attrs, decl_macro)]
#![feature(asm_experimental_arch, intrinsics)]
#![allow(internal_features)]
#![no_core]

#[path = "../../Inputs/lang_items.rs"]
mod lang_items;

#[rustc_builtin_macro]
macro asm() {}
#[rustc_intrinsic]
unsafe fn volatile_store<T>(to: *mut T, value: T);

unsafe extern "C" {
    #[link_name = "llvm.nvvm.bar.warp.sync"]
    fn sync_warp(mask: u32);
    fn wait_in_another_crate();
}

fn wait_in_helper() {
    unsafe { sync_warp(0xffff_ffff) }
}

macro_rules! exchange {
    ($name:ident, $wait:expr) => {
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(slot: *mut u32, is_leader: bool) {
            unsafe {
                if is_leader {
                    volatile_store(slot, 1);
                }
                $wait;
                if is_leader {
                    volatile_store(slot, 0);
                }
            }
        }
    };
}

exchange!(by_helper, wait_in_helper());
exchange!(by_assembly, asm!("bar.sync 0;"));
exchange!(by_another_crate, wait_in_another_crate());
