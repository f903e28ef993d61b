//! `gpu-split-pointer-casts`: the back ends cannot cast a vector of pointers to another address
//! space ([`Fault::VectorSpaceCast`]). They can cast each lane, of a constant too.
//!
//! ```llvm
//! %r = addrspacecast <2 x ptr addrspace(3)> %v to <2 x ptr>
//! ; becomes
//! %0 = extractelement <2 x ptr addrspace(3)> %v, i32 0
//! %1 = addrspacecast ptr addrspace(3) %0 to ptr
//! ...
//! ```

use gpupasses_bridge::ir::{Builder, Instruction, Opcode, Value};

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::constant_operands;
use crate::target::faults::Fault;

register! {
    name: c"gpu-split-pointer-casts",
    summary: "Cast a vector of pointers lane by lane, where the back end cannot cast it whole",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if !cx.gpu.has(Fault::VectorSpaceCast) {
        return false;
    }
    let mut changed = false;
    for function in cx.functions() {
        for user in function.instructions().collect::<Vec<_>>() {
            changed |= expand_constants(cx.builder, user);
        }
    }
    changed
        | cx.rewrite(
            |old| is_vector_cast(old.value()).then_some(()),
            |old, ()| split(cx.builder, old.value()),
        )
}

fn is_vector_cast(value: Value) -> bool {
    value.is(Opcode::AddrSpaceCast) && value.ty().lanes().is_some()
}

/// Turns the casts among the constant operands of `user` into instructions.
fn expand_constants<'c>(builder: Builder<'c>, user: Instruction<'c>) -> bool {
    constant_operands::expand(builder, user, &is_vector_cast, &|cast| {
        let instruction = builder.expression(cast);
        expand_constants(builder, instruction);
        instruction.value()
    })
}

fn split<'c>(builder: Builder<'c>, cast: Value<'c>) -> Value<'c> {
    let one = |lane: &[_]| vec![builder.cast(Opcode::AddrSpaceCast, lane[0], cast.ty().scalar())];
    builder.each_lane(cast.ty().lanes(), &[cast.operand(0)], one)[0]
}
