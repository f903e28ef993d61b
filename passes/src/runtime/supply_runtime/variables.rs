//! The variables of the C and C++ runtimes.

use gpupasses_bridge::ir::{Linkage, Opcode, Value, Variable};

use super::print::{STDERR, STDOUT};
use crate::framework::context::Cx;
use crate::target::spaces::GENERIC;

/// A `type_info` points past the two words that start its class's vtable. Only `dynamic_cast` and
/// `catch` would call through it.
const VTABLE_WORDS: u64 = 3;

fn is_type_info_vtable(name: &str) -> bool {
    name.starts_with("_ZTVN10__cxxabiv1") && name.ends_with("_type_infoE")
}

fn contents<'c>(cx: &Cx<'c>, variable: Variable<'c>) -> Option<Value<'c>> {
    let (context, ty) = (cx.module.context(), variable.value_type());
    let pointer = context.pointer(GENERIC);
    let stream = |handle| cx.builder.cast(Opcode::IntToPtr, context.int(64).const_int(handle), ty);
    match variable.name().as_str() {
        "stdout" if ty == pointer => Some(stream(STDOUT)),
        "stderr" if ty == pointer => Some(stream(STDERR)),
        // With 0 in the first, libstdc++ counts references atomically.
        "__libc_single_threaded" | "_ZSt7nothrow" => Some(context.int(8).zero()),
        name => is_type_info_vtable(name).then(|| pointer.array(VTABLE_WORDS).zero()),
    }
}

/// Gives a weak definition to each that is used and undefined.
pub fn supply(cx: &Cx) -> bool {
    let mut changed = false;
    for variable in cx.module.variables() {
        let is_needed = variable.is_declaration() && variable.is_used();
        if let Some(contents) = is_needed.then(|| contents(cx, variable)).flatten() {
            let defined = variable.retype(contents.ty(), Some(contents));
            defined.set_linkage(Linkage::Weak);
            changed = true;
        }
    }
    changed
}
