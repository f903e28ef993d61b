//! `gpu-fix-call-types`: two modules may declare one function with different types of the same size,
//! such as `i64` and `{ i64 }`. On a CPU the call then works. `ptxas` rejects it, and AMDGPU puts the
//! value in other registers than the callee reads. The call gets its callee's type, and each value
//! keeps its bytes.
//!
//! ```llvm
//! define float @f(ptr %p)
//! %r = call i32 @f(i64 %address)
//! ; becomes
//! %0 = inttoptr i64 %address to ptr
//! %1 = call float @f(ptr %0)
//! %r = bitcast float %1 to i32
//! ```

use std::cmp::max_by_key;

use gpupasses_bridge::ir::{Call, Function, SignaturePart, Type, TypeKind, Value};

use crate::analysis::graph::distinct;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;

register! {
    name: c"gpu-fix-call-types",
    summary: "Give a call the type of its callee, where the two differ but are as large",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for callee in cx.module.functions() {
        // A declaration may be the one that is wrong, so the call's type is kept if it can be.
        let has_last_word = !callee.is_declaration() || cx.gpu.has(Fault::MismatchedCall);
        if !has_last_word || callee.intrinsic().is_some() || callee.signature().is_variadic() {
            continue;
        }
        let mut calls: Vec<_> = callee.users().into_iter().filter_map(Value::as_call).collect();
        calls.retain(|&call| {
            call.signature() != callee.signature() && can_convert(cx, call, callee)
        });
        for old in distinct(calls) {
            let old = old.without_unwinding();
            cx.replace(*old, cx.builder.before(*old, || converted_call(cx, old, callee)));
            changed = true;
        }
    }
    changed
}

fn can_convert<'c>(cx: &Cx<'c>, call: Call<'c>, callee: Function<'c>) -> bool {
    let size = |ty: Type<'c>| ty.has_fixed_size().then(|| cx.module.size_of(ty));
    let is_as_large = |one, other| size(one).is_some() && size(one) == size(other);
    let (arguments, parameters) = (call.arguments(), callee.parameters());
    let can_pass = |index: u32| {
        let [given, wanted] = [&arguments, &parameters].map(|all| all[index as usize].ty());
        match (call.by_value_type(index), callee.by_value_type(index)) {
            (None, None) => is_as_large(given, wanted),
            (Some(one), Some(other)) => given == wanted && is_as_large(one, other),
            _ => false,
        }
    };
    call.called_value() == callee.value()
        && !call.is_must_tail()
        && (call.ty().kind() == TypeKind::Void || is_as_large(call.ty(), callee.result_type()))
        && arguments.len() == parameters.len()
        && (0..parameters.len() as u32).all(can_pass)
}

fn converted_call<'c>(cx: &Cx<'c>, old: Call<'c>, callee: Function<'c>) -> Value<'c> {
    let wanted = callee.signature().parts();
    let pairs = old.arguments().into_iter().zip(&wanted[1..]);
    let arguments: Vec<_> = pairs.map(|(given, &ty)| with_same_bytes(cx, given, ty)).collect();
    let new = if old.signature().is_variadic() {
        cx.builder.call_like(old, callee, &arguments)
    } else {
        let types = old.signature().parts().into_iter().zip(wanted).zip(0..);
        let part =
            |((given, ty), index)| SignaturePart { ty, origin: (given == ty).then_some(index) };
        cx.builder.call_retyped(old, &types.map(part).collect::<Vec<_>>(), &arguments)
    };
    new.ensure_location();
    match old.ty().kind() {
        TypeKind::Void => new.value(),
        _ => with_same_bytes(cx, new.value(), old.ty()),
    }
}

fn with_same_bytes<'c>(cx: &Cx<'c>, value: Value<'c>, to: Type<'c>) -> Value<'c> {
    let from = value.ty();
    if from == to || !(from.is_aggregate() || to.is_aggregate()) {
        return cx.builder.reinterpret(value, to);
    }
    // The back end keeps this slot in registers.
    let slot = cx.builder.stack_slot(max_by_key(from, to, |&ty| cx.module.alignment_of(ty)));
    // One poison field would make a whole word poison.
    cx.builder.store(cx.builder.freeze(value), slot);
    cx.builder.load(to, slot).value()
}
