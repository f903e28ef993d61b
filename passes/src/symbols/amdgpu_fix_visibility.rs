//! `amdgpu-fix-visibility`: an AMDGPU binary is a shared object. The back end reaches a `dso_local`
//! symbol by a relative address, and the linker rejects that for one of default visibility, which
//! another binary could preempt. `protected` tells the linker what `dso_local` told the compiler,
//! and the symbol stays exported.
//!
//! It also exports a `hidden` kernel, which no loader could find. clang up to 20 makes those from C.
//!
//! ```llvm
//! @counter = dso_local addrspace(1) global i32 0
//! ; becomes
//! @counter = protected addrspace(1) global i32 0
//! ```

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::spaces::SHARED;

register! {
    name: c"amdgpu-fix-visibility",
    summary: "Make exported dso_local symbols protected, so that the binary links",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Amdgpu {
        return false;
    }
    let mut unlinkable = cx.module.globals();
    unlinkable.retain(|global| {
        let is_symbol = !global.is_local() && global.ty().address_space() != Some(SHARED);
        is_symbol && global.is_used() && global.is_dso_local() && global.has_default_visibility()
    });
    let mut unloadable = cx.functions();
    unloadable.retain(|function| function.is_kernel() && function.is_hidden());
    unlinkable.iter().for_each(|global| global.protect());
    unloadable.iter().for_each(|kernel| kernel.protect());
    !unlinkable.is_empty() || !unloadable.is_empty()
}
