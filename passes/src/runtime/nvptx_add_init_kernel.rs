//! `nvptx-add-init-kernel`: CUDA's driver runs no global constructor, so a kernel reads zeros from
//! the variables that one should have set. LLVM's own `nvptx$device$init` works only with a loader
//! that first fills in a table. This pass adds a kernel that any launcher can run, and warns.
//!
//! ```llvm
//! @llvm.global_ctors = appending global ... [{ i32 65535, ptr @fill_table, ptr null }]
//! ; adds
//! define weak ptx_kernel void @__gpupasses_init() {
//!   call void @fill_table()
//! ```

use gpupasses_bridge::ir::{Convention, Function, Global, Instruction, Linkage, Opcode};

use super::ownership::provides_services;
use crate::analysis::graph::closure;
use crate::emit::supplied;
use crate::framework::context::Cx;
use crate::framework::options::{NO_RUNTIME, WHOLE_PROGRAM};
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::faults::Fault;

register! {
    name: c"nvptx-add-init-kernel",
    summary: "Add a kernel that runs the global constructors, and warn that it must be launched",
    parameters: &[NO_RUNTIME, WHOLE_PROGRAM],
    scope: Module,
    required: true,
    run,
}

const KERNEL: &str = "__gpupasses_init";
const CONSTRUCTORS: &str = "llvm.global_ctors";
const DESTRUCTORS: &str = "llvm.global_dtors";
/// Marks a kernel that mirrors the list of constructors, which a link or the optimizer may change.
const MIRRORS_LIST: &str = "gpupasses-mirrors-constructors";

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx || !provides_services(cx) {
        return false;
    }
    let constructors = constructors(cx);
    let lists = [CONSTRUCTORS, DESTRUCTORS].into_iter().filter_map(|name| cx.module.variable(name));
    // Before a link the lists must stay, or the link would lose this module's constructors.
    let drops_lists = cx.options.whole_program && cx.gpu.has(Fault::GlobalConstructor);
    let dropped: Vec<Global> = lists.filter(|_| drops_lists).map(|list| *list).collect();
    Global::erase_all(&dropped);

    let earlier = cx.module.function(KERNEL).filter(|old| old.attribute(MIRRORS_LIST).is_some());
    let Some(&first) = constructors.first() else {
        return earlier.is_some_and(|stale| stale.erase_if_unused()) || !dropped.is_empty();
    };
    let signature = cx.module.context().void().function(&[]);
    let kernel = earlier.unwrap_or_else(|| cx.module.add_function(KERNEL, signature));
    kernel.erase_blocks();
    kernel.set_linkage(Linkage::Weak);
    kernel.set_convention(Convention::PTX_KERNEL);
    cx.target(first).apply_to(kernel);
    match drops_lists {
        true => kernel.remove_attribute(MIRRORS_LIST),
        false => kernel.set_attribute(MIRRORS_LIST, ""),
    }
    supplied::define(cx.builder, kernel, |_| {
        for &constructor in &constructors {
            cx.builder.call(constructor, &[]);
        }
        None
    });
    cx.warn(
        first,
        format!(
            "CUDA does not run this global constructor, so its variables stay zero; launch the kernel {} first, once and with one thread",
            kernel.name()
        ),
    );
    true
}

/// The constructors that do anything, in the order in which they must run.
fn constructors<'c>(cx: &Cx<'c>) -> Vec<Function<'c>> {
    let list = cx.module.variable(CONSTRUCTORS).and_then(|list| list.initializer());
    let mut entries: Vec<_> = (list.into_iter().flat_map(|list| list.operands()))
        .filter_map(|entry| {
            Some((entry.const_part(0)?.as_int()?, entry.const_part(1)?.as_function()?))
        })
        .filter(|(_, constructor)| constructor.parameters().is_empty() && has_effect(*constructor))
        .collect();
    entries.sort_by_key(|&(priority, _)| priority);
    entries.into_iter().map(|(_, constructor)| constructor).collect()
}

/// False for one that only registered a destructor, or that only sets its own guard.
fn has_effect(constructor: Function) -> bool {
    fn callee(instruction: Instruction) -> Option<Function> {
        instruction.as_call()?.callee().filter(|callee| !callee.is_declaration())
    }
    fn is_visible(instruction: Instruction) -> bool {
        let object = instruction.access().and_then(|access| access.pointer.pointed_object());
        let is_private = object
            .is_some_and(|object| object.is(Opcode::Alloca) || object.name().starts_with("_ZGV"));
        instruction.may_write() && callee(instruction).is_none() && !is_private
    }
    let reached = closure([constructor], |function| function.instructions().filter_map(callee));
    constructor.is_declaration()
        || reached.into_iter().flat_map(Function::instructions).any(is_visible)
}
