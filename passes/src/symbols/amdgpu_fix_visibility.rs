//! `amdgpu-fix-visibility`: an AMDGPU binary is a shared object. The back end reaches a `dso_local`
//! symbol by a relative address, and the linker rejects that for one of default visibility, which
//! another binary could preempt. `protected` tells the linker what `dso_local` told the compiler,
//! and the symbol stays exported.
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
    unlinkable.iter().for_each(|global| global.protect());
    !unlinkable.is_empty()
}
