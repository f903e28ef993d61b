//! Versions of the PTX ISA, and the first that has each construct other than an intrinsic.

use std::fmt;

use super::Target;

/// 81 is version 8.1, as in the feature `+ptx81`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PtxVersion(pub u32);

/// Words that together mark an instruction in inline assembly, and the version that it needs.
/// These are the ones that the passes write and that are newer than their first processor.
const INSTRUCTIONS: &[(&[&str], PtxVersion)] = &[
    (&["tanh.approx."], PtxVersion(70)),
    (&["ex2.approx.f16"], PtxVersion(70)),
    (&["atom.", ".cas.b16"], PtxVersion(63)),
    (&["atom.", ".b128"], PtxVersion::ATOMIC_128),
    (&["atom.", ".sys.", ".b128"], PtxVersion::SYSTEM_ATOMIC_128),
];

impl PtxVersion {
    pub const ALIAS: Self = Self(63);
    pub const DYNAMIC_STACK: Self = Self(73);
    pub const DEBUG_NAME_TABLES: Self = Self(75);
    pub const LARGE_PARAMETERS: Self = Self(81);
    pub const ATOMIC_128: Self = Self(83);
    pub const SYSTEM_ATOMIC_128: Self = Self(84);

    /// The highest that `features`, such as `+ptx80`, ask for.
    pub fn asked_by<'a>(features: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let version = |feature: &str| feature.trim().strip_prefix("+ptx")?.parse().ok().map(Self);
        features.into_iter().filter_map(version).max()
    }

    /// The first that has the processor `cpu`, if this LLVM knows it.
    pub fn first_with(cpu: &str) -> Option<Self> {
        super::Gpu::Nvptx.processor(cpu).map(|processor| Self(processor.default_setting))
    }

    /// The one that the back end writes for `target`.
    pub fn of(target: &Target) -> Option<Self> {
        Self::asked_by(target.features()).or_else(|| Self::first_with(&target.cpu))
    }

    /// The one that inline assembly is known to need.
    pub fn for_assembly(text: &str) -> Option<Self> {
        let is_written = |words: &[&str]| {
            text.split(';').any(|statement| words.iter().all(|word| statement.contains(word)))
        };
        INSTRUCTIONS
            .iter()
            .filter(|(words, _)| is_written(words))
            .map(|&(_, version)| version)
            .max()
    }

    pub fn feature(self) -> String {
        format!("+ptx{}", self.0)
    }
}

impl fmt::Display for PtxVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.0 / 10, self.0 % 10)
    }
}
