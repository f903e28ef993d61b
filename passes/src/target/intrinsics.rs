//! The general intrinsics that a back end lacks. Those of the math table say so in their rows.

use gpupasses_bridge::LLVM_MAJOR;

use super::NO_VERSION;
use crate::target::Gpu;

/// How the names of the strict floating-point intrinsics begin.
pub const CONSTRAINED: &str = "llvm.experimental.constrained.";
pub const ROUNDED_TRUNC: &str = "llvm.fptrunc.round";
/// How the names of the two markers of a stack slot's life begin.
pub const LIFETIME: &str = "llvm.lifetime.";

pub const STACK_SAVE: &str = "llvm.stacksave";
pub const STACK_RESTORE: &str = "llvm.stackrestore";

/// Whether `name` is one of NVPTX's own arithmetic operations or rounding conversions.
pub fn is_nvvm_arithmetic(name: &str) -> bool {
    const STEMS: &[&str] = &[
        "add.",
        "mul.",
        "fma.",
        "div.",
        "rcp.",
        "sqrt.",
        "rsqrt.",
        "ex2.",
        "lg2.",
        "sin.",
        "cos.",
        "fmin.",
        "fmax.",
        "floor.",
        "ceil.",
        "trunc.",
        "round.",
        "saturate.",
        "f2",
        "ff2",
        "d2f.",
        "d2i.r",
        "d2ll.",
        "d2u",
    ];
    let operation = name.strip_prefix("llvm.nvvm.");
    operation.is_some_and(|operation| STEMS.iter().any(|stem| operation.starts_with(stem)))
}

/// An intrinsic or, ending in a dot, a family of them; and the first LLVM in which NVPTX and in
/// which AMDGPU compiles it.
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
    ("llvm.adjust.trampoline", NO_VERSION, NO_VERSION),
    ("llvm.clear_cache", NO_VERSION, NO_VERSION),
    ("llvm.eh.dwarf.cfa", 18, NO_VERSION),
    ("llvm.eh.recoverfp", NO_VERSION, NO_VERSION),
    ("llvm.eh.sjlj.lsda", NO_VERSION, NO_VERSION),
    ("llvm.eh.sjlj.setup.dispatch", NO_VERSION, NO_VERSION),
    ("llvm.experimental.vp.reverse", NO_VERSION, NO_VERSION),
    ("llvm.experimental.vp.splice", NO_VERSION, NO_VERSION),
    ("llvm.experimental.vp.strided.", NO_VERSION, NO_VERSION),
    ("llvm.frameaddress", 18, NO_VERSION),
    ("llvm.init.trampoline", NO_VERSION, NO_VERSION),
    ("llvm.localaddress", NO_VERSION, NO_VERSION),
    ("llvm.memcpy.element.", NO_VERSION, NO_VERSION),
    ("llvm.memmove.element.", NO_VERSION, NO_VERSION),
    ("llvm.memset.element.", NO_VERSION, NO_VERSION),
    ("llvm.pcmarker", NO_VERSION, NO_VERSION),
    ("llvm.ptrauth.", NO_VERSION, NO_VERSION),
    ("llvm.read_register", NO_VERSION, 18),
    ("llvm.read_volatile_register", NO_VERSION, 18),
    ("llvm.sponentry", NO_VERSION, NO_VERSION),
    ("llvm.stackaddress", NO_VERSION, NO_VERSION),
    ("llvm.stackguard", NO_VERSION, NO_VERSION),
    ("llvm.stacksave", 20, 18),
    ("llvm.swift.async.context.addr", NO_VERSION, NO_VERSION),
    ("llvm.thread.pointer", NO_VERSION, NO_VERSION),
    ("llvm.vp.cttz.elts", NO_VERSION, NO_VERSION),
    ("llvm.vscale", NO_VERSION, NO_VERSION),
    ("llvm.write_register", NO_VERSION, 18),
];

/// The pass of LLVM's that must lower `intrinsic`, if it is one that no back end sees.
pub fn lowering_pass(intrinsic: &str) -> Option<&'static str> {
    let families = [("llvm.matrix.", "lower-matrix-intrinsics"), ("llvm.coro.", "default<O0>")];
    families.into_iter().find(|(family, _)| intrinsic.starts_with(family)).map(|(_, pass)| pass)
}

pub fn touches_environment(intrinsic: &str) -> bool {
    ENVIRONMENT.iter().any(|&(name, ..)| name == intrinsic)
}

impl Gpu {
    /// Whether this back end cannot compile `intrinsic`, in the LLVM that the plugin was built for.
    pub fn lacks(self, intrinsic: &str) -> bool {
        ENVIRONMENT.iter().chain(OTHERS).any(|&(name, nvptx, amdgpu)| {
            let is_meant =
                name == intrinsic || (name.ends_with('.') && intrinsic.starts_with(name));
            is_meant && LLVM_MAJOR < if self == Self::Nvptx { nvptx } else { amdgpu }
        })
    }
}
