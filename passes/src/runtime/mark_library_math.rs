//! `gpu-mark-library-math`: a vendor library that is already linked calls math intrinsics itself,
//! where it wants the back end's own code for them. Once inlined they look like the user's, and
//! lowering them would turn HIP's native sine from 2 instructions into 122.
//!
//! ```llvm
//! %r = call float @llvm.sin.f32(float %x)                            ; in @__ocml_native_sin_f32
//! ; becomes
//! %r = call float @llvm.sin.f32(float %x) "gpupasses-library-math"
//! ```

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::libraries;

register! {
    name: c"gpu-mark-library-math",
    summary: "Mark the hardware math inside linked vendor functions, so that it stays as it is",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for function in cx.functions() {
        changed |= libraries::has_library_name(function) && libraries::mark_math(cx.gpu, function);
    }
    changed
}
