use llvm_sys::prelude::{LLVMBasicBlockRef, LLVMValueRef};

use super::{List, ValueMap};
use crate::host::Host;
use crate::ir::{Block, Function};

unsafe extern "C" {
    fn gp_analyze_dominators(host: Host, function: LLVMValueRef, nodes: List<Node>);
}

/// `DominatorNode` in analysis.cpp.
#[repr(C)]
#[derive(Clone, Copy)]
struct Node {
    block: LLVMBasicBlockRef,
    parent: LLVMBasicBlockRef,
    is_reachable: bool,
    /// When a depth-first walk of the tree enters and leaves the node.
    entered: u32,
    left: u32,
}

/// A snapshot of a function's dominator tree. It panics on a block that the function did not have.
pub struct Dominators<'c>(ValueMap<'c, Node>);

impl Host<'_> {
    pub fn dominators<'c>(self, function: Function<'c>) -> Dominators<'c> {
        self.reset_analyses(function);
        let mut nodes = Vec::new();
        llvm!(gp_analyze_dominators(self, function.raw(), List::new(&mut nodes)));
        let entries = nodes.into_iter().map(|node| (Block::wrap(node.block).value(), node));
        Dominators(ValueMap(entries.collect()))
    }
}

impl<'c> Dominators<'c> {
    fn node(&self, block: Block<'c>) -> &Node {
        self.0.get(block.value()).expect("the block is newer than the dominator tree")
    }

    /// Whether every path from the entry to `block` goes through `dominator`. A block dominates
    /// itself, and every block dominates an unreachable one.
    pub fn dominates(&self, dominator: Block<'c>, block: Block<'c>) -> bool {
        let (above, below) = (self.node(dominator), self.node(block));
        !below.is_reachable
            || (above.is_reachable && above.entered <= below.entered && below.left <= above.left)
    }

    /// None for the entry, and for an unreachable block.
    pub fn immediate_dominator(&self, block: Block<'c>) -> Option<Block<'c>> {
        Block::wrap_nullable(self.node(block).parent)
    }

    pub fn is_reachable(&self, block: Block<'c>) -> bool {
        self.node(block).is_reachable
    }
}
