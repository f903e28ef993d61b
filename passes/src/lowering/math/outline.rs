//! Gives a routine one function in the module, which `gpu-clean-up` simplifies once and inlines
//! where that pays.

use gpupasses_bridge::ir::{FastMath, Function, Opcode, Type, Value};
use gpupasses_routines::math::{Part, Routine, Tier};
use gpupasses_routines::numbers::Format;

use super::Lowering;
use crate::analysis::math_operation::Operation;
use crate::emit::{Float, Int, supplied};

/// Builds the results of an outlined routine.
pub fn call<'c>(
    lowering: &Lowering<'_, 'c>,
    routine: Routine,
    operands: &[Value<'c>],
) -> Vec<Value<'c>> {
    match routine.function.row().signature.results.len() as u32 {
        1 => vec![call_each_lane(lowering, routine, operands)],
        count => {
            let results = call_shared(lowering, routine, operands);
            (0..count).map(|index| lowering.builder().field(results, index)).collect()
        }
    }
}

/// Builds one result of a function that has several, and an outlined routine.
pub fn call_for_result<'c>(
    lowering: &Lowering<'_, 'c>,
    result: usize,
    operands: &[Value<'c>],
) -> Vec<Value<'c>> {
    let Operation { function, format, .. } = lowering.operation;
    let routine = function.accurate_routine(lowering.tier, format).expect("a routine to share");
    vec![lowering.builder().field(call_shared(lowering, routine, operands), result as u32)]
}

/// The function that holds `build`, or none in a function pipeline, which may not add one.
fn define<'c>(
    lowering: &Lowering<'_, 'c>,
    routine: Routine,
    result: Type<'c>,
    operands: &[Value<'c>],
    build: impl FnOnce(&[Value<'c>]) -> Value<'c>,
) -> Option<Function<'c>> {
    let Operation { function, format, ty, .. } = lowering.operation;
    let lanes = ty.lanes().map(|lanes| format!("v{lanes}")).unwrap_or_default();
    let variant = match routine.tier {
        Tier::Portable => "_portable",
        _ if routine.needs_afn => "_afn",
        _ => "",
    };
    let name = format!("{}_{lanes}{}{variant}", function.row().name, format.suffix());
    let signature = result.function(&operands.iter().map(|each| each.ty()).collect::<Vec<_>>());
    let define = || supplied::routine(lowering.builder(), lowering.target, &name, signature, build);
    lowering.cx.is_module_pass().then(define)
}

/// Routines branch on their operands, so a poison lane would take the good ones with it.
fn run_frozen<'c>(
    lowering: &Lowering<'_, 'c>,
    routine: Routine,
    operands: &[Value<'c>],
) -> Vec<Value<'c>> {
    let frozen: Vec<_> =
        operands.iter().map(|&operand| lowering.builder().freeze(operand)).collect();
    lowering.run(routine, &frozen)
}

/// The conversions of a 16-bit format stay outside the function. Inside, InstCombine would move
/// comparisons and signs to the narrow values, which costs more conversions.
fn call_each_lane<'c>(
    lowering: &Lowering<'_, 'c>,
    routine: Routine,
    operands: &[Value<'c>],
) -> Value<'c> {
    let (builder, operation) = (lowering.builder(), lowering.operation);
    let (scalar, signature) = (lowering.of(operation.scalar()), operation.function.row().signature);
    let count = operation.ty.lanes().unwrap_or(1);
    let lanes_of = |(&operand, &part): (&Value<'c>, &Part)| match operand.ty().lanes() {
        _ if part == Part::Real => widened_lanes(Float::new(builder, operand)),
        Some(_) => (0..count).map(|lane| builder.lane(operand, lane)).collect(),
        None => vec![operand; count as usize],
    };
    let columns: Vec<Vec<_>> = builder.with_flags(FastMath::NONE, || {
        operands.iter().zip(signature.operands).map(lanes_of).collect()
    });
    let row = |lane: u32| columns.iter().map(|column| column[lane as usize]).collect::<Vec<_>>();

    let build = |operands: &[Value<'c>]| run_frozen(&scalar, routine, operands)[0];
    let function =
        define(&scalar, routine, scalar.operation.widened().result_types()[0], &row(0), build);
    let results = (0..count).map(|lane| {
        let result = match function {
            Some(function) => builder.call(function, &row(lane)).value(),
            None => build(&row(lane)),
        };
        let narrow = || lowering.convert_reals(&[result], signature.results, operation.format)[0];
        builder.with_flags(FastMath::NONE, narrow)
    });
    let results: Vec<_> = results.collect();
    if operation.ty.lanes().is_some() { builder.vector(&results) } else { results[0] }
}

fn widened_lanes(x: Float) -> Vec<Value> {
    let builder = x.machine.builder;
    let Some(count) = x.value.ty().lanes() else { return vec![x.widened().value] };
    if x.format() != Format::BFloat || count % 2 != 0 {
        let widen = |lane| Float::new(builder, builder.lane(x.value, lane)).widened().value;
        return (0..count).map(widen).collect();
    }
    // A mask widens the upper `bfloat` of a pair in place; the back end takes two instructions.
    // Unfrozen, a poison lane would spoil its neighbour.
    let words = builder.context().int(32).vector(count / 2);
    let pairs = builder.cast(Opcode::BitCast, x.frozen().value, words);
    let pairs = (0..count / 2).map(|index| Int::new(builder, builder.lane(pairs, index)));
    pairs
        .flat_map(|pair| [pair << 16, pair & 0xffff_0000_u32])
        .map(|bits| bits.as_float(Format::Single).value)
        .collect()
}

/// The struct of a routine's several results. Within a block, one call serves all uses that have
/// the same operands, such as a `sin` and a `cos`. So a vector gets a function of its own.
fn call_shared<'c>(
    lowering: &Lowering<'_, 'c>,
    routine: Routine,
    operands: &[Value<'c>],
) -> Value<'c> {
    let builder = lowering.builder();
    let lowering = lowering.of(Operation { flags: FastMath::NONE, ..lowering.operation });
    let results = builder.context().structure(&lowering.operation.result_types());
    let build = |operands: &[Value<'c>]| {
        let fields = match lowering.operation.ty.lanes() {
            Some(_) => lowering.emit_lanes(operands),
            None => lowering.in_float(operands, |wide| run_frozen(&lowering, routine, wide)),
        };
        builder.aggregate(results, &fields)
    };
    builder.with_flags(FastMath::NONE, || {
        match define(&lowering, routine, results, operands, build) {
            Some(function) => call_once(&lowering, function, operands),
            None => build(operands),
        }
    })
}

/// How far ahead an identical call is looked for, so that long blocks take linear time.
const SHARING_DISTANCE: usize = 500;

/// Calls `function`, in place of an identical call later in the block. Blocks are lowered from
/// their end, so there is none earlier.
fn call_once<'c>(
    lowering: &Lowering<'_, 'c>,
    function: Function<'c>,
    operands: &[Value<'c>],
) -> Value<'c> {
    let call = lowering.builder().call(function, operands);
    let identical = std::iter::successors(call.next(), |instruction| instruction.next())
        .take(SHARING_DISTANCE)
        .filter_map(|instruction| instruction.as_call())
        .find(|later| later.callee() == Some(function) && later.arguments() == operands);
    if let Some(identical) = identical {
        lowering.cx.replace(*identical, call.value());
    }
    call.value()
}
