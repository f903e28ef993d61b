//! What LLVM knows about processors.

use std::collections::HashSet;

use crate::ffi::{Sink, Text};

unsafe extern "C" {
    fn gp_amd_processor(name: Text, out: &mut AmdProcessor) -> bool;
    fn gp_amd_features(processor: Text, changes: Text, out: Sink);
}

/// `AmdProcessor` in target.cpp.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct AmdProcessor {
    pub major: u32,
    pub minor: u32,
    pub stepping: u32,
    pub defaults_to_wave32: bool,
}

impl AmdProcessor {
    /// The processor called `name`, such as `gfx90a`, if this LLVM knows it.
    pub fn named(name: &str) -> Option<Self> {
        let mut processor = Self::default();
        llvm!(gp_amd_processor(Text::new(name), &mut processor)).then_some(processor)
    }
}

/// Every feature that is on in `processor` after `changes` such as `+dpp`, implied ones included.
/// Empty if LLVM does not know the processor, or the process has not initialized AMDGPU.
pub fn amd_features(processor: &str, changes: &[&str]) -> HashSet<String> {
    let (changes, mut names) = (changes.join(","), String::new());
    if AmdProcessor::named(processor).is_some() {
        llvm!(gp_amd_features(Text::new(processor), Text::new(&changes), Sink::new(&mut names)));
    }
    names.lines().map(str::to_owned).collect()
}
