//! The 16-bit functions under `afn`, as bare hardware instructions. The others need no form of
//! their own: correctly rounded, they are as fast as the hardware's special function unit.

use gpupasses_bridge::ir::{FloatKind, Opcode, Value};

use super::hardware;
use crate::emit::Int;
use crate::lowering::math::row::Expansion;
use crate::lowering::math::{Lowering, Op};

pub fn routine(lowering: &Lowering) -> Option<Expansion> {
    match lowering.operation.op {
        Op::Sin | Op::Cos | Op::Tan => Some(circular),
        _ => packed_instruction(lowering).map(|_| in_pairs as Expansion),
    }
}

fn circular<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let operation = lowering.operation;
    if operation.ty.lanes().is_some() {
        return lowering.emit_lanes(operands);
    }
    let x = lowering.float(operands[0]).widened();
    let result = match operation.op {
        Op::Sin => hardware::sin(x),
        Op::Cos => hardware::cos(x),
        _ => hardware::sin(x) * hardware::reciprocal(hardware::cos(x)),
    };
    vec![result.to(operation.kind).value]
}

/// The instruction for one value. With `x2` appended it takes a pair.
fn packed_instruction(lowering: &Lowering) -> Option<&'static str> {
    let (instruction, first_sm) = match (lowering.operation.op, lowering.operation.kind) {
        (Op::Exp2, FloatKind::Half) => ("ex2.approx.f16", 80),
        (Op::Tanh, FloatKind::Half) => ("tanh.approx.f16", 80),
        (Op::Exp2, FloatKind::BFloat) => ("ex2.approx.ftz.bf16", 90),
        (Op::Tanh, FloatKind::BFloat) => ("tanh.approx.bf16", 90),
        _ => return None,
    };
    (lowering.target.sm() >= first_sm).then_some(instruction)
}

fn in_pairs<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let (builder, x) = (lowering.builder(), operands[0]);
    let instruction = packed_instruction(lowering).expect("chosen because it has one");
    let apply = |suffix: &str, bits: u32, value: Value<'c>| {
        let bits =
            Int::new(builder, builder.cast(Opcode::BitCast, value, builder.context().int(bits)));
        let result = hardware::on_bits(&format!("{instruction}{suffix}"), bits);
        builder.cast(Opcode::BitCast, result.value, value.ty())
    };
    let Some(count) = x.ty().lanes() else {
        return vec![apply("", 16, x)];
    };
    let lanes: Vec<_> = (0..count).map(|lane| builder.lane(x, lane)).collect();
    let results = lanes.chunks(2).flat_map(|chunk| match *chunk {
        [last] => vec![apply("", 16, last)],
        _ => {
            // Unfrozen, a poison lane would spoil its neighbour.
            let pair = apply("x2", 32, builder.freeze(builder.vector(chunk)));
            vec![builder.lane(pair, 0), builder.lane(pair, 1)]
        }
    });
    vec![builder.vector(&results.collect::<Vec<_>>())]
}
