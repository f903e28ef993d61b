//! LLVM's analyses of a function, copied out as plain Rust data.
//!
//! The pass manager cannot know what a running pass has changed. So each request drops the cached
//! results for the function, has LLVM compute them afresh, and returns a snapshot that refers to
//! none of them. A snapshot describes the function as it was; after a change, ask again.
//!
//! A request takes time in proportion to the function. Make one for each function, not one for
//! each instruction.

mod distances;
mod dominators;
mod known_bits;
mod loop_id;
mod loops;
mod uniformity;

use std::collections::HashMap;

pub use dominators::Dominators;
pub use known_bits::KnownBits;
pub use loop_id::LoopId;
pub use loops::{Loop, Loops};
pub use uniformity::Uniformity;

use llvm_sys::prelude::LLVMValueRef;

use crate::ffi::List;
use crate::host::Host;
use crate::ir::{Function, Value};

unsafe extern "C" {
    fn gp_analyses_reset(host: Host, function: LLVMValueRef) -> bool;
}

impl Host<'_> {
    /// Drops the cached analyses of `function`, and panics if they cannot be computed.
    fn reset_analyses(self, function: Function) {
        let is_complete = llvm!(gp_analyses_reset(self, function.raw()));
        assert!(is_complete, "an analysis needs a body whose blocks and phis are complete");
    }
}

/// Facts about values. A new value at the address of an erased one does not inherit its entry.
struct ValueMap<'c, T>(HashMap<Value<'c>, T>);

impl<'c, T> ValueMap<'c, T> {
    fn get(&self, value: Value<'c>) -> Option<&T> {
        let (key, fact) = self.0.get_key_value(&value)?;
        key.is_alive().then_some(fact)
    }
}
