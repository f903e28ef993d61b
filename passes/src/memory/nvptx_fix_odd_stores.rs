//! `nvptx-fix-odd-stores`: NVPTX crashes on the store of an `i129`, an `i257` and so on, which it
//! splits into pieces of which the last is a single bit ([`Fault::OddStore`]). Such a store writes
//! a whole last byte anyway.
//!
//! ```llvm
//! store i129 %x, ptr %p
//! ; becomes
//! %0 = zext i129 %x to i136
//! store i136 %0, ptr %p
//! ```

use gpupasses_bridge::ir::{Builder, Opcode, Type, TypeKind, Value};

use crate::emit::Int;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::{Fault, is_odd_store};

register! {
    name: c"nvptx-fix-odd-stores",
    summary: "Widen stores of i129, i257 and so on to whole bytes",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.gpu.has(Fault::OddStore)
        && cx.rewrite(
            |store| {
                let ty = store.is(Opcode::Store).then(|| store.operand(0).ty())?;
                let is_odd_vector =
                    ty.lanes().is_some() && is_odd_store(cx.module.bits_of(ty) as u32);
                (is_odd_vector || contains_odd_int(ty)).then_some(())
            },
            |old, ()| {
                let value = widen(cx.builder, packed(cx.builder, old.operand(0)));
                cx.builder.store(value, old.operand(1)).accessing_like(old).value()
            },
        )
}

fn contains_odd_int(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Int(bits) => is_odd_store(bits),
        TypeKind::Struct | TypeKind::Array { length: 1.. } => {
            let is_odd_int =
                |part: Type| matches!(part.kind(), TypeKind::Int(bits) if is_odd_store(bits));
            ty.contains(is_odd_int) && ty.parts().into_iter().any(contains_odd_int)
        }
        _ => false,
    }
}

/// A vector as the one integer that it is stored as. The back end would lower a `bitcast` through
/// the same faulty store.
fn packed<'c>(builder: Builder<'c>, value: Value<'c>) -> Value<'c> {
    let Some(lanes) = value.ty().lanes() else { return value };
    let bits = builder.module().bits_of(value.ty()) as u32;
    // One poison lane would make the whole integer poison.
    let vector = builder.freeze(value);
    let place = |index| {
        let lane = Int::new(builder, builder.lane(vector, index));
        lane.resize_unsigned(bits) << (index * lane.width())
    };
    (1..lanes).fold(place(0), |low, index| low | place(index)).value
}

/// A value that has the same bytes at the same offsets.
fn widen<'c>(builder: Builder<'c>, value: Value<'c>) -> Value<'c> {
    let ty = value.ty();
    let fields = |count: u64| -> Vec<_> {
        (0..count as u32).map(|index| widen(builder, builder.field(value, index))).collect()
    };
    match ty.kind() {
        _ if !contains_odd_int(ty) => value,
        TypeKind::Int(bits) => Int::new(builder, value).resize_unsigned(bits + 7).value,
        TypeKind::Array { length } => {
            let elements = fields(length);
            builder.aggregate(elements[0].ty().array(length), &elements)
        }
        _ => {
            let fields = fields(ty.parts().len() as u64);
            builder.aggregate(
                ty.with_fields(&fields.iter().map(|field| field.ty()).collect::<Vec<_>>()),
                &fields,
            )
        }
    }
}
