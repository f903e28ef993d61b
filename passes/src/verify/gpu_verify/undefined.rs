//! Functions that nothing defines, where `whole-program` says that no link follows.

use gpupasses_bridge::ir::{Instruction, Value};

use crate::framework::context::Cx;
use crate::libraries;

pub fn problem<'c>(cx: &Cx<'c>, user: Instruction<'c>) -> Option<String> {
    cx.options.whole_program.then(|| user.operands())?.find_map(|used| {
        let is_called = user.as_call().is_some_and(|call| call.called_value() == used);
        undefined_function(cx, used, if is_called { "calls" } else { "refers to" })
    })
}

pub fn undefined_function<'c>(cx: &Cx<'c>, used: Value<'c>, verb: &str) -> Option<String> {
    let function = used.as_function().filter(|f| cx.options.whole_program && f.is_declaration())?;
    let name = function.name();
    if name.starts_with("llvm.") || cx.gpu.provides(&name) {
        return None;
    }
    let advice = if libraries::has_library_name(function) {
        "check its name against the vendor library"
    } else {
        "define it, or link it in first"
    };
    Some(format!("{verb} {used}, which is not defined; {advice}"))
}
