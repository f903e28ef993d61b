//! Replaces a constant, at any depth of an instruction's operands, by what instructions compute.

use std::collections::HashMap;

use gpupasses_bridge::ir::{Builder, Instruction, Value};

use crate::analysis::graph::closure;

/// The constants that `constant` is made of. An initializer is no part of its variable's address.
fn parts(constant: Value) -> Vec<Value> {
    let has_parts = constant.as_global().is_none() && !constant.is_block_address();
    if has_parts { constant.operands().collect() } else { Vec::new() }
}

fn contains<'c>(operand: Value<'c>, is_wanted: &impl Fn(Value<'c>) -> bool) -> bool {
    // Most constants are numbers, which need no search.
    let has_part = || closure([operand], parts).into_iter().any(is_wanted);
    operand.is_constant() && (is_wanted(operand) || (!parts(operand).is_empty() && has_part()))
}

/// Replaces each constant that `is_wanted` picks in the operands of `user` by what `emit` builds,
/// and says whether there was any. The constants around it become instructions too.
pub fn expand<'c>(
    builder: Builder<'c>,
    user: Instruction<'c>,
    is_wanted: &impl Fn(Value<'c>) -> bool,
    emit: &impl Fn(Value<'c>) -> Value<'c>,
) -> bool {
    // A phi must have one value for all the edges from a block.
    let mut built = HashMap::new();
    for (operand, index) in user.operands().zip(0..) {
        if contains(operand, is_wanted) {
            let anchor = user.as_phi().map_or(user, |phi| phi.incoming_block(index).terminator());
            let build = || builder.before(anchor, || rebuilt(builder, operand, is_wanted, emit));
            user.set_operand(index, *built.entry((anchor, operand)).or_insert_with(build));
        }
    }
    !built.is_empty()
}

fn rebuilt<'c>(
    builder: Builder<'c>,
    constant: Value<'c>,
    is_wanted: &impl Fn(Value<'c>) -> bool,
    emit: &impl Fn(Value<'c>) -> Value<'c>,
) -> Value<'c> {
    if is_wanted(constant) {
        return emit(constant);
    } else if !contains(constant, is_wanted) {
        return constant;
    } else if constant.opcode().is_some() {
        let instruction = builder.expression(constant);
        expand(builder, instruction, is_wanted, emit);
        return instruction.value();
    }
    let parts: Vec<_> =
        parts(constant).into_iter().map(|part| rebuilt(builder, part, is_wanted, emit)).collect();
    match constant.ty().is_aggregate() {
        true => builder.aggregate(constant.ty(), &parts),
        false => builder.vector(&parts),
    }
}
