//! Gives each routine one function in the module, which `gpu-clean-up` simplifies once and
//! inlines where that pays.

use gpupasses_bridge::ir::{FastMath, FloatKind, Function, Opcode, Type, Value};

use super::{Body, circular};
use crate::emit::supplied;
use crate::emit::{Float, Int};
use crate::lowering::math::{Lowering, Op, Operation};

/// The function that holds `build`, or none in a function pipeline, which may not add one.
fn function<'c>(
    lowering: &Lowering<'_, 'c>,
    signature: Type<'c>,
    build: impl FnOnce(&[Value<'c>]) -> Value<'c>,
) -> Option<Function<'c>> {
    let Operation { op, kind, ty, .. } = lowering.operation;
    let lanes = ty.lanes().map(|lanes| format!("v{lanes}")).unwrap_or_default();
    let is_approximate =
        op == Op::Pow && kind == FloatKind::Float && lowering.operation.is_approximate();
    let variant = if is_approximate { "_afn" } else { "" };
    let name = format!("{}_{lanes}{}{variant}", op.row().name, kind.suffix());
    let define = || supplied::routine(lowering.builder(), lowering.target, &name, signature, build);
    lowering.cx.is_module_pass().then(define)
}

/// Computes each lane with the routine that `super::body` names.
///
/// The conversions of a 16-bit type stay outside it. Inside, InstCombine would move comparisons
/// and signs to the narrow values, which costs more conversions.
pub fn call_each_lane<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let (builder, operation) = (lowering.builder(), lowering.operation);
    let scalar = Lowering { operation: operation.scalar(), ..*lowering };
    let build = |operands: &[Value<'c>]| {
        let operand = |index: usize| lowering.float(operands[index]).frozen();
        match super::body(lowering).expect("chosen because it has a body") {
            Body::Unary(body) => body(operand(0)).value,
            Body::Binary(body) => body(operand(0), operand(1)).value,
            Body::Narrow(body) => body(operand(0), operation.kind).value,
        }
    };
    let widen =
        |&operand| builder.with_flags(FastMath::NONE, || widened_lanes(lowering.float(operand)));
    let columns: Vec<_> = operands.iter().map(widen).collect();
    let ty = columns[0][0].ty();
    let routine = function(&scalar, ty.function(&vec![ty; operands.len()]), build);
    let results = (0..columns[0].len()).map(|lane| {
        let operands: Vec<_> = columns.iter().map(|column| column[lane].value).collect();
        let result = match routine {
            Some(routine) => builder.call(routine, &operands).value(),
            None => builder.with_flags(FastMath::NONE, || build(&operands)),
        };
        builder.with_flags(FastMath::NONE, || lowering.float(result).to(operation.kind).value)
    });
    let results: Vec<_> = results.collect();
    vec![if operation.ty.lanes().is_some() { builder.vector(&results) } else { results[0] }]
}

fn widened_lanes(x: Float) -> Vec<Float> {
    let builder = x.builder;
    let Some(count) = x.ty().lanes() else {
        return vec![x.widened()];
    };
    if x.kind() != FloatKind::BFloat || count % 2 != 0 {
        return (0..count)
            .map(|lane| Float::new(builder, builder.lane(x.value, lane)).widened())
            .collect();
    }
    // A mask widens the upper `bfloat` of a pair in place; the back end takes two instructions.
    // Unfrozen, a poison lane would spoil its neighbour.
    let pairs = builder.cast(
        Opcode::BitCast,
        x.frozen().value,
        builder.context().int(32).vector(count / 2),
    );
    let pairs = (0..count / 2).map(|index| Int::new(builder, builder.lane(pairs, index)));
    pairs
        .flat_map(|pair| [pair << 16, pair & 0xffff_0000_u32])
        .map(|bits| bits.as_float(FloatKind::Float))
        .collect()
}

/// `sin`, `cos` and `sincos` are one routine, and within a block one call serves all that have
/// the same operand.
pub fn share_sin_cos<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let (builder, ty) = (lowering.builder(), lowering.operation.ty);
    let both = Lowering {
        operation: Operation { op: Op::SinCos, flags: FastMath::NONE, ..lowering.operation },
        ..*lowering
    };
    let pair = builder.context().structure(&[ty, ty]);
    let build = |operands: &[Value<'c>]| match ty.lanes() {
        Some(_) => builder.aggregate(pair, &both.emit_lanes(operands)),
        None => {
            let (sine, cosine) = circular::sin_cos(both.float(operands[0]).frozen());
            builder.aggregate(pair, &[sine.value, cosine.value])
        }
    };
    let results =
        builder.with_flags(FastMath::NONE, || match function(&both, pair.function(&[ty]), build) {
            Some(function) => call_once(lowering, function, operands[0]),
            None => build(operands),
        });
    let fields = match lowering.operation.op {
        Op::Sin => 0..1,
        Op::Cos => 1..2,
        _ => 0..2,
    };
    fields.map(|field| builder.field(results, field)).collect()
}

/// How far ahead a twin is looked for, which keeps long blocks from taking quadratic time.
const TWIN_DISTANCE: usize = 500;

/// Calls `function`, in place of a twin call later in the block. Blocks are lowered from their
/// end, so a twin is never earlier.
fn call_once<'c>(lowering: &Lowering<'_, 'c>, function: Function<'c>, x: Value<'c>) -> Value<'c> {
    let call = lowering.builder().call(function, &[x]);
    let twin = std::iter::successors(call.next(), |instruction| instruction.next())
        .take(TWIN_DISTANCE)
        .filter_map(|instruction| instruction.as_call())
        .find(|later| later.callee() == Some(function) && later.operand(0) == x);
    if let Some(twin) = twin {
        lowering.cx.replace(*twin, call.value());
    }
    call.value()
}
