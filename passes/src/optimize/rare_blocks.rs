//! The code that branch weights say seldom runs.

use gpupasses_bridge::ir::Block;

use crate::analysis::graph::closure;

/// An arm is rare if the other runs this many times as often. Few warps then have a thread in it.
const ODDS: u64 = 1000;

pub fn rare_successor(block: Block) -> Option<Block> {
    let branch = Some(block.terminator()).filter(|end| end.branch_condition().is_some())?;
    let [yes, no] = <[u32; 2]>::try_from(branch.branch_weights()).ok()?.map(u64::from);
    let index = [yes * ODDS < no, no * ODDS < yes].iter().position(|&is_rare| is_rare)?;
    Some(block.successors()[index])
}

/// The blocks that `start` leads to with no rare branch, through those that are `within` a region.
pub fn usual_blocks<'c>(start: Block<'c>, within: impl Fn(Block<'c>) -> bool) -> Vec<Block<'c>> {
    closure([start], |block| {
        let (rare, mut successors) = (rare_successor(block), block.successors());
        successors.retain(|&successor| Some(successor) != rare && within(successor));
        successors
    })
}
