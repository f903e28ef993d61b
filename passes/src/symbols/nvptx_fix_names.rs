//! `nvptx-fix-names`: a PTX name holds only letters, digits, `_` and `$`, and starts with no
//! digit. The back end mends the dots of local names and passes the rest on, to fail in itself
//! or in `ptxas`. A new name depends on the old one alone, so separately compiled modules agree.
//!
//! ```llvm
//! define void @"math.add<f32>"()
//! ; becomes
//! define void @"math_$_add$3Cf32$3E"()
//! ```

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use gpupasses_bridge::ir::{Function, Global};

use crate::analysis::kernels::kernels;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;

register! {
    name: c"nvptx-fix-names",
    summary: "Rename the symbols whose names PTX forbids",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

/// Made of the right characters, and still no name.
const RESERVED: [&str; 6] = ["_", "$", "A7", "WARP_SZ", "function_name", "inlined_at"];

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let (globals, kernels) = (cx.module.globals(), kernels(cx.module));
    let renames: Vec<_> =
        globals.iter().filter_map(|&global| Some((global, new_name(global, &kernels)?))).collect();
    if renames.is_empty() {
        return false;
    }
    let mut holders: HashMap<_, _> =
        globals.iter().map(|&global| (global.name(), global)).collect();
    for (global, name) in renames {
        let holder = holders.get(&name).copied().filter(|_| !global.is_local());
        if let Some(holder) = holder.filter(|holder| !holder.is_local()) {
            holders.extend(merge(cx, global, holder).map(|kept| (name, kept)));
            continue;
        }
        if !global.is_local() && !global.is_declaration() {
            cx.warn(global, format!("PTX forbids this name; it is exported as {name}"));
        }
        // A local holder gives way, and gets a number like any name that is taken.
        holder.inspect(|holder| holder.set_name(""));
        global.set_name(&name);
        holder.inspect(|holder| holder.set_name(&name));
        holders.insert(global.name(), global);
    }
    true
}

/// Makes one symbol of `global` and the `holder` of its new name, and returns it. They meet when
/// a module that has been through this pass is linked with one that has not.
fn merge<'c>(cx: &Cx<'c>, global: Global<'c>, holder: Global<'c>) -> Option<Global<'c>> {
    let (kept, gone) = if global.is_declaration() { (holder, global) } else { (global, holder) };
    let name = holder.name();
    if !gone.is_declaration() || kept.ty() != gone.ty() {
        cx.refuse(
            global,
            format!("PTX forbids this name, and {name} is taken; rename one of them"),
        );
        return None;
    }
    gone.replace_uses_with(kept.value());
    Global::erase_all(&[gone]);
    kept.set_name(&name);
    Some(kept)
}

fn is_allowed(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$')
}

/// Whether the back end gives that name to an argument or a result in the scope of a call.
fn is_hidden_at_calls(name: &[u8]) -> bool {
    ["param", "retval", "func_retval"].iter().any(|stem| {
        let number = name.strip_prefix(stem.as_bytes()).unwrap_or_default();
        !number.is_empty() && number.iter().all(u8::is_ascii_digit)
    })
}

fn new_name<'c>(global: Global<'c>, kernels: &HashSet<Function<'c>>) -> Option<String> {
    let written = global.name_bytes();
    // A first byte of 1 asks for the rest as it stands.
    let old = written.strip_prefix(b"\x01").unwrap_or(&written);
    if old.starts_with(b"llvm.") {
        return None;
    }
    // The host looks up a kernel or an exported variable by name, so those are left to chance.
    let is_internal =
        global.as_function().map_or(global.is_local(), |function| !kernels.contains(&function));
    let starts_badly = old.first().is_some_and(u8::is_ascii_digit)
        || RESERVED.iter().any(|reserved| reserved.as_bytes() == old)
        || (is_internal && is_hidden_at_calls(old));
    let is_served = |&byte: &u8| is_allowed(byte) || (byte == b'.' && global.is_local());
    if !starts_badly && old.iter().all(is_served) {
        return None;
    }
    let mut name = String::from(if starts_badly { "_$" } else { "" });
    for &byte in old {
        match byte {
            // As the back end does for a local name.
            b'.' => name.push_str("_$_"),
            _ if is_allowed(byte) => name.push(byte.into()),
            _ => drop(write!(name, "${byte:02X}")),
        }
    }
    Some(name)
}
