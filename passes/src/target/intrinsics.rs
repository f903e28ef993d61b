//! The general intrinsics that a back end lacks. Those of the math table say so in their rows.

use gpupasses_bridge::LLVM_MAJOR;
use gpupasses_bridge::ir::{Call, Value};

use super::NO_VERSION;
use crate::target::Gpu;

/// How the names of the strict floating-point intrinsics begin.
pub const CONSTRAINED: &str = "llvm.experimental.constrained.";
pub const ROUNDED_TRUNC: &str = "llvm.fptrunc.round";
/// How the names of the two markers of a stack slot's life begin.
pub const LIFETIME: &str = "llvm.lifetime.";

pub const STACK_SAVE: &str = "llvm.stacksave";
pub const STACK_RESTORE: &str = "llvm.stackrestore";

/// Whether `call` asks NVPTX about its target, which it answers before it selects instructions.
pub fn is_reflection(call: Call) -> bool {
    let names = ["__nvvm_reflect", "__nvvm_reflect_ocl", "llvm.nvvm.reflect"];
    call.callee().is_some_and(|callee| names.contains(&callee.name().as_str()))
}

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
    ("llvm.loop.decrement", NO_VERSION, NO_VERSION),
    ("llvm.loop.decrement.reg", NO_VERSION, NO_VERSION),
    ("llvm.memcpy.element.", NO_VERSION, NO_VERSION),
    ("llvm.memmove.element.", NO_VERSION, NO_VERSION),
    ("llvm.memset.element.", NO_VERSION, NO_VERSION),
    ("llvm.pcmarker", NO_VERSION, NO_VERSION),
    ("llvm.preserve.", NO_VERSION, NO_VERSION),
    ("llvm.ptrauth.", NO_VERSION, NO_VERSION),
    ("llvm.read_register", NO_VERSION, 18),
    ("llvm.read_volatile_register", NO_VERSION, 18),
    ("llvm.set.loop.iterations", NO_VERSION, NO_VERSION),
    ("llvm.sponentry", NO_VERSION, NO_VERSION),
    ("llvm.stackaddress", NO_VERSION, NO_VERSION),
    ("llvm.stackguard", NO_VERSION, NO_VERSION),
    ("llvm.stacksave", 20, 18),
    ("llvm.start.loop.iterations", NO_VERSION, NO_VERSION),
    ("llvm.swift.async.context.addr", NO_VERSION, NO_VERSION),
    ("llvm.test.", NO_VERSION, NO_VERSION),
    ("llvm.thread.pointer", NO_VERSION, NO_VERSION),
    ("llvm.vp.cttz.elts", NO_VERSION, NO_VERSION),
    ("llvm.vp.load.ff", NO_VERSION, NO_VERSION),
    ("llvm.vscale", NO_VERSION, NO_VERSION),
    ("llvm.write_register", NO_VERSION, 18),
];

const COLLECTOR: &str = "a GPU has no garbage collector, so lower it in the front end";
const TYPE_TESTS: &str = "link with LTO, or turn control-flow integrity off for GPU code";
const INSTRUMENTATION: &str = "turn profiling and sanitizers off for GPU code";

/// How the names of the intrinsics begin that must be gone before a GPU's back end runs, each with
/// what to do about them.
const LOWERED_EARLIER: &[(&str, &str)] = &[
    ("llvm.matrix.", "run lower-matrix-intrinsics first"),
    ("llvm.coro.", "run default<O0> first"),
    ("llvm.gcroot", COLLECTOR),
    ("llvm.experimental.gc.", COLLECTOR),
    ("llvm.experimental.stackmap", COLLECTOR),
    ("llvm.experimental.patchpoint", COLLECTOR),
    ("llvm.experimental.guard", "run lower-guard-intrinsic first"),
    ("llvm.allow.sanitize.", "run lower-allow-check first"),
    ("llvm.instrprof.", INSTRUMENTATION),
    ("llvm.asan.", INSTRUMENTATION),
    ("llvm.hwasan.", INSTRUMENTATION),
    ("llvm.type.checked.load", TYPE_TESTS),
];

/// What to do about `call`, if it is of an intrinsic that no GPU's back end compiles.
pub fn how_to_lower(call: Call) -> Option<&'static str> {
    let intrinsic = call.intrinsic()?;
    if matches!(intrinsic, "llvm.type.test" | "llvm.public.type.test") {
        // Assumptions are dropped with what only they use. From LLVM 21 any other test is true.
        let is_assumed = |user: Value| {
            user.as_instruction().and_then(|each| each.intrinsic()) == Some("llvm.assume")
        };
        let is_kept = !call.value().users().into_iter().all(is_assumed);
        return (is_kept && LLVM_MAJOR < 21).then_some(TYPE_TESTS);
    }
    LOWERED_EARLIER
        .iter()
        .find(|(start, _)| intrinsic.starts_with(start))
        .map(|&(_, advice)| advice)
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
