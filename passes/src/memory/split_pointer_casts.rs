//! `gpu-split-pointer-casts`: the back ends cannot cast a vector of pointers to another address
//! space ([`Fault::VectorSpaceCast`]). They can cast each lane.
//!
//! ```llvm
//! %r = addrspacecast <2 x ptr addrspace(3)> %v to <2 x ptr>
//! ; becomes
//! %0 = extractelement <2 x ptr addrspace(3)> %v, i32 0
//! %1 = addrspacecast ptr addrspace(3) %0 to ptr
//! ...
//! ```

use gpupasses_bridge::ir::Opcode;

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;

register! {
    name: c"gpu-split-pointer-casts",
    summary: "Cast a vector of pointers lane by lane, where the back end cannot cast it whole",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.gpu.has(Fault::VectorSpaceCast)
        && cx.rewrite(
            |cast| (cast.is(Opcode::AddrSpaceCast) && cast.ty().lanes().is_some()).then_some(()),
            |cast, ()| {
                let (builder, to) = (cx.builder, cast.ty().scalar());
                let one = |lane: &[_]| vec![builder.cast(Opcode::AddrSpaceCast, lane[0], to)];
                builder.each_lane(cast.ty().lanes(), &[cast.operand(0)], one)[0]
            },
        )
}
