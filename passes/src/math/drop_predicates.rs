//! `gpu-drop-predicates`: a back end crashes on many `llvm.vp.*` intrinsics, and turns others into
//! ordinary operations only after the passes that would have lowered those. A lane that is masked
//! off yields poison, so an operation that cannot fault may as well compute it.
//!
//! ```llvm
//! %r = call <4 x float> @llvm.vp.frem.v4f32(<4 x float> %x, <4 x float> %y, <4 x i1> %mask, i32 %n)
//! ; becomes
//! %r = frem <4 x float> %x, %y
//! ```

use gpupasses_bridge::ir::Opcode;

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::plain_operation::PlainOperation;

register! {
    name: c"gpu-drop-predicates",
    summary: "Turn vector-predicated arithmetic into ordinary operations on every lane",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

const PREDICATED: &str = "llvm.vp.";

/// The operations, apart from floating-point arithmetic, whose predicated form some back end cannot
/// expand.
const BITWISE: &[&str] = &[
    "llvm.abs",
    "llvm.ctlz",
    "llvm.ctpop",
    "llvm.cttz",
    "llvm.fshl",
    "llvm.fshr",
    "llvm.is.fpclass",
    "llvm.sadd.sat",
    "llvm.ssub.sat",
    "llvm.uadd.sat",
    "llvm.usub.sat",
];

fn run(cx: &Cx) -> bool {
    cx.rewrite_intrinsics(
        |name| name.starts_with(PREDICATED),
        |call| ordinary_form(call.intrinsic()?.strip_prefix(PREDICATED)?),
        |call, ordinary| {
            let arguments = call.arguments();
            let [operands @ .., _mask, _length] = &arguments[..] else {
                unreachable!("each of these has a mask and a length")
            };
            ordinary.emit_for(cx.builder, call, operands)
        },
    )
}

fn ordinary_form(name: &str) -> Option<PlainOperation> {
    match name {
        "trunc" => Some(PlainOperation::Cast(Opcode::Trunc)),
        "roundtozero" => PlainOperation::named("trunc"),
        _ => {
            let bitwise = BITWISE.iter().find(|full| full.strip_prefix("llvm.") == Some(name));
            bitwise
                .map(|full| PlainOperation::Bitwise(full))
                .or_else(|| PlainOperation::named(name))
        }
    }
}
