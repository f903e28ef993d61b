//! `gpu-copy-large-arguments`: the back ends copy a `byval` argument with one load and one store for
//! each word, or for each byte if it is not aligned, and take minutes to schedule thousands. The
//! caller now copies a large one in a loop, and passes the address. A function that other code may
//! call keeps its signature, and the module's own calls go to a private copy of it. Where the
//! back end would copy the parameter again on entry ([`Fault::UnrolledParameterCopy`]), a loop does.
//!
//! ```llvm
//! call void @f(ptr byval([4096 x i32]) align 4 %p)
//! ; becomes
//! %0 = alloca [4096 x i32], align 16
//! ...                                     ; a loop that copies from %p
//! call void @f.by_address(ptr align 4 %0)
//! ```

use std::collections::HashMap;

use gpupasses_bridge::ir::{Call, Function, Instruction, Opcode, Type, Value};

use crate::analysis::graph::closure;
use crate::analysis::kernels::kernels;
use crate::framework::context::Cx;
use crate::framework::options::WHOLE_PROGRAM;
use crate::framework::registry::register;
use crate::lowering::transfer::{Place, Source, Transfer};
use crate::target::faults::Fault;
use crate::target::spaces::{GENERIC, STACK, WIDEST_ACCESS};

register! {
    name: c"gpu-copy-large-arguments",
    summary: "Copy a large byval argument in a loop, and pass its address",
    parameters: &[WHOLE_PROGRAM],
    scope: Module,
    required: true,
    run,
}

/// More pieces than this do not fit in a thread's registers, so the copy goes to memory anyway.
const MAX_PIECES: u64 = 256;
const REGISTER_BYTES: u64 = 4;

/// A `byval` parameter that is too large.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Parameter<'c> {
    index: u32,
    ty: Type<'c>,
    alignment: u64,
}

fn run(cx: &Cx) -> bool {
    pass_addresses(cx) | (cx.gpu.has(Fault::UnrolledParameterCopy) && copy_on_entry(cx))
}

fn pass_addresses(cx: &Cx) -> bool {
    let mut callees = cx.module.definitions();
    callees.retain(|&callee| !large_parameters(cx, callee).is_empty() && can_redirect(cx, callee));
    if callees.is_empty() {
        return false;
    }
    let kernels = kernels(cx.module);
    callees.retain(|callee| !kernels.contains(callee));
    // All copies come first, since the calls in them are redirected too.
    let targets: Vec<_> = callees.iter().map(|&callee| private_version(callee)).collect();
    // A slot is in use only during its call, so the calls of a function share it.
    let mut slots = HashMap::new();
    for (&callee, target) in callees.iter().zip(targets) {
        let parameters = large_parameters(cx, callee);
        for call in callee.call_sites() {
            call.function().hoist_convergence_tokens();
            for &parameter in &parameters {
                let slot = slots.entry((call.function(), parameter));
                let slot = *slot.or_insert_with(|| new_slot(cx, *call, parameter));
                pass_copy(cx, call, parameter, slot);
            }
            call.set_callee(target);
        }
        parameters.iter().for_each(|each| target.remove_parameter_flag(each.index, "byval"));
        // What it wrote to its own copy is now the caller's memory.
        target.remove_flag("memory");
    }
    !callees.is_empty()
}

fn copy_on_entry(cx: &Cx) -> bool {
    let mut changed = false;
    for function in cx.functions() {
        for parameter in large_parameters(cx, function) {
            let pointer = function.parameters()[parameter.index as usize];
            if is_only_loaded_from(pointer) || has_grid_constants(cx, function) {
                continue;
            }
            function.hoist_convergence_tokens();
            let first = function.instructions().find(|each| !each.is(Opcode::Alloca));
            let first = first.expect("a terminator");
            let slot = new_slot(cx, first, parameter);
            let alignment = function.parameter_alignment(parameter.index).unwrap_or(1);
            cx.builder.before(first, || {
                let address = cx.builder.cast(Opcode::AddrSpaceCast, slot.pointer, pointer.ty());
                pointer.replace_uses_with(address);
                copy(cx, parameter.ty, slot, Place { pointer, alignment });
            });
            changed = true;
        }
    }
    changed
}

