//! The functions that AMDGPU deletes, without a word, because their processor lacks one of their
//! features. A call of one then jumps to null.

use std::collections::HashMap;

use gpupasses_bridge::ir::{Function, Module};
use gpupasses_bridge::target::amd_features;

use super::{Gpu, Target, WaveSize};

/// The features that the back end checks, apart from the wave size. It accepts any other.
const CHECKED: [&str; 18] = [
    "16-bit-insts",
    "dot1-insts",
    "dot2-insts",
    "dot3-insts",
    "dot4-insts",
    "dot5-insts",
    "dot6-insts",
    "dot7-insts",
    "dot8-insts",
    "dpp",
    "extended-image-insts",
    "gfx8-insts",
    "gfx9-insts",
    "gfx10-insts",
    "gfx11-insts",
    "gws",
    "s-memrealtime",
    "s-memtime-inst",
];

/// The feature of the processors that have no wave64. LLVM 21 compiles such a function anyway, to
/// code that they cannot run.
const WAVE32_ONLY: &str = "gfx1250-insts";

/// Each function of an AMDGPU module that needs a feature which its processor lacks, with that
/// feature.
pub fn incompatible_functions(module: Module<'_>) -> Vec<(Function<'_>, &'static str)> {
    if Gpu::of(module) != Some(Gpu::Amdgpu) {
        return Vec::new();
    }
    let mut known = HashMap::new();
    let with_feature = |function| {
        let target = Target::of(Gpu::Amdgpu, function);
        Some((function, (*known.entry(target).or_insert_with_key(lacking_feature))?))
    };
    module.definitions().into_iter().filter_map(with_feature).collect()
}

fn lacking_feature(target: &Target) -> Option<&'static str> {
    let processor = target.amd_processor()?;
    let written: Vec<_> = target.features().collect();
    let (own, wanted) = (amd_features(&target.cpu, &[]), amd_features(&target.cpu, &written));
    let sizes = [
        (WaveSize::Wave32.feature(), processor.defaults_to_wave32),
        (WaveSize::Wave64.feature(), !wanted.contains(WAVE32_ONLY)),
    ];
    let mut checks = sizes.into_iter().chain(CHECKED.map(|name| (name, own.contains(name))));
    checks.find(|&(name, is_there)| !is_there && wanted.contains(name)).map(|(name, _)| name)
}
