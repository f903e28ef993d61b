//! Denormal modes that neither back end honours. Both know only IEEE behaviour, and flushing inputs
//! and results alike to a zero of the same sign.

use std::collections::HashSet;

use gpupasses_bridge::ir::Function;

use crate::framework::context::Cx;

/// Warns once of each such mode, at the first function that has it and computes in floating point.
pub fn warn_of_unsupported_modes(cx: &Cx) {
    let mut reported = HashSet::new();
    for function in cx.functions() {
        for (attribute, mode) in cx.target(function).unsupported_denormal_modes() {
            if !reported.contains(mode) && uses_floating_point(function) {
                let message = format!(
                    "{} does not honour \"{attribute}\"=\"{mode}\"; use ieee or preserve-sign, for \
                     both inputs and results",
                    cx.gpu
                );
                cx.warn(function, message);
                reported.insert(mode.to_owned());
            }
        }
    }
}

fn uses_floating_point(function: Function) -> bool {
    let mut operands = function.instructions().flat_map(|instruction| instruction.operands());
    operands.any(|operand| operand.ty().float_kind().is_some())
}