fn is_only_loaded_from(pointer: Value) -> bool {
    let is_offset = |user: &Value| user.is(Opcode::GetElementPtr);
    let pointers = closure([pointer], |last| last.users().into_iter().filter(is_offset));
    pointers
        .into_iter()
        .flat_map(Value::users)
        .all(|user| is_offset(&user) || user.is(Opcode::Load))
}

/// The back end does not copy such a parameter, and its address may matter.
fn has_grid_constants<'c>(cx: &Cx<'c>, kernel: Function<'c>) -> bool {
    let mut annotations = cx.module.annotations().into_iter();
    annotations.any(|note| note.subject == *kernel && note.has_key("grid_constant"))
}

fn large_parameters<'c>(cx: &Cx<'c>, function: Function<'c>) -> Vec<Parameter<'c>> {
    let large = |(pointer, index): (Value<'c>, u32)| {
        let is_on_stack = matches!(pointer.ty().address_space()?, GENERIC | STACK);
        let ty = function.by_value_type(index).filter(|ty| is_on_stack && ty.has_fixed_size())?;
        let natural = u64::from(cx.module.alignment_of(ty));
        let stated = function.parameter_alignment(index).unwrap_or(natural);
        let pieces = cx.module.size_of(ty) / stated.min(REGISTER_BYTES);
        let alignment = stated.max(natural).max(WIDEST_ACCESS);
        (pieces > MAX_PIECES).then_some(Parameter { index, ty, alignment })
    };
    function.parameters().into_iter().zip(0..).filter_map(large).collect()
}

/// Whether it has direct calls, which are known to reach this body. A `musttail` call needs the
/// same parameters on both sides.
fn can_redirect<'c>(cx: &Cx<'c>, function: Function<'c>) -> bool {
    let calls = function.call_sites();
    !calls.is_empty()
        && (cx.options.whole_program || !function.is_interposable())
        && !calls.into_iter().chain(function.calls()).any(Call::is_must_tail)
}

/// `function` itself if it has only direct calls, and otherwise a copy.
fn private_version(function: Function) -> Function {
    if function.is_local() && !function.is_address_taken() {
        return function;
    }
    let twin = function.duplicate();
    twin.set_name(&format!("{}.by_address", function.name()));
    twin.internalize();
    twin
}

fn new_slot<'c>(cx: &Cx<'c>, user: Instruction<'c>, parameter: Parameter<'c>) -> Place<'c> {
    let pointer = cx.builder.before(user, || cx.builder.stack_slot(parameter.ty));
    pointer.as_instruction().expect("an alloca").set_alignment(parameter.alignment as u32);
    Place { pointer, alignment: parameter.alignment }
}

fn pass_copy<'c>(cx: &Cx<'c>, call: Call<'c>, parameter: Parameter<'c>, slot: Place<'c>) {
    let Parameter { index, ty, .. } = parameter;
    let from = Place { pointer: call.operand(index), alignment: call.argument_alignment(index) };
    let address = cx.builder.before(*call, || {
        copy(cx, ty, slot, from);
        cx.builder.cast(Opcode::AddrSpaceCast, slot.pointer, from.pointer.ty())
    });
    call.set_operand(index, address);
    call.remove_argument_flag(index, "byval");
    call.remove_flag("memory");
    call.clear_tail();
}

fn copy<'c>(cx: &Cx<'c>, ty: Type<'c>, to: Place<'c>, from: Place<'c>) {
    let size = cx.module.context().int(64).const_int(cx.module.size_of(ty).into());
    Transfer::new(to, Source::Disjoint(from), size).emit(cx.builder);
}
