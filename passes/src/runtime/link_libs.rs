//! `gpu-link-libs`: calls to `__nv_*`, `__ocml_*` and `__ockl_*` need the vendor's bitcode, which
//! queries its target through control constants that are left undefined. This pass links what is
//! called, as internal functions, with a copy for each processor and denormal mode.
//!
//! ```llvm
//! declare float @__nv_acosf(float)
//! ; becomes
//! define internal float @__nv_acosf(float %a) { ... }
//! ```

use std::collections::{HashMap, HashSet};

use gpupasses_bridge::ir::{Builder, Function, Linkage, OwnedBuilder, Value};
use gpupasses_bridge::library::Bitcode;

use crate::analysis::amdgpu_wave_size::{ADVICE, WaveSizes};
use crate::analysis::graph::{closure, distinct};
use crate::analysis::liveness::{live_globals, mentioned_by};
use crate::emit::supplied;
use crate::framework::context::Cx;
use crate::framework::options::{LIBDEVICE, NO_VERIFY, ROCM, SIZE};
use crate::framework::registry::register;
use crate::framework::report::Site;
use crate::libraries::controls::{Controls, is_control};
use crate::libraries::files::{self, LibraryError, LibraryFile};
use crate::libraries::search::Environment;
use crate::libraries::{self, Library};
use crate::target::{Gpu, Target};

register! {
    name: c"gpu-link-libs",
    summary: "Link what is needed from libdevice or ROCm's bitcode, and set their control constants",
    parameters: &[SIZE, LIBDEVICE, ROCM, NO_VERIFY],
    scope: Module,
    required: true,
    run,
}

/// The declarations that functions of one target use.
struct Request<'c> {
    target: Target,
    declarations: Vec<Function<'c>>,
}

fn run(cx: &Cx) -> bool {
    let sizes = cx.wave_sizes();
    let mut changed = define_controls(cx, &sizes);
    for library in Library::ALL.into_iter().filter(|library| library.gpu() == cx.gpu) {
        let mut wanted = cx.module.functions();
        wanted.retain(|function| {
            function.is_declaration()
                && function.is_used()
                && Library::of_name(&function.name()) == Some(library)
        });
        if wanted.is_empty() {
            continue;
        }
        match files::find(cx.module.context(), library, cx.options, &Environment::of_process()) {
            Ok(file) => {
                for request in split_by_target(cx, &sizes, &wanted) {
                    changed |= link(cx, &file, &request);
                }
            }
            Err(error @ LibraryError::NotFound { .. }) if cx.options.no_verify => {
                cx.missed(first_use(wanted[0]), || error.to_string());
            }
            Err(error) => refuse_uses(cx, &wanted, &error.to_string()),
        }
    }
    changed
}

fn first_use(declaration: Function) -> Site {
    let users = declaration.users().into_iter().filter_map(Value::as_instruction);
    users.last().map_or(Site::default(), Site::from)
}

/// One error for all `declarations`, at a use that is live. Dead users are deleted instead.
fn refuse_uses<'c>(cx: &Cx<'c>, declarations: &[Function<'c>], reason: &str) {
    let live = live_globals(cx.module);
    let mut is_reported = false;
    for declaration in declarations {
        for user in declaration.users().into_iter().rev() {
            let site = user.as_instruction().map_or(Site::default(), Site::from);
            let is_live = site.owner.is_none_or(|owner| live.contains(&owner));
            if !is_live || !std::mem::replace(&mut is_reported, true) {
                cx.refuse(
                    site,
                    format!("{} is needed, but {reason}", libraries::symbol_of(*declaration)),
                );
            }
        }
    }
}

/// The target of `function`, with its wave size as an explicit feature if that is known.
fn full_target<'c>(cx: &Cx<'c>, sizes: &WaveSizes<'c>, function: Function<'c>) -> Target {
    let target = cx.target(function);
    match (cx.gpu == Gpu::Amdgpu).then(|| sizes.of(function)) {
        Some(Ok(Some(size))) => target.with_feature(size.feature()),
        _ => target,
    }
}

/// Groups the declarations by their callers' target. If callers with several targets use one, each
/// target after the first gets its own copy of the declaration.
fn split_by_target<'c>(
    cx: &Cx<'c>,
    sizes: &WaveSizes<'c>,
    wanted: &[Function<'c>],
) -> Vec<Request<'c>> {
    let mut unclaimed: HashSet<_> = wanted.iter().copied().collect();
    let mut requests: Vec<Request> = Vec::new();
    let mut copies = HashMap::new();
    let mut copy_for = |declaration: Function<'c>, user: Function<'c>| {
        *copies.entry((declaration, full_target(cx, sizes, user))).or_insert_with_key(
            |(_, target)| {
                let name = libraries::fresh_copy_name(&declaration.name());
                let copy = unclaimed
                    .take(&declaration)
                    .unwrap_or_else(|| cx.module.add_function(&name, declaration.signature()));
                match requests.iter_mut().find(|request| request.target == *target) {
                    Some(request) => request.declarations.push(copy),
                    None => {
                        requests.push(Request { target: target.clone(), declarations: vec![copy] })
                    }
                }
                copy
            },
        )
    };
    let never_called: Vec<_> =
        wanted.iter().filter(|declaration| declaration.call_sites().is_empty()).collect();
    // In the module's order: that of use lists differs between text and bitcode.
    let definitions = cx.module.definitions();
    for call in definitions.iter().flat_map(|caller| caller.calls()) {
        if let Some(declaration) = call.callee().filter(|callee| wanted.contains(callee)) {
            call.set_callee(copy_for(declaration, call.function()));
        }
    }
    for &declaration in never_called {
        let caller =
            definitions.iter().find(|function| function.is_kernel()).or(definitions.first());
        copy_for(declaration, caller.copied().unwrap_or(declaration));
    }
    requests
}

