//! Which globals and basic blocks are reachable.

use std::collections::HashSet;

use gpupasses_bridge::ir::{Block, Function, Global, Module, Opcode, Value};

use super::graph::closure;
use super::kernels::kernels;

/// The globals that the body or the initializer of `global` refers to.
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
    let exported = module.globals().into_iter().filter(|global| !global.is_discardable());
    let launched = kernels(module).into_iter().map(|kernel| *kernel);
    closure(exported.chain(launched), mentioned_by).into_iter().collect()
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

/// The blocks reachable from the entry block. The back end deletes the others without compiling
/// them.
pub fn reachable_blocks(function: Function) -> Vec<Block> {
    blocks_reached(function, Block::successors)
}

/// The blocks that the back end keeps. Nothing unwinds on a GPU, so it drops landing pads too.
pub fn compiled_blocks(function: Function) -> Vec<Block> {
    blocks_reached(function, normal_successors)
}

/// The same, for a back end that optimizes, and so folds a branch on a constant.
pub fn optimized_blocks(function: Function) -> Vec<Block> {
    blocks_reached(function, |block| {
        let successors = normal_successors(block);
        match block.terminator().branch_condition().and_then(Value::as_int) {
            Some(condition) => vec![successors[usize::from(condition == 0)]],
            None => successors,
        }
    })
}

fn normal_successors(block: Block) -> Vec<Block> {
    let mut successors = block.successors();
    if block.terminator().is(Opcode::Invoke) {
        successors.truncate(1);
    }
    successors
}

/// The blocks reachable from the entry block along the edges that `next` gives, in layout order.
pub fn blocks_reached<'c>(
    function: Function<'c>,
    next: impl FnMut(Block<'c>) -> Vec<Block<'c>>,
) -> Vec<Block<'c>> {
    let reached: HashSet<_> = closure(function.blocks().next(), next).into_iter().collect();
    function.blocks().filter(|block| reached.contains(block)).collect()
}
