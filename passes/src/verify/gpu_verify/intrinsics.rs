//! Intrinsics that a back end cannot compile.

use gpupasses_bridge::LLVM_MAJOR;
use gpupasses_bridge::ir::Function;

use crate::framework::context::Cx;
use crate::target::Gpu;

/// The prefixes of a back end's own intrinsics.
fn own_prefixes(gpu: Gpu) -> &'static [&'static str] {
    match gpu {
        Gpu::Nvptx => &["llvm.nvvm."],
        Gpu::Amdgpu => &["llvm.amdgcn.", "llvm.r600."],
    }
}

pub fn problem<'c>(cx: &Cx<'c>, callee: Function<'c>) -> Option<String> {
    let (gpu, shown) = (cx.gpu, callee.value());
    let Some(name) = callee.intrinsic() else {
        return Some(format!(
            "calls {shown}, which is no intrinsic of LLVM {LLVM_MAJOR}; check its name, or pass no-verify if a newer back end follows"
        ));
    };
    if callee.is_target_intrinsic() && !own_prefixes(gpu).iter().any(|own| name.starts_with(own)) {
        return Some(format!(
            "calls {shown}, an intrinsic of another target; use one that {gpu} has"
        ));
    }
    gpu.lacks(name)
        .then(|| format!("calls {shown}, which {gpu} does not implement; keep it out of GPU code"))
}
