//! What LLVM knows about processors.

use crate::ffi::Text;

unsafe extern "C" {
    fn gp_amd_processor(name: Text, out: &mut AmdProcessor) -> bool;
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
