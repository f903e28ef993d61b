//! `gpu-copy-large-arguments`: the back ends copy a `byval` argument with one load and one store for
//! each word, or for each byte if it is not aligned, and take minutes to schedule thousands. The
//! caller now copies a large one in a loop, and passes the address. A function that other code may
//! call keeps its signature, and the module's own calls go to a private copy of it.
//!
//! ```llvm
//! call void @f(ptr byval([4096 x i32]) align 4 %p)
//! ; becomes
//! %0 = alloca [4096 x i32], align 16
//! ...                                     ; a loop that copies from %p
//! call void @f.by_address(ptr align 4 %0)
//! ```

use std::collections::HashMap;

use gpupasses_bridge::ir::{Call, Function, Opcode, Type, Value};

use crate::analysis::kernels::kernels;
use crate::framework::context::Cx;
use crate::framework::options::WHOLE_PROGRAM;
use crate::framework::registry::register;
use crate::lowering::transfer::{Place, Source, Transfer};
use crate::target::spaces::{GENERIC, STACK, WIDEST_ACCESS};

register! {
    name: c"gpu-copy-large-arguments",
    summary: "Copy a large byval argument in a loop, and pass its address",
    parameters: &[WHOLE_PROGRAM],
    scope: Module,
    required: true,
    run,
}

/// More than this does not fit in a thread's registers, so the copy goes to memory anyway.
const MAX_BYTES: u64 = 1024;

/// A `byval` parameter that is too large.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Parameter<'c> {
    index: u32,
    ty: Type<'c>,
    alignment: u64,
}

fn run(cx: &Cx) -> bool {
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
                let slot = *slot.or_insert_with(|| new_slot(cx, call, parameter));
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

fn large_parameters<'c>(cx: &Cx<'c>, function: Function<'c>) -> Vec<Parameter<'c>> {
    let large = |(pointer, index): (Value<'c>, u32)| {
        let is_on_stack = matches!(pointer.ty().address_space()?, GENERIC | STACK);
        let ty = function.by_value_type(index).filter(|ty| is_on_stack && ty.has_fixed_size())?;
        let stated = function.parameter_alignment(index).unwrap_or(1);
        let alignment = stated.max(cx.module.alignment_of(ty).into()).max(WIDEST_ACCESS);
        (cx.module.size_of(ty) > MAX_BYTES).then_some(Parameter { index, ty, alignment })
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
    let copy = function.duplicate();
    copy.set_name(&format!("{}.by_address", function.name()));
    copy.internalize();
    copy
}

fn new_slot<'c>(cx: &Cx<'c>, call: Call<'c>, parameter: Parameter<'c>) -> Place<'c> {
    let pointer = cx.builder.before(*call, || cx.builder.stack_slot(parameter.ty));
    pointer.as_instruction().expect("an alloca").set_alignment(parameter.alignment as u32);
    Place { pointer, alignment: parameter.alignment }
}

fn pass_copy<'c>(cx: &Cx<'c>, call: Call<'c>, parameter: Parameter<'c>, slot: Place<'c>) {
    let Parameter { index, ty, .. } = parameter;
    let from = Place { pointer: call.operand(index), alignment: call.argument_alignment(index) };
    let size = cx.module.context().int(64).const_int(cx.module.size_of(ty).into());
    let address = cx.builder.before(*call, || {
        Transfer::new(slot, Source::Disjoint(from), size).emit(cx.builder);
        cx.builder.cast(Opcode::AddrSpaceCast, slot.pointer, from.pointer.ty())
    });
    call.set_operand(index, address);
    call.remove_argument_flag(index, "byval");
    call.remove_flag("memory");
    call.clear_tail();
}
