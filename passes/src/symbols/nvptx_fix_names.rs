//! `nvptx-fix-names`: a PTX name holds only letters, digits, `_` and `$`, and starts with no digit.
//! The back end replaces the dots in local names. Any other invalid name makes it or `ptxas` fail.
//! A new name depends on the old one alone, so separately compiled modules agree.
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

/// PTX rejects these names although each character is allowed.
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
    let mut by_name: HashMap<_, _> =
        globals.iter().map(|&global| (global.name(), global)).collect();
    for (global, name) in renames {
        let existing = by_name.get(&name).copied().filter(|_| !global.is_local());
        if let Some(existing) = existing.filter(|existing| !existing.is_local()) {
            by_name.extend(merge(cx, global, existing).map(|kept| (name, kept)));
            continue;
        }
        if !global.is_local() && !global.is_declaration() {
            cx.warn(global, format!("PTX forbids this name; it is exported as {name}"));
        }
        // A local symbol that has the name loses it, and LLVM gives it a numeric suffix.
        existing.inspect(|existing| existing.set_name(""));
        global.set_name(&name);
        existing.inspect(|existing| existing.set_name(&name));
        by_name.insert(global.name(), global);
    }
    true
}

/// Merges `global` with the `existing` symbol that has its new name, and returns the result. This
/// happens when a module that has been through this pass is linked with one that has not.
fn merge<'c>(cx: &Cx<'c>, global: Global<'c>, existing: Global<'c>) -> Option<Global<'c>> {
    let (kept, removed) =
        if global.is_declaration() { (existing, global) } else { (global, existing) };
    let name = existing.name();
    if !removed.is_declaration() || kept.ty() != removed.ty() {
        cx.refuse(
            global,
            format!("PTX forbids this name, and {name} is taken; rename one of them"),
        );
        return None;
    }
    removed.replace_uses_with(kept.value());
    Global::erase_all(&[removed]);
    kept.set_name(&name);
    Some(kept)
}

fn is_allowed(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$')
}

/// Whether the back end declares that name for an argument or a result around each call, where it
/// would shadow the symbol.
fn is_shadowed_at_calls(name: &[u8]) -> bool {
    ["param", "retval", "func_retval"].iter().any(|stem| {
        let number = name.strip_prefix(stem.as_bytes()).unwrap_or_default();
        !number.is_empty() && number.iter().all(u8::is_ascii_digit)
    })
}

fn new_name<'c>(global: Global<'c>, kernels: &HashSet<Function<'c>>) -> Option<String> {
    let written = global.name_bytes();
    // The prefix `\01` turns off name mangling, and is not part of the emitted name.
    let old = written.strip_prefix(b"\x01").unwrap_or(&written);
    if old.starts_with(b"llvm.") {
        return None;
    }
    // The host looks up a kernel or an exported variable by name, so those keep a name that might
    // be shadowed.
    let is_internal =
        global.as_function().map_or(global.is_local(), |function| !kernels.contains(&function));
    let needs_prefix = old.first().is_some_and(u8::is_ascii_digit)
        || RESERVED.iter().any(|reserved| reserved.as_bytes() == old)
        || (is_internal && is_shadowed_at_calls(old));
    let is_accepted = |&byte: &u8| is_allowed(byte) || (byte == b'.' && global.is_local());
    if !needs_prefix && old.iter().all(is_accepted) {
        return None;
    }
    let mut name = String::from(if needs_prefix { "_$" } else { "" });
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
