//! Which code can run at all.

use std::collections::HashSet;
use std::hash::Hash;

use gpupasses_bridge::ir::{Block, Function, Global, Module, Value};

/// `roots` and all that `next` leads to from them, each once, in a reproducible order.
pub fn closure<T: Copy + Eq + Hash, Next: IntoIterator<Item = T>>(
    roots: impl IntoIterator<Item = T>,
    mut next: impl FnMut(T) -> Next,
) -> Vec<T> {
    let mut seen = HashSet::new();
    let mut found: Vec<T> = roots.into_iter().filter(|&root| seen.insert(root)).collect();
    let mut visited = 0;
    while let Some(&item) = found.get(visited) {
        found.extend(next(item).into_iter().filter(|&reached| seen.insert(reached)));
        visited += 1;
    }
    found
}

/// `items` without repeats, in their order.
pub fn distinct<T: Copy + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    closure(items, |_| None)
}

/// The globals that the body or the initializer of `global` mentions.
pub fn mentioned_by(global: Global) -> Vec<Global> {
    let body = global.as_function().into_iter().flat_map(Function::instructions);
    let operands = body.flat_map(|instruction| instruction.operands()).chain(global.operands());
    let constants = closure(operands.filter(|operand| operand.is_constant()), |constant| {
        constant.operands().filter(move |_| constant.as_global().is_none())
    });
    constants.into_iter().filter_map(Value::as_global).collect()
}

/// The globals that a kernel or another module can reach.
pub fn live_globals(module: Module) -> HashSet<Global> {
    let is_root = |global: &Global| {
        !global.is_discardable() || global.as_function().is_some_and(Function::is_kernel)
    };
    closure(module.globals().into_iter().filter(is_root), mentioned_by).into_iter().collect()
}

/// `globals`, and every global that depends on one of them.
pub fn with_all_users<'c>(globals: &[Global<'c>]) -> Vec<Global<'c>> {
    let reached = closure(globals.iter().map(|global| global.value()), |value| {
        let owner =
            |user: Value<'c>| user.as_instruction().map_or(user, |user| user.function().value());
        value.users().into_iter().map(owner)
    });
    reached.into_iter().filter_map(Value::as_global).collect()
}

/// The blocks that the entry leads to. The back end drops the others unseen.
pub fn reachable_blocks(function: Function) -> Vec<Block> {
    let reachable: HashSet<_> =
        closure(function.blocks().next(), Block::successors).into_iter().collect();
    function.blocks().filter(|block| reachable.contains(block)).collect()
}
