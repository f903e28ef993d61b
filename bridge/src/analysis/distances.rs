use llvm_sys::prelude::LLVMValueRef;

use crate::host::Host;
use crate::ir::{Function, Owner, Value};

unsafe extern "C" {
    fn gp_analyze_distance(
        host: Host,
        function: LLVMValueRef,
        from: LLVMValueRef,
        to: LLVMValueRef,
        bytes: &mut i64,
    ) -> bool;
}

/// A pointer is compared with this many earlier ones at most, so that a request takes linear time.
const COMPARED: usize = 8;

impl Host<'_> {
    /// Sorts the pointers of each list into classes that are a constant number of bytes apart.
    /// Gives, for each pointer, the position in its list of the first of its class, and the bytes
    /// from that one. All pointers of a list must be available at one instruction.
    pub fn distances<'c>(
        self,
        function: Function<'c>,
        lists: &[Vec<Value<'c>>],
    ) -> Vec<Vec<(usize, i64)>> {
        self.reset_analyses(function);
        let owner = Owner::of(function.instructions().next().expect("a body").value());
        let classify = |pointers: &Vec<Value<'c>>| {
            let mut leaders: Vec<usize> = Vec::new();
            let locate = |(position, &pointer): (usize, &Value<'c>)| {
                owner.assert_can_use(pointer);
                let found = leaders.iter().rev().take(COMPARED).find_map(|&leader| {
                    let (from, mut bytes) = (pointers[leader].raw(), 0);
                    llvm!(gp_analyze_distance(
                        self,
                        function.raw(),
                        from,
                        pointer.raw(),
                        &mut bytes
                    ))
                    .then_some((leader, bytes))
                });
                found.unwrap_or_else(|| {
                    leaders.push(position);
                    (position, 0)
                })
            };
            pointers.iter().enumerate().map(locate).collect()
        };
        lists.iter().map(classify).collect()
    }
}
