//! Whether the plugin provides a module's runtime, or leaves that to others.

use gpupasses_bridge::ir::Call;

use crate::framework::context::Cx;
use crate::target::is_from_openmp;
use crate::target::spaces::CONSTANT;

/// Marks a call of `printf` whose `nobuiltin` is the plugin's, and not the front end's.
pub const KEPT_PRINTF: &str = "gpupasses-kept-printf";

/// OpenMP links a runtime of its own, and the functions here assume 64-bit pointers.
pub fn is_runtime_wanted(cx: &Cx) -> bool {
    !cx.options.no_runtime
        && !is_from_openmp(cx.module)
        && cx.module.bits_of(cx.module.context().pointer(0)) == 64
}

/// Whether to provide now what has state or needs the driver. A link may bring a C library, whose
/// functions a weak definition would keep out, so these wait for the link.
pub fn provides_services(cx: &Cx) -> bool {
    is_runtime_wanted(cx) && !cx.placement.precedes_link
}

/// OpenCL's `printf` has its format in constant memory, and its own protocol with the host.
pub fn is_opencl_printf(call: Call) -> bool {
    call.arguments().first().is_some_and(|format| format.ty().address_space() == Some(CONSTANT))
}
