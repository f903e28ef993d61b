//! Global variables, and their initializers, that a GPU cannot hold.

use std::collections::{HashMap, HashSet};

use gpupasses_bridge::ir::{Value, Variable};

use super::addresses;
use super::undefined::{undefined_function, undefined_variable};
use crate::analysis::graph::closure;
use crate::analysis::liveness::mentioned_by;
use crate::framework::context::Cx;
use crate::target::Gpu;
use crate::target::spaces::{SHARED, STACK};

pub fn check_all(cx: &Cx) {
    let mut variables = cx.module.variables();
    // Lists such as `llvm.used` are not emitted.
    variables.retain(|variable| !variable.name().starts_with("llvm."));
    let cyclic = if cx.gpu == Gpu::Nvptx { on_cycles(&variables) } else { HashSet::new() };
    for variable in variables {
        let problem = storage(cx, variable).or_else(|| undefined_variable(cx, variable)).or_else(|| initializer(cx, variable)).or_else(|| {
            cyclic.contains(&variable).then(|| {
                "its initializer leads back to itself, which PTX cannot express; store an index, or set the pointer in a kernel".into()
            })
        });
        if let Some(problem) = problem {
            cx.refuse(variable, problem);
        }
    }
    for ifunc in cx.module.globals().into_iter().filter(|global| global.is_ifunc()) {
        cx.refuse(ifunc, "no GPU loader resolves an ifunc; call the implementation directly");
    }
}

fn storage<'c>(cx: &Cx<'c>, variable: Variable<'c>) -> Option<String> {
    if variable.is_declaration() && !variable.is_used() {
        return None;
    }
    let data = variable.initializer().filter(|data| !data.is_undefined());
    let problem = match (variable.ty().address_space()?, data) {
        _ if variable.is_thread_local() => {
            "no GPU has thread_local storage; use a stack variable, or an array indexed by thread"
        }
        (STACK, _) => "a global cannot be on the stack, address space 5; use an alloca",
        // Front ends that cannot emit `undef` use zero, and their kernels usually initialize the
        // memory anyway.
        (SHARED, Some(data)) if data.is_zero() && cx.gpu == Gpu::Nvptx => {
            cx.warn(variable, "shared memory does not start as zero; clear it in the kernel, or make the initializer undef");
            return None;
        }
        (SHARED, Some(_)) => {
            "shared memory cannot have an initializer; make it undef, and store the values in the kernel"
        }
        _ => return None,
    };
    Some(problem.into())
}

fn initializer<'c>(cx: &Cx<'c>, variable: Variable<'c>) -> Option<String> {
    let inside = |part: Value<'c>| {
        part.operands().filter(move |_| part.as_global().is_none() && !part.is_block_address())
    };
    closure(variable.initializer(), inside).into_iter().find_map(|part| {
        if part.as_global().is_some() && part.ty().address_space() == Some(SHARED) {
            Some(format!(
                "its initializer holds the address of {part}, which is in shared memory and has none until a kernel runs; take the address in the kernel"
            ))
        } else {
            addresses::problem(cx, part).map(str::to_owned).or_else(|| undefined_function(cx, part, "refers to"))
        }
    })
}

/// The variables that lie on a cycle of initializers, or on the way from one cycle to another.
fn on_cycles<'c>(variables: &[Variable<'c>]) -> HashSet<Variable<'c>> {
    let mut edges = Vec::new();
    for &from in variables {
        edges.extend(
            mentioned_by(*from).into_iter().filter_map(|to| Some((from, to.as_variable()?))),
        );
    }
    let reversed: Vec<_> = edges.iter().map(|&(from, to)| (to, from)).collect();
    &after_cycles(&edges) & &after_cycles(&reversed)
}

/// The nodes that a cycle leads to: those that a topological sort leaves over.
fn after_cycles<'c>(edges: &[(Variable<'c>, Variable<'c>)]) -> HashSet<Variable<'c>> {
    let mut successors = HashMap::<_, Vec<_>>::new();
    let mut waiting = HashMap::<_, usize>::new();
    for &(from, to) in edges {
        successors.entry(from).or_default().push(to);
        *waiting.entry(to).or_default() += 1;
    }
    let mut ready: Vec<_> =
        successors.keys().copied().filter(|node| !waiting.contains_key(node)).collect();
    while let Some(node) = ready.pop() {
        for next in successors.remove(&node).unwrap_or_default() {
            let count = waiting.entry(next).or_default();
            *count -= 1;
            ready.extend((*count == 0).then_some(next));
        }
    }
    waiting.into_iter().filter(|&(_, count)| count > 0).map(|(node, _)| node).collect()
}
