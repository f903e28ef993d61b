//! `nvptx-sync-warp-operations`: from `sm_70` and PTX 6.4 on, `shfl` and `vote` exist only with
//! `.sync` and a mask of the lanes that take part. The old forms ran on the lanes that were active,
//! so that is the mask which they get.
//!
//! ```llvm
//! %r = call i32 @llvm.nvvm.shfl.down.i32(i32 %x, i32 1, i32 31)
//! ; becomes
//! %0 = call i32 asm sideeffect "activemask.b32 $0;", "=r"() convergent
//! %r = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 %0, i32 %x, i32 1, i32 31)
//! ```

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::ptx_version::PtxVersion;
use crate::target::{Gpu, Target};

register! {
    name: c"nvptx-sync-warp-operations",
    summary: "Give shuffles and votes the mask of the active lanes, where PTX requires one",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

const FIRST_SM_THAT_NEEDS_SYNC: u32 = 70;
const FIRST_PTX_THAT_NEEDS_SYNC: PtxVersion = PtxVersion(64);
/// The first architecture whose lowest PTX version has `activemask`, which came with 6.2.
const FIRST_SM_WITH_ACTIVEMASK: u32 = 75;

fn run(cx: &Cx) -> bool {
    cx.gpu == Gpu::Nvptx
        && cx.rewrite_intrinsics(
            |name| with_sync(name).is_some(),
            |call| {
                with_sync(call.intrinsic()?)
                    .filter(|_| needs_sync(&cx.compiled_target(call.function())))
            },
            |call, name| {
                // LLVM 18 has no intrinsic for it.
                let word = cx.module.context().int(32);
                let mask = cx.builder.assembly_with_effects(word, "activemask.b32 $0;", "=r", &[]);
                mask.add_flag("convergent");
                let arguments = [vec![mask.value()], call.arguments()].concat();
                cx.builder.intrinsic(&name, &[], &arguments)
            },
        )
}

/// The `.sync` form of a shuffle or a vote that lacks it.
fn with_sync(intrinsic: &str) -> Option<String> {
    let (family, mode) = intrinsic.strip_prefix("llvm.nvvm.")?.split_once('.')?;
    match family {
        "shfl" if !mode.contains("sync") => Some(format!("llvm.nvvm.shfl.sync.{mode}")),
        "vote" if !mode.contains("sync") => Some(format!("llvm.nvvm.vote.{mode}.sync")),
        _ => None,
    }
}

fn needs_sync(target: &Target) -> bool {
    target.sm() >= FIRST_SM_WITH_ACTIVEMASK
        || (target.sm() >= FIRST_SM_THAT_NEEDS_SYNC
            && PtxVersion::of(target) >= Some(FIRST_PTX_THAT_NEEDS_SYNC))
}
