//! `gpu-expand-wide-int`: on integers wider than 64 bits the back ends ask for helper functions
//! that no GPU runtime has, or divide one bit at a time. Such operations become code of our
//! own, lane by lane.
//!
//! ```llvm
//! %q = sdiv i128 %n, %d
//! ; becomes
//! %q = call i128 @__gpupasses_signed_quotient_i128(i128 %n, i128 %d)
//! ```

use gpupasses_bridge::ir::{Instruction, TypeKind, Value};

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::wide_int::WideOperation;

register! {
    name: c"gpu-expand-wide-int",
    summary: "Expand conversions, division and other operations on integers wider than 64 bits",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.rewrite(
        |instruction| {
            let (operation, ty) = WideOperation::of(instruction)?;
            operation.needs_expansion(cx, instruction, ty).then(|| {
                cx.remark(instruction, || format!("expanded {operation} on {ty}"));
                operation
            })
        },
        |instruction, operation| expand(cx, instruction, operation),
    )
}

fn expand<'c>(cx: &Cx<'c>, instruction: Instruction<'c>, operation: WideOperation) -> Value<'c> {
    let builder = cx.builder;
    let target = cx.target(instruction.function());
    let operands = match instruction.as_call() {
        Some(call) => call.arguments(),
        None => instruction.operands().collect(),
    };
    let ty = instruction.ty();
    let is_struct = ty.kind() == TypeKind::Struct;
    let result_type = if is_struct { ty.parts()[0] } else { ty };

    let results = builder.each_lane(result_type.lanes(), &operands, |scalars| {
        operation.emit(cx, &target, scalars, result_type.scalar())
    });
    if is_struct { builder.aggregate(ty, &results) } else { results[0] }
}
