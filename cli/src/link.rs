//! Links the inputs into one module. Their order does not matter.

use std::collections::{HashMap, HashSet};

use anyhow::{Context as _, Result, anyhow, ensure};
use gpupasses::tooling::{demangled, kernels};
use gpupasses_bridge::diagnostics::catch_errors;
use gpupasses_bridge::ir::{Global, Module, OwnedModule};

/// A file, or a member of an archive.
pub struct Unit<'c> {
    pub name: String,
    pub module: OwnedModule<'c>,
}

impl Unit<'_> {
    /// The globals that other units can name.
    fn symbols(&self) -> impl Iterator<Item = Global<'_>> {
        let globals = self.module.get().globals().into_iter();
        globals.filter(|global| !global.is_local() && !global.name().starts_with("llvm."))
    }

    fn defined(&self) -> impl Iterator<Item = String> {
        self.symbols().filter(|global| global.is_emitted()).map(|global| global.name())
    }

    fn undefined(&self) -> impl Iterator<Item = String> {
        let is_needed = |global: &Global| !global.is_emitted() && global.is_used();
        self.symbols().filter(is_needed).map(|global| global.name())
    }
}

/// Adds to `units` each of the `members` that defines a symbol which they, or `roots`, lack.
fn extract<'c>(units: &mut Vec<Unit<'c>>, members: Vec<Unit<'c>>, roots: &[String]) {
    let mut providers = HashMap::new();
    for (index, member) in members.iter().enumerate() {
        for name in member.defined() {
            providers.entry(name).or_insert(index);
        }
    }
    let mut members: Vec<_> = members.into_iter().map(Some).collect();
    let mut defined: HashSet<_> = units.iter().flat_map(Unit::defined).collect();
    let mut wanted: Vec<_> = units.iter().flat_map(Unit::undefined).chain(roots.to_vec()).collect();
    while let Some(name) = wanted.pop() {
        let provider = providers.get(&name).filter(|_| !defined.contains(&name));
        if let Some(member) = provider.and_then(|&index| members[index].take()) {
            defined.extend(member.defined());
            wanted.extend(member.undefined());
            units.push(member);
        }
    }
}

/// LLVM's linker would stop at the first, and name neither file.
fn check_duplicates(units: &[Unit]) -> Result<()> {
    let (mut owners, mut problems) = (HashMap::new(), Vec::new());
    for unit in units {
        for symbol in unit.symbols().filter(|global| global.is_emitted() && !global.is_weak()) {
            if let Some(first) = owners.insert(symbol.name(), &unit.name) {
                let symbol = demangled(&symbol.value().to_string());
                problems
                    .push(format!("{symbol} is defined twice, in {first} and in {}", unit.name));
            }
        }
    }
    ensure!(problems.is_empty(), "{}", problems.join("\n  "));
    Ok(())
}

/// LLVM's linker leaves out a `linkonce` definition that nothing has asked for yet.
fn declare_wanted(linked: Module, next: Module, wanted: &HashSet<String>) {
    let launched = kernels(next);
    for global in next.globals().into_iter().filter(|g| g.is_discardable() && !g.is_local()) {
        let (name, ty) = (global.name(), global.value_type());
        let is_kernel = global.as_function().is_some_and(|function| launched.contains(&function));
        let is_known = linked.function(&name).is_some() || linked.variable(&name).is_some();
        if is_known || !(is_kernel || wanted.contains(&name)) {
            continue;
        }
        if global.as_function().is_some() {
            linked.add_function(&name, ty);
        } else if global.as_variable().is_some() {
            linked.add_variable(&name, ty, global.ty().address_space().unwrap_or_default());
        }
    }
}

/// Links all `files`, and those `members` of archives that they or the names in `roots` need.
/// With no file, it links every member.
pub fn link<'c>(
    mut files: Vec<Unit<'c>>,
    members: Vec<Unit<'c>>,
    roots: &[String],
) -> Result<OwnedModule<'c>> {
    match files.is_empty() {
        true => files = members,
        false => extract(&mut files, members, roots),
    }
    check_duplicates(&files)?;
    let wanted = files.iter().flat_map(Unit::undefined).chain(roots.to_vec()).collect();
    let mut units = files.into_iter();
    let linked = units.next().context("the archives are empty")?.module;
    for Unit { name, module } in units {
        declare_wanted(linked.get(), module.get(), &wanted);
        catch_errors(linked.get().context(), || module.link_into(linked.get()))
            .map_err(|message| anyhow!("cannot link {name}: {}", demangled(&message)))?;
    }
    Ok(linked)
}
