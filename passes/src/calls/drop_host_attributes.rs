//! `gpu-drop-host-attributes`: front ends ask for stack protection, control-flow integrity checks
//! and patchable function entries by default, or because the host half of a build does. Neither
//! back end has the run-time support behind them, and they change no result. Nor does `prefix`
//! data, which PTX cannot hold, where nothing has the function's address to read it by.
//!
//! ```llvm
//! define void @f() nounwind sspstrong
//! ; becomes
//! define void @f() nounwind
//! ```

use gpupasses_bridge::ir::Function;

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;

register! {
    name: c"gpu-drop-host-attributes",
    summary: "Remove stack protection and other attributes that only a CPU can honour",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

const FLAGS: [&str; 4] = ["ssp", "sspstrong", "sspreq", "safestack"];
/// The operand bundle that asks for a check of an indirect call's target.
const TYPE_CHECK: &str = "kcfi";

fn run(cx: &Cx) -> bool {
    let keys: &[&str] = match cx.gpu {
        Gpu::Nvptx => &["fentry-call", "patchable-function-entry", "patchable-function-prefix"],
        Gpu::Amdgpu => &["fentry-call"],
    };
    let mut changed = cx.rewrite_calls(
        |call| call.bundle_tags().iter().any(|tag| tag == TYPE_CHECK).then_some(()),
        |call, ()| cx.builder.call_without_bundle(call, TYPE_CHECK).value(),
    );
    for function in cx.functions() {
        changed |= cx.gpu == Gpu::Nvptx && drop_data_in_code(cx, function);
        for flag in FLAGS.into_iter().filter(|flag| function.has_flag(flag)) {
            function.remove_flag(flag);
            changed = true;
        }
        for key in keys.iter().filter(|key| function.attribute(key).is_some()) {
            function.remove_attribute(key);
            changed = true;
        }
    }
    changed
}

fn drop_data_in_code<'c>(cx: &Cx<'c>, function: Function<'c>) -> bool {
    if function.has_prologue_data() {
        cx.refuse(function, "PTX cannot hold machine code as prologue data; use inline assembly");
    } else if function.has_prefix_data() && function.is_address_taken() {
        cx.refuse(
            function,
            "PTX cannot hold prefix data; keep it in a variable beside the function's address",
        );
    } else if function.has_prefix_data() {
        function.remove_prefix_data();
        return true;
    }
    false
}
