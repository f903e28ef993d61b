//! `gpu-expand-vector-intrinsics`: the back ends crash on the newer intrinsics that work across the
//! lanes of a vector, for some lengths and types or for all. A GPU has no instruction for any of
//! them, so each becomes scalar operations on its lanes.
//!
//! ```llvm
//! %r = call i32 @llvm.experimental.vector.extract.last.active.v2i32(<2 x i32> %v, <2 x i1> %m, i32 %none)
//! ; becomes, with the lanes extracted
//! %0 = select i1 %m0, i32 %v0, i32 %none
//! %r = select i1 %m1, i32 %v1, i32 %0
//! ```

use gpupasses_bridge::ir::{Builder, Call, Opcode, Value};

use crate::emit::{Bool, Int};
use crate::framework::context::Cx;
use crate::framework::registry::register;

register! {
    name: c"gpu-expand-vector-intrinsics",
    summary: "Expand the intrinsics that search, compress, interleave or partly reduce a vector",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

type Expansion = for<'c> fn(Builder<'c>, Call<'c>) -> Value<'c>;

fn run(cx: &Cx) -> bool {
    cx.rewrite_intrinsics(
        |name| expansion(name).is_some(),
        |call| {
            let is_fixed = call.signature().parts().iter().all(|ty| ty.has_fixed_size());
            expansion(call.intrinsic()?).filter(|_| is_fixed)
        },
        |call, expand| cx.builder.with_flags(call.fast_math(), || expand(cx.builder, call)),
    )
}

fn expansion(intrinsic: &str) -> Option<Expansion> {
    let name = intrinsic.strip_prefix("llvm.")?;
    Some(match name.strip_prefix("experimental.").unwrap_or(name) {
        "cttz.elts" => count_trailing_zeros,
        "vector.extract.last.active" => last_active,
        "vector.match" => matches_any,
        "vector.compress" => compress,
        "vector.partial.reduce.add" | "vector.partial.reduce.fadd" => partial_sums,
        // The back ends are right about the factor 2.
        name if name.ends_with("interleave2") => return None,
        name if name.starts_with("vector.interleave") => interleave,
        name if name.starts_with("vector.deinterleave") => deinterleave,
        _ => return None,
    })
}

fn lanes<'c>(builder: Builder<'c>, vector: Value<'c>) -> Vec<Value<'c>> {
    (0..vector.ty().lanes().expect("a vector")).map(|index| builder.lane(vector, index)).collect()
}

fn count_trailing_zeros<'c>(builder: Builder<'c>, call: Call<'c>) -> Value<'c> {
    let lanes = lanes(builder, call.operand(0));
    let count = |number: usize| call.ty().const_int(number as i128);
    lanes.iter().enumerate().rfold(count(lanes.len()), |later, (index, &lane)| {
        Int::new(builder, lane).ne(0).select(count(index), later)
    })
}

fn last_active<'c>(builder: Builder<'c>, call: Call<'c>) -> Value<'c> {
    let [data, mask] = [0, 1].map(|index| lanes(builder, call.operand(index)));
    let keep_later = |earlier, (lane, is_active)| builder.select(is_active, lane, earlier);
    data.into_iter().zip(mask).fold(call.operand(2), keep_later)
}

fn matches_any<'c>(builder: Builder<'c>, call: Call<'c>) -> Value<'c> {
    let needles = lanes(builder, call.operand(1));
    let (data, mask) = (call.operand(0), call.operand(2));
    builder.each_lane(call.ty().lanes(), &[data, mask], |lane| {
        let hits =
            needles.iter().map(|&needle| Int::new(builder, lane[0]).eq(Int::new(builder, needle)));
        let any = hits.reduce(|one, other| one | other).expect("a vector has a lane");
        vec![builder.select(lane[1], any.value, lane[1])]
    })[0]
}

/// Through an array on the stack, with a spare element at its end for the inactive lanes.
fn compress<'c>(builder: Builder<'c>, call: Call<'c>) -> Value<'c> {
    let [data, mask, rest] = [0, 1, 2].map(|index| lanes(builder, call.operand(index)));
    let (ty, length) = (call.ty().scalar(), data.len());
    let array = builder.stack_slot(ty.array(length as u64 + 1));
    let number = |number: usize| Int::constant(builder, 32, number as i128);
    let element = |index: Int<'c>| builder.element_address(ty, array, index.value);
    for (index, lane) in rest.into_iter().enumerate() {
        builder.store(lane, element(number(index)));
    }
    let mut next = number(0);
    for (lane, is_active) in data.into_iter().zip(mask) {
        let is_active = Bool::new(builder, is_active).frozen();
        builder.store(lane, element(is_active.select(next, number(length))));
        next = next + is_active.to_int(32);
    }
    let load = |index| builder.load(ty, element(number(index))).value();
    builder.vector(&(0..length).map(load).collect::<Vec<_>>())
}

/// Which terms go to which lane is not specified.
fn partial_sums<'c>(builder: Builder<'c>, call: Call<'c>) -> Value<'c> {
    let add = if call.ty().int_bits().is_some() { Opcode::Add } else { Opcode::FAdd };
    let length = call.ty().lanes().expect("a vector") as usize;
    let terms = lanes(builder, call.operand(1));
    terms
        .chunks(length)
        .fold(call.operand(0), |sums, part| builder.binary(add, sums, builder.vector(part)))
}

fn interleave<'c>(builder: Builder<'c>, call: Call<'c>) -> Value<'c> {
    let parts: Vec<_> = call.arguments().into_iter().map(|part| lanes(builder, part)).collect();
    let all = (0..parts[0].len()).flat_map(|index| parts.iter().map(move |part| part[index]));
    builder.vector(&all.collect::<Vec<_>>())
}

fn deinterleave<'c>(builder: Builder<'c>, call: Call<'c>) -> Value<'c> {
    let (all, factor) = (lanes(builder, call.operand(0)), call.ty().parts().len());
    let part =
        |first| builder.vector(&all[first..].iter().copied().step_by(factor).collect::<Vec<_>>());
    builder.aggregate(call.ty(), &(0..factor).map(part).collect::<Vec<_>>())
}
