//! `amdgpu-fix-realtime`: GFX11 dropped `s_memrealtime`, and reads the same counter by a message.
//! The allocator of an older ockl, such as Debian 12's, uses it on every processor, and the back
//! end then crashes.
//!
//! ```llvm
//! %time = call i64 @llvm.amdgcn.s.memrealtime()
//! ; becomes
//! %time = call i64 @llvm.amdgcn.s.sendmsg.rtn.i64(i32 131)
//! ```

use crate::emit::Int;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;

register! {
    name: c"amdgpu-fix-realtime",
    summary: "Read the real-time counter by a message, on processors that lack s_memrealtime",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

const MSG_RTN_GET_REALTIME: i128 = 131;

fn run(cx: &Cx) -> bool {
    cx.gpu == Gpu::Amdgpu
        && cx.rewrite_intrinsics(
            |name| name == "llvm.amdgcn.s.memrealtime",
            |call| (cx.target(call.function()).generation() >= 11).then_some(()),
            |call, ()| {
                let message = Int::constant(cx.builder, 32, MSG_RTN_GET_REALTIME).value;
                cx.builder.intrinsic("llvm.amdgcn.s.sendmsg.rtn", &[call.ty()], &[message])
            },
        )
}
