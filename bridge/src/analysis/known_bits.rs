use llvm_sys::prelude::LLVMValueRef;

use crate::host::Host;
use crate::ir::{Function, Instruction, Owner, Value};

unsafe extern "C" {
    fn gp_analyze_known_bits(
        host: Host,
        value: LLVMValueRef,
        at: LLVMValueRef,
        out: &mut KnownBits,
    ) -> bool;
}

/// What is known of an integer or a pointer, or of every lane of a vector of them: `Bits` in
/// analysis.cpp.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KnownBits {
    /// Which of the low 64 bits are known to be 0.
    pub zeros: u64,
    /// Which of the low 64 bits are known to be 1.
    pub ones: u64,
    /// How many bits at the top are known to be 0, at any width.
    pub leading_zeros: u32,
    /// How many bits at the top are known to equal the sign bit, itself included.
    pub sign_bits: u32,
}

impl Host<'_> {
    /// The known bits of each value where its instruction runs, so that an `llvm.assume` before
    /// that instruction counts. None for a value of another type.
    pub fn known_bits<'c>(
        self,
        function: Function<'c>,
        queries: &[(Value<'c>, Instruction<'c>)],
    ) -> Vec<Option<KnownBits>> {
        self.reset_analyses(function);
        let answer = |&(value, at): &(Value<'c>, Instruction<'c>)| {
            assert!(at.function() == function, "the instruction is in another function");
            Owner::of(at.value()).assert_can_use(value);
            let mut bits = KnownBits::default();
            llvm!(gp_analyze_known_bits(self, value.raw(), at.raw(), &mut bits)).then_some(bits)
        };
        queries.iter().map(answer).collect()
    }
}
