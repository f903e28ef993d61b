use std::collections::HashSet;

use llvm_sys::prelude::{LLVMBasicBlockRef, LLVMValueRef};

use super::{List, ValueMap};
use crate::host::Host;
use crate::ir::{Block, Function, Instruction, Value};

unsafe extern "C" {
    fn gp_analyze_uniformity(
        host: Host,
        function: LLVMValueRef,
        values: List<LLVMValueRef>,
        divergent_uses: List<[LLVMValueRef; 2]>,
        branches: List<LLVMBasicBlockRef>,
    );
}

/// A snapshot of what is the same in all active threads of a wavefront.
///
/// In doubt the answer is "divergent": for a value that is newer than the snapshot, and for all
/// but constants if the host gave LLVM no target machine for the GPU.
pub struct Uniformity<'c> {
    /// Has every instruction, the uniform arguments, and the blocks with a uniform branch.
    is_uniform: ValueMap<'c, bool>,
    /// Each is a uniform value and a user that sees it as divergent.
    divergent_uses: HashSet<[Value<'c>; 2]>,
}

impl Host<'_> {
    pub fn uniformity<'c>(self, function: Function<'c>) -> Uniformity<'c> {
        self.reset_analyses(function);
        let (mut values, mut uses, mut branches) = (Vec::new(), Vec::new(), Vec::new());
        llvm!(gp_analyze_uniformity(
            self,
            function.raw(),
            List::new(&mut values),
            List::new(&mut uses),
            List::new(&mut branches)
        ));
        let uniform = (values.into_iter().map(Value::wrap))
            .chain(branches.into_iter().map(|block| Block::wrap(block).value()));
        let all = function.instructions().map(|instruction| (instruction.value(), false));
        Uniformity {
            is_uniform: ValueMap(all.chain(uniform.map(|value| (value, true))).collect()),
            divergent_uses: uses.into_iter().map(|pair| pair.map(Value::wrap)).collect(),
        }
    }
}

impl<'c> Uniformity<'c> {
    /// Whether `value` is uniform where it is defined.
    pub fn is_uniform(&self, value: Value<'c>) -> bool {
        value.is_constant() || self.is_uniform.get(value) == Some(&true)
    }

    /// Whether an operand is uniform where `user` reads it. A loop's counter can be uniform inside
    /// the loop and divergent after it, since threads leave in different iterations.
    pub fn is_uniform_operand(&self, user: Instruction<'c>, index: u32) -> bool {
        let operand = user.operand(index);
        self.is_uniform.get(user.value()).is_some()
            && self.is_uniform(operand)
            && !self.divergent_uses.contains(&[operand, user.value()])
    }

    /// Whether all threads that reach the end of `block` go to the same successor.
    pub fn has_uniform_branch(&self, block: Block<'c>) -> bool {
        self.is_uniform(block.value())
    }
}
