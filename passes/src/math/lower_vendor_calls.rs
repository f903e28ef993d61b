//! `gpu-lower-vendor-calls`: CUDA, HIP and MLIR call the vendor's math by name. Under `portable`
//! such a call must give the portable bits, and where the library is not installed it could not be
//! linked. In both cases a function of the catalogue is lowered like its intrinsic.
//!
//! ```llvm
//! %r = call double @__nv_erf(double %x)
//! ; becomes
//! %r = call double @__gpupasses_erf_f64(double %x)
//! ```

use std::collections::HashMap;

use gpupasses_bridge::ir::Function;

use crate::emit::supplied::is_supplied;
use crate::framework::context::Cx;
use crate::framework::options::{LIBDEVICE, NO_VERIFY, PORTABLE, ROCM, VENDOR};
use crate::framework::registry::register;
use crate::libraries::has_library_name;
use crate::lowering::math::{CFunction, Lowering, missing_library};

register! {
    name: c"gpu-lower-vendor-calls",
    summary: "Lower calls of the vendor's math under portable, or if its library is missing",
    parameters: &[VENDOR, PORTABLE, LIBDEVICE, ROCM, NO_VERIFY],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let recognized: HashMap<_, _> = (cx.module.functions().into_iter())
        .filter(|callee| callee.is_used())
        .filter_map(|callee| Some((callee, CFunction::of_vendor(cx.gpu, callee)?)))
        .filter(|&(callee, _)| is_replaced(cx, callee))
        .collect();
    !recognized.is_empty()
        && cx.rewrite_calls(
            |call| {
                let (callee, caller) = (call.callee()?, call.function());
                let is_library_code = has_library_name(caller) || is_supplied(caller);
                let function = recognized.get(&callee).filter(|_| !is_library_code)?;
                cx.remark(call, || format!("lowered a call of {}", callee.value()));
                Some(*function)
            },
            |call, function| {
                let target = cx.target(call.function());
                let lowering = Lowering::new(cx, &target, function.operation);
                function.emit(&lowering, &call.arguments()).unwrap_or(call.value())
            },
        )
}

fn is_replaced(cx: &Cx, callee: Function) -> bool {
    // Under `no-verify` a later link may bring the library.
    let may_stand_in = callee.is_declaration() && !cx.options.vendor && !cx.options.no_verify;
    cx.options.portable || (may_stand_in && missing_library(cx).is_some())
}
