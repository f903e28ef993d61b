//! The general intrinsics that a back end lacks. Those of the math table say so in their rows.

use gpupasses_bridge::LLVM_MAJOR;

use super::NO_VERSION;
use crate::target::Gpu;

/// How the names of the strict floating-point intrinsics begin.
pub const CONSTRAINED: &str = "llvm.experimental.constrained.";
/// How the names of the two markers of a stack slot's life begin.
pub const LIFETIME: &str = "llvm.lifetime.";

/// An intrinsic, and the first LLVM in which NVPTX and in which AMDGPU compiles it.
type Row = (&'static str, u32, u32);

/// Those that touch the floating-point environment, which only AMDGPU has.
const ENVIRONMENT: &[Row] = &[
    ("llvm.set.rounding", NO_VERSION, 19),
    ("llvm.get.fpenv", NO_VERSION, 19),
    ("llvm.set.fpenv", NO_VERSION, 19),
    ("llvm.reset.fpenv", NO_VERSION, NO_VERSION),
    ("llvm.get.fpmode", NO_VERSION, 18),
    ("llvm.set.fpmode", NO_VERSION, NO_VERSION),
    ("llvm.reset.fpmode", NO_VERSION, NO_VERSION),
    ("llvm.amdgcn.s.setreg", NO_VERSION, 18),
];

const OTHERS: &[Row] = &[
    ("llvm.addressofreturnaddress", NO_VERSION, NO_VERSION),
    ("llvm.clear_cache", NO_VERSION, NO_VERSION),
    ("llvm.frameaddress", 18, NO_VERSION),
    ("llvm.sponentry", NO_VERSION, NO_VERSION),
    ("llvm.stacksave", 20, 18),
    ("llvm.thread.pointer", NO_VERSION, NO_VERSION),
    ("llvm.vscale", NO_VERSION, NO_VERSION),
];

pub fn touches_environment(intrinsic: &str) -> bool {
    ENVIRONMENT.iter().any(|&(name, ..)| name == intrinsic)
}

impl Gpu {
    /// Whether this back end cannot compile `intrinsic`, in the LLVM that the plugin was built for.
    pub fn lacks(self, intrinsic: &str) -> bool {
        ENVIRONMENT.iter().chain(OTHERS).any(|&(name, nvptx, amdgpu)| {
            name == intrinsic && LLVM_MAJOR < if self == Self::Nvptx { nvptx } else { amdgpu }
        })
    }
}
