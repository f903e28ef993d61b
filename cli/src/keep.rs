//! `--keep`: drops all that the kernels and the named symbols do not need.

use anyhow::{Context, Result, ensure};
use gpupasses::tooling::{kernels, live_globals, mentioned_by};
use gpupasses_bridge::ir::{Global, Linkage, Module};

/// A program may replace these, and the supplied `calloc` or `delete[]` must then find its own.
const ALLOCATORS: [&str; 8] = [
    "malloc",
    "free",
    "realloc",
    "aligned_alloc",
    "_Znwm",
    "_ZnwmSt11align_val_t",
    "_ZdlPv",
    "_ZdlPvSt11align_val_t",
];

pub fn keep_only(module: Module, names: &[String]) -> Result<()> {
    let mut definitions = module.globals();
    definitions.retain(|global| global.is_emitted() && !global.name().starts_with("llvm."));
    let mut kept: Vec<Global> = kernels(module).into_iter().map(|kernel| *kernel).collect();
    for name in names {
        let named = definitions.iter().find(|global| global.name() == *name);
        let named =
            *named.with_context(|| format!("--keep names {name}, which no input defines"))?;
        if named.is_discardable() {
            named.set_linkage(Linkage::External);
        }
        kept.push(named);
    }
    ensure!(!kept.is_empty(), "there is no kernel, so --keep must name what to keep");
    kept.extend(module.variable("llvm.used").into_iter().flat_map(|list| mentioned_by(*list)));
    for global in definitions {
        if !kept.contains(&global) && !ALLOCATORS.contains(&&*global.name()) {
            global.internalize();
        }
    }
    let live = live_globals(module);
    let mut dead = module.globals();
    dead.retain(|global| !live.contains(global));
    Global::erase_all(&dead);
    Ok(())
}
