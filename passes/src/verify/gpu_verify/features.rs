//! Functions that AMDGPU would delete, because their processor lacks one of their features.

use std::collections::HashSet;

use gpupasses_bridge::ir::{Global, Module};

use crate::analysis::graph::closure;
use crate::analysis::liveness::mentioned_by;
use crate::framework::context::Cx;
use crate::libraries::has_library_name;
use crate::target::amdgpu_features::incompatible_functions;

/// A lost kernel is an error. Any other function gets a warning, since portable code may call it
/// only after a test of the processor.
pub fn check_all(cx: &Cx) {
    let incompatible = incompatible_functions(cx.module);
    if incompatible.is_empty() {
        return;
    }
    let reached = reached_outside_libraries(cx.module);
    for (function, feature) in incompatible {
        let cpu = cx.target(function).cpu;
        let problem = format!("needs +{feature}, which {cpu} lacks");
        let advice = "remove the feature, or compile for a processor that has it";
        if function.is_kernel() {
            cx.refuse(function, format!("the kernel {problem}; {advice}"));
        } else if reached.contains(&*function) {
            cx.warn(function, format!("{problem}, so it must never be called; {advice}"));
        }
    }
}

/// The vendor's library has such functions on purpose, and tests the processor before each call.
fn reached_outside_libraries(module: Module) -> HashSet<Global> {
    let is_users = |global: &Global| !global.as_function().is_some_and(has_library_name);
    let exported = module.globals().into_iter().filter(|global| !global.is_discardable());
    let next = |global| mentioned_by(global).into_iter().filter(is_users);
    closure(exported.filter(is_users), next).into_iter().collect()
}
