//! `gpu-fix-empty-asm`: optimization barriers such as `black_box` and `doNotOptimizeAway` are empty
//! assembly with a CPU's constraints. A GPU back end rejects those, or spills the operands to the
//! stack. Each operand that fits a register gets its own barrier with a GPU constraint, and an
//! output takes the value of the input that is tied to it.
//!
//! ```llvm
//! call void asm sideeffect "", "rm"(float %x)
//! ; becomes, on AMDGPU
//! %0 = bitcast float %x to i32
//! call void asm sideeffect "", "v"(i32 %0)
//! ```

use gpupasses_bridge::ir::{Call, Type, TypeKind, Value};

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::constraints::{CLOBBERS_MEMORY, Operand, operands_of};

register! {
    name: c"gpu-fix-empty-asm",
    summary: "Replace a CPU's constraints in empty inline assembly by the GPU's",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.rewrite_calls(
        |call| {
            let assembly = call.called_value().as_assembly()?;
            let is_foreign = operands_of(call)?.iter().any(|operand| !operand.is_native(cx.gpu));
            (is_foreign && assembly.text().trim().is_empty())
                .then(|| assembly.constraints().contains(CLOBBERS_MEMORY))
        },
        |call, clobbers_memory| with_gpu_constraints(cx, call, clobbers_memory),
    )
}

fn with_gpu_constraints<'c>(cx: &Cx<'c>, call: Call<'c>, clobbers_memory: bool) -> Value<'c> {
    let builder = cx.builder;
    let operands = operands_of(call).expect("inline assembly");
    let mut outputs = vec![None; operands.len()];
    for operand in &operands {
        let Some(argument) = operand.argument else { continue };
        let tied = operand
            .tied_output
            .and_then(|place| Some((place, tied_value(cx, operand, operands.get(place)?)?)));
        match tied {
            Some((place, value)) => outputs[place] = Some(value),
            None => keep_alive(cx, argument),
        }
    }

    let mut results = Vec::new();
    for (output, value) in operands.iter().zip(outputs).filter(|(operand, _)| operand.is_output) {
        match (output.argument, value) {
            (Some(address), Some(value)) => builder.store(value, address).set_alignment(1),
            (Some(_), None) => {}
            // Nothing writes an output that is tied to no input, so any value will do.
            (None, _) => results.extend(value.or(output.ty.map(Type::zero))),
        }
    }
    if clobbers_memory || operands.iter().any(|operand| operand.is_indirect) {
        builder.barrier(builder.context().void(), CLOBBERS_MEMORY, &[]);
    }
    match call.ty().kind() {
        TypeKind::Struct => builder.aggregate(call.ty(), &results),
        _ => results.pop().unwrap_or(call.value()),
    }
}

/// What `output` holds afterwards, in its own type, unless it stays as it is.
fn tied_value<'c>(cx: &Cx<'c>, input: &Operand<'c>, output: &Operand<'c>) -> Option<Value<'c>> {
    let (mut value, from, to) = (input.argument?, input.ty?, output.ty?);
    let is_in_place = input.is_indirect && output.argument == input.argument;
    if is_in_place || !from.has_fixed_size() || !to.has_fixed_size() {
        return None;
    }
    if input.is_indirect {
        let load = cx.builder.load(from, value);
        load.set_alignment(1);
        value = load.value();
    }
    Some(with_type(cx, make_opaque(cx, value), to))
}

/// The bytes of `value` as a `to`, truncated or extended with zeros.
fn with_type<'c>(cx: &Cx<'c>, value: Value<'c>, to: Type<'c>) -> Value<'c> {
    let is_aggregate = |ty: Type| matches!(ty.kind(), TypeKind::Struct | TypeKind::Array { .. });
    if value.ty() == to || !(is_aggregate(value.ty()) || is_aggregate(to)) {
        return cx.builder.reinterpret(value, to);
    }
    // The struct is large and aligned enough for either.
    let slot = cx.builder.stack_slot(cx.module.context().structure(&[value.ty(), to]));
    cx.builder.store(to.zero(), slot);
    cx.builder.store(value, slot);
    cx.builder.load(to, slot).value()
}

/// `value` in a type that fills a register, and that register's constraint.
fn in_register<'c>(cx: &Cx<'c>, value: Value<'c>) -> Option<(Value<'c>, &'static str)> {
    let ty = value.ty();
    let is_pointer = ty.is_pointer();
    if !is_pointer && ty.int_bits().is_none() && ty.float_kind().is_none() || !ty.has_fixed_size() {
        return None;
    }
    let bits = Some(cx.module.bits_of(ty)).filter(|&bits| bits <= 64)?;
    let (width, constraint) = match (cx.gpu, bits) {
        (Gpu::Nvptx, ..=32) => (32, "r"),
        (Gpu::Nvptx, _) => (64, "l"),
        (Gpu::Amdgpu, ..=32) => (32, "v"),
        (Gpu::Amdgpu, _) => (64, "v"),
    };
    // A pointer keeps its type where possible, so that what it points to still escapes.
    let keeps_type = is_pointer && constraint != "r";
    let register = if keeps_type { ty } else { cx.module.context().int(width) };
    // One poison lane would make the whole register poison.
    let value = if ty.lanes().is_some() { cx.builder.freeze(value) } else { value };
    Some((cx.builder.reinterpret(value, register), constraint))
}

fn keep_alive<'c>(cx: &Cx<'c>, value: Value<'c>) {
    if let Some((register, constraint)) = in_register(cx, value) {
        cx.builder.barrier(cx.module.context().void(), constraint, &[register]);
    }
}

/// `value`, passed through empty assembly so that the optimizer knows nothing about it.
fn make_opaque<'c>(cx: &Cx<'c>, value: Value<'c>) -> Value<'c> {
    let Some((register, constraint)) = in_register(cx, value) else { return value };
    let opaque = cx.builder.barrier(register.ty(), &format!("={constraint},0"), &[register]);
    cx.builder.reinterpret(opaque.value(), value.ty())
}
