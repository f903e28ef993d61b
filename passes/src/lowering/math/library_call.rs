//! Calls a vendor library's function for one `float` or `double`.

use gpupasses_bridge::ir::{FastMath, Function, Type, Value};
use gpupasses_routines::math::{Part, ocml_correction};
use gpupasses_routines::numbers::{Float, Format};

use super::{Lowering, MathIr};
use crate::analysis::graph::closure;
use crate::analysis::liveness::mentioned_by;
use crate::analysis::math_operation::Operation;
use crate::emit::Int;
use crate::emit::supplied;
use crate::libraries::{self, Library};
use crate::target::Gpu;

/// The name of the library's function.
pub fn symbol(lowering: &Lowering) -> String {
    let (operation, row) = (lowering.operation, lowering.operation.function.row());
    let (prefix, name) = (Library::for_math(lowering.cx.gpu).prefix(), row.name);
    match (lowering.cx.gpu, operation.format) {
        (Gpu::Amdgpu, format) => format!("{prefix}{name}_{}", format.suffix()),
        (Gpu::Nvptx, Format::Double) => format!("{prefix}{name}"),
        _ if operation.is_approximate() && row.has_fast_form => format!("{prefix}fast_{name}f"),
        _ => format!("{prefix}{name}f"),
    }
}

pub fn emit<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let (builder, operation) = (lowering.builder(), lowering.operation);
    let signature = operation.function.row().signature;
    let c_type = |part| if part == Part::Real { operation.ty } else { builder.context().int(32) };

    let returned = usize::from(!signature.stores_all || lowering.cx.gpu == Gpu::Amdgpu);
    let (returned, stored) = signature.results.split_at(returned);
    let slots: Vec<_> = stored.iter().map(|&part| builder.stack_slot(c_type(part))).collect();
    let arguments: Vec<_> = (operands.iter().zip(signature.operands))
        .map(|(&operand, &part)| {
            // The library branches on it, so a poison lane would take the good ones with it.
            let value = if operand.is_well_defined() { operand } else { builder.freeze(operand) };
            if part == Part::Real {
                value
            } else {
                Int::new(builder, value).saturate_to_c_int().value
            }
        })
        .chain(slots.iter().copied())
        .collect();

    let parameters: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
    let result = returned.first().map_or(builder.context().void(), |&part| c_type(part));
    let callee = declare(lowering, result.function(&parameters), slots.is_empty());
    let call = match lowering.original {
        Some(original) => builder.call_like(original, callee, &arguments),
        None => builder.call(callee, &arguments),
    };
    if !slots.is_empty() {
        call.remove_flag("memory");
    }
    call.remove_flag("speculatable");

    let loaded =
        stored.iter().zip(slots).map(|(&part, slot)| builder.load(c_type(part), slot).value());
    let results = returned.iter().map(|_| call.value()).chain(loaded);
    (results.zip(signature.results).enumerate())
        .map(|(index, (value, &part))| match part {
            Part::Real => corrected(lowering, arguments[0], index, value),
            _ => Int::new(builder, value).resize_signed(operation.int_bits).value,
        })
        .collect()
}

/// Result number `index` of the library's function, without the faults that OCML is known for.
fn corrected<'c>(
    lowering: &Lowering<'_, 'c>,
    operand: Value<'c>,
    index: usize,
    result: Value<'c>,
) -> Value<'c> {
    let (cx, operation) = (lowering.cx, lowering.operation);
    let applies = cx.gpu == Gpu::Amdgpu && !cx.options.vendor && !operation.is_approximate();
    let exact = lowering.of(Operation { flags: FastMath::NONE, ..operation });
    let correction = ocml_correction::<MathIr>(operation.function, operation.format, index);
    correction.filter(|_| applies).map_or(result, |correct| {
        cx.builder.with_flags(FastMath::NONE, || {
            let number = |value| Float::new(exact.machine(), value);
            correct(number(operand), number(cx.builder.freeze(result))).value
        })
    })
}

/// Whether `caller` is a definition that we supply, and `callee` is written in terms of it.
fn leads_back<'c>(callee: Function<'c>, caller: Function<'c>) -> bool {
    supplied::is_supplied(caller)
        && caller.is_interposable()
        && closure([*callee], mentioned_by).contains(&caller)
}

/// The function to call: the module's own if it can be trusted, else a new declaration.
fn declare<'c>(lowering: &Lowering<'_, 'c>, signature: Type<'c>, is_pure: bool) -> Function<'c> {
    let (cx, caller) = (lowering.cx, lowering.builder().anchor());
    let mut name = symbol(lowering);
    while let Some(existing) = cx.module.function(&name) {
        let fits = existing.signature() == signature;
        // A local definition may have been specialized, and library code would call itself.
        let is_trusted = !existing.is_local()
            && !libraries::is_library_code(caller)
            && !leads_back(existing, caller.function());
        if fits && (existing.is_declaration() || is_trusted) {
            return existing;
        }
        if existing.is_declaration() {
            cx.refuse(caller, libraries::wrong_signature(existing, signature));
        }
        name = libraries::fresh_copy_name(&name);
    }
    let declaration = cx.module.add_function(&name, signature);
    if is_pure {
        declaration.mark_pure();
    }
    declaration
}
