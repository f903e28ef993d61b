//! `gpu-optimize`: runs the speed passes. A standard pipeline gets each list below at its own point
//! instead, with LLVM's passes in between.

use super::lower_early;
use crate::framework::context::Cx;
use crate::framework::options::{LIBDEVICE, NO_LIBM, NO_VERIFY, ROCM, SIZE, VENDOR};
use crate::framework::registry::{Pass, register};
use crate::optimize;

register! {
    name: c"gpu-optimize",
    summary: "Run the speed passes in order, and lower math in between",
    parameters: &[SIZE, VENDOR, LIBDEVICE, ROCM, NO_LIBM, NO_VERIFY],
    scope: Module,
    required: false,
    run,
}

/// While a vendor function that the front end has linked is still a call.
pub static BEFORE_INLINING: &[&Pass] = &[&optimize::nvptx_recognize_libdevice::PASS];

/// Constants have been propagated, and math is still intrinsics.
pub static BEFORE_LOWERING: &[&Pass] = &[];

/// Code has its real size, and LLVM has yet to unroll it.
pub static AFTER_LOWERING: &[&Pass] = &[];

/// These leave code that LLVM's optimizer would undo or understand less well, so they wait for the
/// link if one follows.
pub static LAST: &[&Pass] = &[];

fn run(cx: &Cx) -> bool {
    let stages = [BEFORE_INLINING, BEFORE_LOWERING, &[&lower_early::PASS], AFTER_LOWERING, LAST];
    cx.run_steps(&stages.concat())
}
