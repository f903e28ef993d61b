//! `gpu-call-trap-handlers`: `"trap-func-name"`, which clang's `-ftrap-function` sets, asks the back
//! end to call a function in place of a trap. AMDGPU cannot, and NVPTX fails unless the module has
//! that function. This pass makes the call itself. Without a handler, the trap stays.
//!
//! ```llvm
//! call void @llvm.trap() "trap-func-name"="on_trap"
//! ; becomes
//! call void @on_trap()
//! call void @llvm.trap()
//! ```

use gpupasses_bridge::ir::{Call, Function, TypeKind, Value};

use crate::emit::Int;
use crate::framework::context::Cx;
use crate::framework::registry::register;

register! {
    name: c"gpu-call-trap-handlers",
    summary: "Call the function that a trap names in trap-func-name",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

const HANDLER: &str = "trap-func-name";
const BREAKPOINT: &str = "llvm.debugtrap";

fn run(cx: &Cx) -> bool {
    let traps = ["llvm.trap", "llvm.ubsantrap", BREAKPOINT].map(|name| cx.module.function(name));
    let mut changed = false;
    for trap in traps.into_iter().flatten().flat_map(Function::call_sites) {
        let Some(name) = trap.attribute(HANDLER) else { continue };
        match cx.module.function(&name).filter(|&handler| can_handle(handler, trap)) {
            Some(handler) => call_handler(cx, trap, handler),
            // The link may bring the handler.
            None if cx.placement.precedes_link => continue,
            None => {
                let message = format!(
                    "the module has no trap handler {name} of a fitting type, so this only traps; declare it"
                );
                cx.warn_once("gpupasses.trap-handler", trap, message);
                trap.remove_attribute(HANDLER);
            }
        }
        changed = true;
    }
    changed
}

/// A handler may take the kind of failure that `llvm.ubsantrap` has.
fn can_handle(handler: Function, trap: Call) -> bool {
    let parameters = handler.parameters();
    parameters.len() <= trap.arguments().len()
        && parameters.iter().all(|kind| matches!(kind.ty().kind(), TypeKind::Int(_)))
}

fn call_handler<'c>(cx: &Cx<'c>, trap: Call<'c>, handler: Function<'c>) {
    cx.builder.before(*trap, || {
        let resized = |(kind, parameter): (Value<'c>, Value<'c>)| {
            let bits = parameter.ty().int_bits().expect("an integer");
            Int::new(cx.builder, kind).resize_unsigned(bits).value
        };
        let arguments: Vec<_> =
            trap.arguments().into_iter().zip(handler.parameters()).map(resized).collect();
        cx.builder.call(handler, &arguments);
    });
    // The other two do not return, even if their handler does.
    if trap.intrinsic() == Some(BREAKPOINT) {
        cx.erase(*trap);
    } else {
        trap.remove_attribute(HANDLER);
    }
}
