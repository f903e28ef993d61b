//! `amdgpu-keep-printf`: early in a standard pipeline, LLVM lowers every `printf` on AMDGPU to
//! OpenCL's `__printf_alloc`, which only OpenCL's library defines. It skips a `nobuiltin` call, so
//! this pass marks the calls that `gpu-supply-runtime` is to lower.
//!
//! ```llvm
//! call i32 (ptr, ...) @printf(ptr @format, i32 %x)
//! ; becomes
//! call i32 (ptr, ...) @printf(ptr @format, i32 %x) nobuiltin "gpupasses-kept-printf"
//! ```

use super::ownership::{KEPT_PRINTF, is_opencl_printf, is_runtime_wanted};
use crate::framework::context::Cx;
use crate::framework::options::NO_RUNTIME;
use crate::framework::registry::register;
use crate::target::Gpu;

register! {
    name: c"amdgpu-keep-printf",
    summary: "Keep LLVM from lowering C's printf as if it were OpenCL's",
    parameters: &[NO_RUNTIME],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let printf = cx.module.function("printf").filter(|printf| printf.is_declaration());
    let Some(printf) = printf.filter(|_| cx.gpu == Gpu::Amdgpu && is_runtime_wanted(cx)) else {
        return false;
    };
    let mut calls: Vec<_> = printf.users().into_iter().filter_map(|user| user.as_call()).collect();
    calls.retain(|&call| {
        call.called_value() == printf.value()
            && !call.has_flag("nobuiltin")
            && !is_opencl_printf(call)
    });
    for call in &calls {
        call.add_flag("nobuiltin");
        call.set_attribute(KEPT_PRINTF, "");
    }
    !calls.is_empty()
}
