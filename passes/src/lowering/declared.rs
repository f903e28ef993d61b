//! Serves functions that the module uses and does not define.

use gpupasses_bridge::ir::{Function, Linkage, Value};

use crate::emit::supplied;
use crate::framework::context::Cx;
use crate::lowering::math::missing_library;
use crate::target::Target;

pub fn used_declarations<'c>(cx: &Cx<'c>) -> Vec<Function<'c>> {
    let mut functions = cx.module.functions();
    functions.retain(|function| {
        function.is_declaration() && function.is_used() && function.intrinsic().is_none()
    });
    functions
}

fn first_user(declaration: Function) -> Option<Function> {
    declaration.users().into_iter().rev().find_map(|user| Some(user.as_instruction()?.function()))
}

/// What a body for `declaration` is compiled for: the same as code that uses it.
pub fn target_for<'c>(cx: &Cx<'c>, declaration: Function<'c>) -> Target {
    let model = first_user(declaration).or_else(|| cx.functions().first().copied());
    cx.target(model.unwrap_or(declaration))
}

/// Gives `declaration` a body, over which a strong definition in another file wins.
pub fn define_weak<'c>(
    cx: &Cx<'c>,
    declaration: Function<'c>,
    target: &Target,
    body: impl FnOnce(&[Value<'c>]) -> Option<Value<'c>>,
) {
    declaration.set_linkage(Linkage::Weak);
    // A declaration's debug information is not valid on a definition.
    declaration.clear_metadata();
    declaration.remove_flag("strictfp");
    // Or an optimizer could recognize the body, and replace it by a call to itself.
    declaration.set_attribute("no-builtins", "");
    supplied::mark(declaration, target);
    supplied::define(cx.builder, declaration, body);
    cx.remark(declaration, || format!("supplied a weak definition of {}", declaration.value()));
}

/// One warning for the functions `left` to a later link for want of the vendor's library.
pub fn warn_of_left<'c>(cx: &Cx<'c>, left: &[Function<'c>]) {
    if let Some(reason) = left.first().and_then(|_| missing_library(cx)) {
        warn_of_undefined(cx, left, reason);
    }
}

/// One warning for the functions `left` to a later link for any `reason`.
pub fn warn_of_undefined<'c>(cx: &Cx<'c>, left: &[Function<'c>], reason: &str) {
    if let Some(&first) = left.first() {
        let names: Vec<_> = left.iter().map(|function| function.value().to_string()).collect();
        let message = format!("another file must define {}, because {reason}", names.join(", "));
        cx.warn(first_user(first).unwrap_or(first), message);
    }
}
