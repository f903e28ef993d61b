//! `gpu-drop-predicates`: a back end crashes on many `llvm.vp.*` intrinsics, and turns others into
//! ordinary operations only after the passes that would have lowered those. A lane that is masked
//! off yields poison, so an operation that cannot fault may as well compute it.
//!
//! ```llvm
//! %r = call <4 x float> @llvm.vp.frem.v4f32(<4 x float> %x, <4 x float> %y, <4 x i1> %mask, i32 %n)
//! ; becomes
//! %r = frem <4 x float> %x, %y
//! ```

use gpupasses_bridge::ir::{Builder, Call, Opcode, Value};

use crate::emit::Int;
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
const SPLAT: &str = "llvm.experimental.vp.splat";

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

enum Form {
    Plain(PlainOperation),
    /// The divisor of a lane that is masked off becomes 1.
    Division(Opcode),
    Select,
    /// Unlike the others, it defines the lanes past its length.
    Merge,
    Splat,
}

fn run(cx: &Cx) -> bool {
    cx.rewrite_intrinsics(
        |name| name.starts_with(PREDICATED) || name == SPLAT,
        form,
        |call, form| emit(cx.builder, call, form),
    )
}

fn form(call: Call) -> Option<Form> {
    let (name, is_fixed) = (call.intrinsic()?, call.ty().lanes().is_some());
    // The back end expands a narrower division itself, to one that it can compile.
    let is_wide = is_fixed && call.ty().int_bits() > Some(64);
    Some(match name.strip_prefix(PREDICATED).unwrap_or(name) {
        "udiv" if is_wide => Form::Division(Opcode::UDiv),
        "sdiv" if is_wide => Form::Division(Opcode::SDiv),
        "urem" if is_wide => Form::Division(Opcode::URem),
        "srem" if is_wide => Form::Division(Opcode::SRem),
        "select" => Form::Select,
        "merge" if is_fixed => Form::Merge,
        SPLAT if is_fixed => Form::Splat,
        other => Form::Plain(ordinary_form(other)?),
    })
}

fn emit<'c>(builder: Builder<'c>, call: Call<'c>, form: Form) -> Value<'c> {
    let (ty, arguments) = (call.ty(), call.arguments());
    let select = |condition| {
        builder
            .with_flags(call.fast_math(), || builder.select(condition, arguments[1], arguments[2]))
    };
    match form {
        // Each of these ends with a mask and a length.
        Form::Plain(plain) => plain.emit_for(builder, call, &arguments[..arguments.len() - 2]),
        Form::Division(opcode) => {
            let is_enabled = enabled_lanes(builder, arguments[2], arguments[3]);
            builder.binary(
                opcode,
                arguments[0],
                builder.select(is_enabled, arguments[1], ty.const_int(1)),
            )
        }
        Form::Select => select(arguments[0]),
        Form::Merge => select(enabled_lanes(builder, arguments[0], arguments[3])),
        Form::Splat => {
            builder.vector(&vec![arguments[0]; ty.lanes().expect("a fixed length") as usize])
        }
    }
}

/// The lanes of `mask` below `length`. The others are false, even where the mask is poison.
fn enabled_lanes<'c>(builder: Builder<'c>, mask: Value<'c>, length: Value<'c>) -> Value<'c> {
    let lanes = 0..mask.ty().lanes().expect("a fixed length");
    let is_within: Vec<_> = lanes.map(|lane| Int::new(builder, length).ugt(lane).value).collect();
    builder.select(builder.vector(&is_within), mask, mask.ty().zero())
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
