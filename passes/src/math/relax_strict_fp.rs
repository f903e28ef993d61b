//! `gpu-relax-strict-fp`: the back ends cannot select most constrained intrinsics. A kernel
//! starts out rounding to nearest and never traps, so unless something touches the
//! floating-point environment they mean what the ordinary operations mean, and become those.
//!
//! ```llvm
//! %r = call float @llvm.experimental.constrained.fdiv.f32(float %x, float %y,
//!          metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
//! ; becomes
//! %r = fdiv float %x, %y
//! ```
//!
//! Only AMDGPU has a floating-point environment. Code that may depend on it stays strict, and is
//! refused where the back end cannot compile that.

use gpupasses_bridge::ir::{Call, FloatKind, FloatPredicate, Function, Value};

use crate::analysis::liveness::reachable_blocks;
use crate::framework::context::Cx;
use crate::framework::options::NO_VERIFY;
use crate::framework::registry::register;
use crate::lowering::plain_operation::PlainOperation;
use crate::target::Gpu;
use crate::target::intrinsics::{CONSTRAINED, touches_environment};

register! {
    name: c"gpu-relax-strict-fp",
    summary: "Turn constrained floating-point intrinsics into ordinary operations",
    parameters: &[NO_VERIFY],
    scope: Module,
    required: true,
    run,
}

const STRICT: &str = "strictfp";
const DEFAULT_ROUNDINGS: [&str; 2] = ["round.tonearest", "round.dynamic"];

/// The operations that round and that AMDGPU compiles in their strict form, except on `bfloat`.
const STRICT_ON_AMDGPU: [&str; 5] = ["fadd", "fsub", "fmul", "fma", "fmuladd"];

fn run(cx: &Cx) -> bool {
    let environment_calls = environment_calls(cx);
    for &call in &environment_calls {
        if let Some(name) = call.intrinsic().filter(|name| cx.gpu.lacks(name)) {
            cx.refuse_unless_waived(
                call,
                format!("{} cannot compile {name}; {}", cx.gpu, advice(cx.gpu)),
            );
        }
    }
    let may_change_mode = !environment_calls.is_empty();

    let mut changed = cx.rewrite_intrinsics(
        |name| name.starts_with(CONSTRAINED),
        |call| plan(cx, call, may_change_mode),
        |call, ordinary| {
            let mut operands = call.arguments();
            operands.retain(|operand| operand.as_metadata_text().is_none());
            ordinary.emit_for(cx.builder, call, &operands)
        },
    );
    // Inlining into a strict function would make the library's operations constrained again.
    for function in cx.functions().into_iter().filter(|function| function.has_flag(STRICT)) {
        if !needs_strictness(function) {
            function.remove_flag(STRICT);
            function.calls().for_each(|call| call.remove_flag(STRICT));
            changed = true;
        }
    }
    changed
}

fn advice(gpu: Gpu) -> &'static str {
    match gpu {
        Gpu::Nvptx => "round to nearest, or name the rounding as in llvm.nvvm.add.rz.f",
        Gpu::Amdgpu => "round to nearest, and leave the floating-point environment alone",
    }
}

fn is_environment_call(call: Call) -> bool {
    call.intrinsic().is_some_and(touches_environment)
}

fn environment_calls<'c>(cx: &Cx<'c>) -> Vec<Call<'c>> {
    if !cx.may_call(touches_environment) {
        return Vec::new();
    }
    let blocks = cx.functions().into_iter().flat_map(reachable_blocks);
    let calls = blocks.flat_map(|block| block.instructions()).filter_map(|each| each.as_call());
    calls.filter(|&call| is_environment_call(call)).collect()
}

/// `fadd` for `llvm.experimental.constrained.fadd`.
fn constrained_name(call: Call) -> Option<&'static str> {
    call.intrinsic()?.strip_prefix(CONSTRAINED)
}

fn needs_strictness(function: Function) -> bool {
    function.calls().any(|call| constrained_name(call).is_some() || is_environment_call(call))
}

fn plan<'c>(cx: &Cx<'c>, call: Call<'c>, may_change_mode: bool) -> Option<PlainOperation> {
    let name = constrained_name(call)?;
    let texts: Vec<_> = call.arguments().into_iter().filter_map(Value::as_metadata_text).collect();
    let has_environment = cx.gpu == Gpu::Amdgpu;
    let unusual_rounding = texts.iter().find(|text| {
        text.starts_with("round.")
            && (!DEFAULT_ROUNDINGS.contains(&text.as_str())
                || (has_environment && may_change_mode && *text == "round.dynamic"))
    });
    let compiles_strictly = has_environment
        && STRICT_ON_AMDGPU.contains(&name)
        && call.ty().float_kind().is_some_and(|kind| kind != FloatKind::BFloat);
    if compiles_strictly && (may_change_mode || unusual_rounding.is_some()) {
        return None;
    }
    if let Some(rounding) = unusual_rounding {
        let (gpu, advice) = (cx.gpu, advice(cx.gpu));
        cx.refuse_unless_waived(
            call,
            format!("{gpu} cannot compile {CONSTRAINED}{name} with {rounding}; {advice}"),
        );
        return None;
    }
    let ordinary = match name {
        "fcmp" | "fcmps" => {
            texts.first().and_then(|how| FloatPredicate::named(how)).map(PlainOperation::Compare)
        }
        _ => PlainOperation::named(name),
    };
    if ordinary.is_none() {
        cx.refuse_unless_waived(
            call,
            format!("{CONSTRAINED}{name} is not supported; use its unconstrained form"),
        );
    }
    ordinary
}
