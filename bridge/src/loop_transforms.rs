//! Unrolling and unswitching of the loops that a pass has chosen. Both first put all loops of the
//! function into canonical form, and may erase anything in it.

use llvm_sys::prelude::{LLVMBasicBlockRef, LLVMValueRef};

use crate::host::Host;
use crate::ir::{Block, Function, Instruction, Opcode};

unsafe extern "C" {
    fn gp_loops_unroll(host: Host, function: LLVMValueRef, loops: *mut RawUnrolling, count: usize);
    fn gp_loops_unswitch(
        host: Host,
        function: LLVMValueRef,
        loops: *mut RawUnswitching,
        count: usize,
    );
}

/// How to unroll an innermost loop.
#[derive(Clone, Copy)]
pub struct Unrolling<'c> {
    pub header: Block<'c>,
    /// The copies of the body. With as many as the trip count, no loop is left.
    pub count: u32,
    /// Whether the iterations that are left over get copies too, instead of a loop.
    pub unrolls_remainder: bool,
}

/// `Unrolling` in loop_transforms.cpp.
#[repr(C)]
struct RawUnrolling {
    header: LLVMBasicBlockRef,
    count: u32,
    unrolls_remainder: bool,
    is_done: bool,
}

/// `Unswitching` in loop_transforms.cpp.
#[repr(C)]
struct RawUnswitching {
    header: LLVMBasicBlockRef,
    choice: LLVMValueRef,
    is_done: bool,
}

impl Host<'_> {
    /// Says for each loop whether LLVM could unroll it. What is left of a loop is marked so that
    /// neither LLVM nor `ptxas` unrolls it again.
    pub fn unroll<'c>(self, function: Function<'c>, loops: &[Unrolling<'c>]) -> Vec<bool> {
        let request = |&Unrolling { header, count, unrolls_remainder }: &Unrolling<'c>| {
            assert!(header.function() == function, "the loop is in another function");
            assert!(count > 0, "a loop needs at least one copy");
            RawUnrolling { header: header.raw(), count, unrolls_remainder, is_done: false }
        };
        let mut requests: Vec<_> = loops.iter().map(request).collect();
        let function = function.raw_with_body_watched();
        // SAFETY: the body is complete, and watched.
        unsafe { gp_loops_unroll(self, function, requests.as_mut_ptr(), requests.len()) };
        requests.iter().map(|request| request.is_done).collect()
    }

    /// Gives each loop one version for each value of the condition of a branch or `select` in it,
    /// and says for each whether that was possible. No loop may contain another.
    pub fn unswitch<'c>(
        self,
        function: Function<'c>,
        loops: &[(Block<'c>, Instruction<'c>)],
    ) -> Vec<bool> {
        let request = |&(header, choice): &(Block<'c>, Instruction<'c>)| {
            let is_own = header.function() == function && choice.function() == function;
            assert!(is_own, "the loop is in another function");
            let has_condition = choice.is(Opcode::Select) || choice.branch_condition().is_some();
            assert!(has_condition, "{} has no condition", choice.value());
            RawUnswitching { header: header.raw(), choice: choice.raw(), is_done: false }
        };
        let mut requests: Vec<_> = loops.iter().map(request).collect();
        let function = function.raw_with_body_watched();
        // SAFETY: the body is complete, and watched.
        unsafe { gp_loops_unswitch(self, function, requests.as_mut_ptr(), requests.len()) };
        requests.iter().map(|request| request.is_done).collect()
    }
}
