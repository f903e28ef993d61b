//! `gpu-resolve-aliases`: Zig and Rust export a kernel through an alias. NVPTX rejects that, and
//! AMDGPU gives the alias no kernel descriptor, so it cannot be launched. PTX also has no alias of
//! a variable, no weak one, and none in an initializer. The definition takes the alias's name. If a
//! function must keep its own name too, a copy takes the alias's.
//!
//! ```llvm
//! @entry = alias void (), ptr @body
//! define private ptx_kernel void @body() { ... }
//! ; becomes
//! define ptx_kernel void @entry() { ... }
//! ```

use std::collections::{HashMap, HashSet};

use gpupasses_bridge::ir::{Alias, Call, Function, Global, Opcode, Value};

use crate::analysis::graph::closure;
use crate::analysis::kernels::kernels;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::spaces::SHARED;

register! {
    name: c"gpu-resolve-aliases",
    summary: "Replace the aliases that the back end cannot emit by definitions",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

/// The first architecture whose minimum PTX version has `.alias`.
const FIRST_SM_WITH_ALIASES: u32 = 75;

fn run(cx: &Cx) -> bool {
    let kernels = kernels(cx.module);
    let aliases = cx.module.globals().into_iter().filter_map(|global| global.as_alias());
    // Decided at the start, since resolving one alias changes the linkage that others see.
    let (kept, unsupported): (Vec<_>, Vec<_>) =
        aliases.partition(|&alias| is_supported(cx, &kernels, alias));
    let redirected = cx.gpu == Gpu::Nvptx && bypass_in_constants(&kept);
    // `llvm.used` and `llvm.compiler.used` cannot hold an address within a variable.
    let within = unsupported.iter().filter(|&&alias| aliased_definition(alias).is_none());
    cx.module.unlist(&within.map(|alias| **alias).collect::<Vec<_>>());

    let mut annotations = HashMap::<_, Vec<_>>::new();
    for annotation in cx.module.annotations() {
        annotations.entry(annotation.subject).or_default().push(annotation);
    }

    for &alias in &unsupported {
        let mut address = alias.operand(0);
        let definition = aliased_definition(alias);
        match (definition, definition.and_then(|global| global.as_function())) {
            _ if alias.is_local() => {}
            (Some(definition), _) if can_take_name(definition, alias) => give_name(cx, alias, definition),
            (Some(definition), Some(function)) => {
                let copy = function.duplicate();
                copy.take_symbol_of(*alias);
                for annotation in annotations.get(&definition).into_iter().flatten() {
                    annotation.copy_to(*copy);
                }
                // Otherwise both names keep one address within this module.
                if alias.is_interposable() || definition.is_interposable() {
                    address = cx.builder.cast(Opcode::AddrSpaceCast, copy.value(), alias.ty());
                }
            }
            _ => cx.warn(
                *alias,
                format!(
                    "{} cannot export a second name for a variable; other modules must use {address}",
                    cx.gpu
                ),
            ),
        }
        redirect(alias, address);
        Global::erase_all(&[*alias]);
    }
    redirected || !unsupported.is_empty()
}

fn give_name<'c>(cx: &Cx<'c>, alias: Alias<'c>, definition: Global<'c>) {
    if alias.is_interposable() && is_used_directly(definition, alias) {
        let outcome =
            format!("if a link replaces this one, it replaces {} too", definition.value());
        cx.warn(*alias, format!("{} cannot give a variable a second name; {outcome}", cx.gpu));
    }
    definition.take_symbol_of(*alias);
}

fn redirect<'c>(alias: Alias<'c>, address: Value<'c>) {
    let calls: Vec<_> = alias.users().into_iter().filter_map(Value::as_call).collect();
    alias.replace_uses_with(address);
    calls.into_iter().for_each(Call::ensure_location);
}

/// PTX allows no alias in an initializer. An alias that a constant uses stays exported, and its
/// uses in this module are redirected to the function.
fn bypass_in_constants(aliases: &[Alias]) -> bool {
    let mut in_constants = aliases.to_vec();
    in_constants.retain(|alias| alias.users().into_iter().any(Value::is_constant));
    in_constants.iter().for_each(|&alias| redirect(alias, alias.operand(0)));
    !in_constants.is_empty()
}

/// Whether code or data uses `definition` other than through `alias`.
fn is_used_directly<'c>(definition: Global<'c>, alias: Alias<'c>) -> bool {
    let is_expression = |user: Value| user.is_constant() && user.as_global().is_none();
    let users =
        closure(
            definition.users(),
            |user| if is_expression(user) { user.users() } else { Vec::new() },
        );
    users.into_iter().any(|user| {
        !is_expression(user) && user != alias.value() && !user.name().starts_with("llvm.")
    })
}

/// The function or variable at whose start `alias` points.
fn aliased_definition(alias: Alias) -> Option<Global> {
    let is_same_address =
        |value: &Value| value.as_alias().is_some() || value.is(Opcode::AddrSpaceCast);
    let mut chain = std::iter::successors(Some(alias.value()), |value| value.operands().next());
    chain.find(|value| !is_same_address(value))?.as_global()
}

fn can_take_name(definition: Global, alias: Alias) -> bool {
    // If a link overrides a weak alias, the function's other users must not be affected.
    let is_shared_function = definition.as_function().is_some() && !definition.has_one_use();
    definition.is_local() && !(alias.is_weak() && is_shared_function)
}

fn is_supported<'c>(cx: &Cx<'c>, kernels: &HashSet<Function<'c>>, alias: Alias<'c>) -> bool {
    let function = aliased_definition(alias).and_then(|global| global.as_function());
    match (cx.gpu, function) {
        (_, Some(function)) if kernels.contains(&function) => false,
        (Gpu::Amdgpu, _) => alias.ty().address_space() != Some(SHARED),
        (Gpu::Nvptx, Some(function)) => {
            !cx.gpu.has(Fault::FunctionAlias)
                && cx.target(function).sm() >= FIRST_SM_WITH_ALIASES
                && !alias.is_local()
                && !alias.is_weak()
                && !function.is_weak()
                && alias.operand(0) == function.value()
        }
        (Gpu::Nvptx, None) => false,
    }
}