fn link<'c>(cx: &Cx<'c>, file: &LibraryFile, request: &Request<'c>) -> bool {
    let extracted = Bitcode::open(cx.module.context(), &file.bytes)
        .map_err(|message| file.unusable(&message).to_string())
        .and_then(|bitcode| Ok((export(cx, file, &bitcode, request)?, bitcode)));
    let (names, bitcode) = match extracted {
        Ok(extracted) => extracted,
        Err(reason) => {
            refuse_uses(cx, &request.declarations, &reason);
            return false;
        }
    };
    if names.is_empty() || !bitcode.link_into(cx.module) {
        return false;
    }
    for linked in names.iter().filter_map(|name| cx.module.function(name)) {
        linked.set_linkage(Linkage::Internal);
        linked.call_sites().into_iter().for_each(|call| call.set_callee(linked));
        cx.remark(first_use(linked), || {
            format!("linked {} from {}", libraries::symbol_of(linked), file.path.display())
        });
    }
    true
}

/// Prepares the requested functions in the library, and makes them its only external ones, so that
/// no other library symbol collides with one of the user's. Returns their names.
fn export<'c>(
    cx: &Cx<'c>,
    file: &LibraryFile,
    bitcode: &Bitcode,
    request: &Request<'c>,
) -> Result<Vec<String>, String> {
    let library = bitcode.module();
    let mut roots = Vec::new();
    for &declaration in &request.declarations {
        let symbol = libraries::symbol_of(declaration);
        match library.function(&symbol).filter(|function| !function.is_declaration()) {
            Some(function) if function.signature() == declaration.signature() => {
                roots.push((function, declaration.name()));
            }
            Some(function) => cx.refuse(
                first_use(declaration),
                libraries::wrong_signature(declaration, function.signature()),
            ),
            // No error, since another file may define it.
            None => cx.warn(
                first_use(declaration),
                format!(
                    "{} has no {symbol}; check the name, or use a newer library",
                    file.path.display()
                ),
            ),
        }
    }

    let builder = OwnedBuilder::new(library);
    let mut failure = None;
    closure(roots.iter().map(|(root, _)| **root), |global| {
        if let Some(function) = global.as_function().filter(|function| !function.is_declaration())
            && let Err(reason) =
                import_function(cx, file, bitcode, builder.get(), function, &request.target)
        {
            failure.get_or_insert(reason);
            return Vec::new();
        }
        mentioned_by(global)
    });
    failure.map_or(Ok(()), Err)?;

    library.definitions().into_iter().for_each(|function| function.set_linkage(Linkage::Internal));
    for (root, name) in &roots {
        root.set_linkage(Linkage::External);
        root.set_name(name);
    }
    Ok(roots.into_iter().map(|(_, name)| name).collect())
}

/// Materializes a library function and specializes it for `target`.
fn import_function<'l>(
    cx: &Cx,
    file: &LibraryFile,
    bitcode: &Bitcode,
    builder: Builder<'l>,
    function: Function<'l>,
    target: &Target,
) -> Result<(), String> {
    bitcode.read(function).map_err(|message| file.unusable(&message).to_string())?;
    supplied::mark(function, target);
    function.remove_flag("alwaysinline");
    let is_math = file.library != Library::Ockl;
    if is_math {
        // Older libraries mark every function convergent, although math involves no other lane.
        function.remove_flag("convergent");
        function.calls().for_each(|call| call.remove_flag("convergent"));
    }
    libraries::mark_math(cx.gpu, function);
    let controls = Controls { module: cx.module, target, needs_processor: !is_math };
    controls.specialize(builder, function).map_err(|name| unknown_constant(&name))
}

fn unknown_constant(constant: &str) -> String {
    format!("the value of {constant} is not known; define it, or {ADVICE}")
}

/// Folds the control constants that a library linked by the user has left undefined.
fn define_controls<'c>(cx: &Cx<'c>, sizes: &WaveSizes<'c>) -> bool {
    let mut controls = cx.module.variables();
    controls
        .retain(|&variable| cx.gpu == Gpu::Amdgpu && is_control(variable) && variable.is_used());
    let users = controls.iter().flat_map(|control| control.users()).flat_map(|user| {
        closure([user], |user| if user.is_constant() { user.users() } else { Vec::new() })
    });
    let readers = distinct(users.filter_map(|user| Some(user.as_instruction()?.function())));
    for &reader in &readers {
        let target = full_target(cx, sizes, reader);
        let specialized = Controls { module: cx.module, target: &target, needs_processor: true }
            .specialize(cx.builder, reader);
        if let Err(name) = specialized {
            cx.refuse_unless_waived(reader, unknown_constant(&name));
        }
    }
    for control in &controls {
        control.erase_if_unused();
    }
    !controls.is_empty()
}
