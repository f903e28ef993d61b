//! `amdgpu-fix-loop-exits`: a loop's counter is the same in all lanes, and lives in a scalar
//! register. If the lanes leave in different iterations, each must keep a copy of its own. From
//! LLVM 21 the back end may fold that copy away, and every lane then gets the last lane's count.
//! This pass makes the copy with empty assembly, which nothing folds.
//!
//! ```llvm
//! %count = add i32 %previous, 1    ; read after the loop
//! ; adds, for the readers after the loop
//! %own = call i32 asm sideeffect "", "=v,0"(i32 %count)
//! ```

use std::iter::successors;

use gpupasses_bridge::ir::{Function, Instruction, Opcode, TypeKind, Value};

use crate::emit::Int;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;

register! {
    name: c"amdgpu-fix-loop-exits",
    summary: "Give each lane its own copy of a uniform value that outlives a divergent loop",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

/// The widest scalar that an operand of assembly can be.
const MOST_BITS: u64 = 128;

/// A user, and the index of its operand.
type Use<'c> = (Instruction<'c>, u32);

fn run<'c>(cx: &Cx<'c>) -> bool {
    if !cx.gpu.has(Fault::TemporalDivergence) {
        return false;
    }
    let mut changed = false;
    for function in cx.functions() {
        for (value, uses) in divergent_uses(cx, function) {
            let mut following = successors(value.next(), |each| each.next());
            let Some(anchor) = following.find(|each| !each.is(Opcode::Phi)) else { continue };
            let copy = cx.builder.before(anchor, || {
                let copy_lane = |lane: &[Value<'c>]| vec![in_vector_register(cx, lane[0])];
                cx.builder.each_lane(value.ty().lanes(), &[value.value()], copy_lane)[0]
            });
            uses.into_iter().for_each(|(user, index)| user.set_operand(index, copy));
            changed = true;
        }
    }
    changed
}

/// An `i1` is a mask with a bit for each lane already.
fn needs_copy<'c>(cx: &Cx<'c>, value: Instruction<'c>) -> bool {
    let scalar = value.ty().scalar();
    let is_number = matches!(scalar.kind(), TypeKind::Int(2..)) || scalar.float_kind().is_some();
    let is_pointer = scalar.is_pointer();
    (is_number || is_pointer)
        && cx.module.bits_of(scalar) <= if is_pointer { 64 } else { MOST_BITS }
}

/// Each uniform value that is divergent where some of its users read it, with those uses.
fn divergent_uses<'c>(cx: &Cx<'c>, function: Function<'c>) -> Vec<(Instruction<'c>, Vec<Use<'c>>)> {
    if function.blocks().nth(1).is_none() {
        return Vec::new();
    }
    let loops = cx.host.loops(function);
    let in_loops: Vec<_> = function.blocks().filter(|&b| loops.containing(b).is_some()).collect();
    if in_loops.is_empty() {
        return Vec::new();
    }
    let uniformity = cx.host.uniformity(function);
    let uses_of = |value: Instruction<'c>| {
        let users = value.users().into_iter().filter_map(Value::as_instruction);
        let uses = users.flat_map(|user| {
            let operands = user.operands().zip(0..);
            operands
                .filter(move |&(operand, _)| operand == value.value())
                .map(move |(_, at)| (user, at))
        });
        uses.filter(|&(user, index)| !uniformity.is_uniform_operand(user, index))
            .collect::<Vec<_>>()
    };
    (in_loops.into_iter().flat_map(|block| block.instructions()))
        .filter(|&value| uniformity.is_uniform(value.value()) && needs_copy(cx, value))
        .map(|value| (value, uses_of(value)))
        .filter(|(_, uses)| !uses.is_empty())
        .collect()
}

fn in_vector_register<'c>(cx: &Cx<'c>, value: Value<'c>) -> Value<'c> {
    let builder = cx.builder;
    let copy = |value: Value<'c>| {
        let call = builder.barrier(value.ty(), "=v,0", &[value]);
        // Without `willreturn` it stays in the loop, although it touches no memory.
        ["memory", "nounwind"].into_iter().for_each(|flag| call.add_flag(flag));
        call.value()
    };
    if value.ty().address_space().is_some() {
        return copy(value);
    }
    let bits = cx.module.bits_of(value.ty()) as u32;
    let word = Int::new(builder, builder.reinterpret(value, builder.context().int(bits)));
    let copied = copy(word.resize_unsigned(bits.next_power_of_two().max(32)).value);
    builder.reinterpret(Int::new(builder, copied).resize_unsigned(bits).value, value.ty())
}
